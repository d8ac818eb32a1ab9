#include "bundle/bundle.hpp"

#include <algorithm>
#include <cstring>
#include <format>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "bundle/appended_data.hpp"
#include "bundle/components.hpp"
#include "bundle/launcher.hpp"
#include "bundle/leaks.hpp"
#include "bundle/libraries.hpp"
#include "bundle/player_files.hpp"
#include "bundle/symbols.hpp"
#include "game/stage.hpp"

namespace ship {
namespace {

// Stale embedded data is caught here; the audit later finds each file at the recorded place.
void locate_embedded_data(const GameBuild& game, const fs::path& folder, Manifest& manifest) {
  const fs::path data = game.resolve(game.settings.embedded_data);
  const MappedFile mapped(folder / manifest.program);
  const std::string_view program = mapped.bytes();
  std::size_t from = 0;  // Files mostly lie in order, which keeps the search linear.
  for (const auto& name : list_files(data)) {
    if (name.starts_with('.') || name.contains("/.")) {
      continue;
    }
    const MappedFile file(data / name);
    const auto search = [&](std::size_t start) {
      return file.bytes().empty()
                 ? program.data()
                 : static_cast<const char*>(memmem(program.data() + start, program.size() - start,
                                                   file.bytes().data(), file.bytes().size()));
    };
    const char* found = search(from);
    found = found != nullptr ? found : search(0);
    if (found == nullptr) {
      throw Error("A15: {} is not inside {}, or is stale there; embed it, or move it out of {}",
                  (data / name).string(), manifest.program, game.settings.embedded_data);
    }
    from = static_cast<std::size_t>(found - program.data());
    manifest.embedded_files[name] = {from, file.bytes().size(), sha256(file.bytes())};
  }
}

}  // namespace

void bundle_game(const GameBuild& game, const fs::path& folder) {
  const Identity identity = identity_of(game);
  Manifest manifest{.name = identity.name,
                    .version = identity.version,
                    .target = std::string(game.target().name),
                    .embedded = game.variant.embedded,
                    .glibc = game.settings.glibc,
                    .program = stage_game(game, folder),
                    .check = game.settings.check,
                    .window = game.settings.window,
                    .smoke = game.settings.smoke,
                    .needs = game.settings.needs,
                    .terminal = game.settings.terminal};

  const auto libraries = gather_libraries(game, folder, manifest.program);
  manifest.start = add_launcher(game, identity, folder, manifest.program);
  preserve_appended_data(game, folder, [&] {
    split_symbols(game, folder, symbols_folder(game));
    if (game.target().is_linux()) {
      set_search_paths(folder);
    }
  });
  add_components(game, libraries, folder, manifest);
  add_player_files(game, identity, manifest, folder);
  if (game.variant.embedded && !game.settings.embedded_data.empty()) {
    locate_embedded_data(game, folder, manifest);
  }
  refuse_leaks(game, folder);

  fs::remove(folder / manifest_file_name);
  for (const auto& name : list_files(folder)) {
    manifest.files[name] = {fs::file_size(folder / name), sha256_of_file(folder / name)};
  }
  write_file(folder / manifest_file_name, to_text(manifest));
  write_file(game.own_folder() / manifest_file_name, to_text(manifest));
}

Manifest bundled_manifest(const GameBuild& game) {
  return parse_manifest(read_file(game.own_folder() / manifest_file_name));
}

fs::path symbols_folder(const GameBuild& game) {
  return game.own_folder() / (identity_of(game).stem(game.variant) + "-symbols");
}

std::string requirements_of(const Manifest& manifest) {
  const Target target = target_named(manifest.target);
  const std::string processor =
      target.bits == 32 ? "an x86 processor with SSE2" : "an x86-64 processor";
  if (!target.is_linux()) {
    return std::format("Windows 7 or later{}, and {}", target.bits == 64 ? " (64-bit)" : "",
                       processor);
  }
  return std::format("{}-bit Linux with glibc {} or later{}, and {}", target.bits, manifest.glibc,
                     manifest.window ? ", X11 or Wayland" : "", processor);
}

}  // namespace ship
