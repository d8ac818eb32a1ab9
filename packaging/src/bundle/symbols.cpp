#include "bundle/symbols.hpp"

#include "base/hash.hpp"
#include "base/process.hpp"
#include "game/stage.hpp"

namespace ship {
namespace {

void split_binary(const Toolchain& toolchain, const fs::path& file, const fs::path& debug) {
  // objcopy stamps a Windows binary with this, or else with the present time.
  Environment environment = current_environment();
  environment["SOURCE_DATE_EPOCH"] = "0";
  fs::create_directories(debug.parent_path());
  fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
  output_of(
      {{toolchain.get_program_path("objcopy"), "--only-keep-debug", file, debug}, {}, environment});
  output_of({{toolchain.get_program_path("objcopy"), "--strip-all", "--remove-section=.comment",
              "--remove-section=.gnu_debuglink", "--add-gnu-debuglink=" + debug.string(), file},
             {},
             environment});
}

// A dependency seldom changes, and takes longer to split than most games.
void split_dependency(const GameBuild& game, const fs::path& file, const fs::path& debug) {
  const CacheEntry entry("stripped", file.filename().string(),
                         game.stack.toolchain.key + sha256_of_file(file));
  entry.ensure([&](const fs::path& out, const fs::path&) {
    copy_into_place(file, out / file.filename());
    split_binary(game.stack.toolchain, out / file.filename(), out / debug.filename());
  });
  copy_into_place(entry.path() / file.filename(), file);
  copy_into_place(entry.path() / debug.filename(), debug);
}

}  // namespace

void split_symbols(const GameBuild& game, const fs::path& folder, const fs::path& symbols) {
  make_empty_folder(symbols);
  const fs::path dependencies =
      game.stack.prefix.path() / (game.target().is_linux() ? "lib" : "bin");
  for (const fs::path name : binaries_in(folder)) {
    const fs::path debug = symbols / (name.string() + ".debug");
    if (fs::exists(dependencies / name.filename())) {
      split_dependency(game, folder / name, debug);
    } else {
      split_binary(game.stack.toolchain, folder / name, debug);
    }
  }
}

}  // namespace ship
