#include "bundle/appended_data.hpp"

#include <format>

#include "binary/binary.hpp"
#include "game/diagnostics.hpp"
#include "game/stage.hpp"

namespace ship {

void preserve_appended_data(const GameBuild& game, const fs::path& directory,
                            const std::function<void()>& edit_binaries) {
  const ScratchFolder originals(game.own_folder());
  std::map<std::string, Binary> binaries;
  for (const auto& path : binaries_in(directory)) {
    Binary binary = read_binary(MappedFile(directory / path).bytes());
    if (binary.image_size != 0 && binary.image_size < fs::file_size(directory / path)) {
      copy_into_place(directory / path, originals.path() / path);
      fs::resize_file(directory / path, binary.image_size);
      binaries.emplace(path, std::move(binary));
    }
  }
  edit_binaries();

  for (const auto& [path, binary] : binaries) {
    const fs::path file = directory / path;
    const std::string runpath = read_binary(MappedFile(file).bytes()).runpath;
    // A game may find the data by an offset or by its own headers, so only an unchanged file is
    // safe.
    if (runpath == binary.runpath || (runpath.empty() && binary.runpath == "$ORIGIN/lib")) {
      fs::rename(originals.path() / path, file);
      continue;
    }
    const fs::perms permissions = fs::status(file).permissions();
    write_file(file, read_file(file).append(
                         MappedFile(originals.path() / path).bytes().substr(binary.image_size)));
    fs::permissions(file, permissions);
    add_note(game,
             std::format("The data appended to {} is still at its end, but at another offset, "
                         "since its RUNPATH changed. To keep the offset, give it the "
                         "INSTALL_RPATH \"{}\".",
                         path, runpath));
  }
}

}  // namespace ship
