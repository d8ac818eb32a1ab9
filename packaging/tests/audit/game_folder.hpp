#pragma once

#include <format>

#include "audit/audit.hpp"
#include "base/hash.hpp"
#include "support.hpp"

namespace ship {

/// A sound release of the fixture game, for a test to harm.
class GameFolder {
 public:
  explicit GameFolder(std::string_view target_name)
      : target(target_named(target_name)),
        program(std::format("game{}", target.program_extension())),
        library(target.is_linux() ? "lib/libgreet.so.1" : "greet.dll") {
    use_program("game");
    use_library("greet");
    put("data/level.txt", "a level in a file");
    put("licenses/game.txt", "the game's terms");
    put("licenses/greet.txt", "the library's terms");
    manifest.target = target.name;
    manifest.program = manifest.start = program;
    manifest.components = {{.name = "greet", .license_file = "licenses/greet.txt"}};
  }

  void put(const std::string& path, std::string_view bytes) const { write_file(top / path, bytes); }
  void extend(const std::string& path, const Strings& strings) const {
    const std::string zero(1, '\0');
    const auto mode = fs::status(top / path).permissions();
    put(path, read_file(top / path) + zero + join(strings, zero) + zero);
    fs::permissions(top / path, mode);
  }
  void use_library(std::string_view name) const { put(library, fixture(target.name, name)); }
  void use_program(std::string_view name) const {
    put(program, fixture(target.name, name));
    fs::permissions(top / program, fs::perms::owner_all);
  }

  /// Writes a manifest of what is there now.
  void seal() {
    fs::remove(top / manifest_file_name);
    manifest.files.clear();
    for (const std::string& path : list_files(top)) {
      manifest.files[path] = {fs::file_size(top / path), sha256_of_file(top / path)};
    }
    put(std::string(manifest_file_name), to_text(manifest));
  }

  fs::path pack() const {
    fs::path archive = scratch.path() / std::format("game-1{}", target.archive_extension());
    write_archive(top, archive, some_epoch);
    return archive;
  }

  Report sealed_report() {
    seal();
    return audit(pack()).report;
  }

  ScratchFolder scratch;
  fs::path top = scratch.path() / "game-1";
  Target target;
  std::string program;
  std::string library;
  Manifest manifest;
};

}  // namespace ship
