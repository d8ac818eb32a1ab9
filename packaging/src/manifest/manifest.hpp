#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace ship {

/// At the top of each archive that Ship makes.
inline constexpr std::string_view manifest_file_name = "ship-manifest.json";

struct FileRecord {
  std::uint64_t size = 0;
  std::string sha256;
};

/// A data file that is compiled into the program, and where its bytes are in the program's file.
struct EmbeddedRecord {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string sha256;
};

/// Third-party work inside an archive.
struct Component {
  std::string name;
  std::string version;
  std::string license;       ///< An SPDX expression or free text; empty if none is declared.
  std::string license_file;  ///< Inside the archive; empty if it has no notice.
  std::string purl;
  std::string source_sha256;
};

/// How to start a game in a terminal, and what to do there. No steps: it has no such mode.
struct TerminalMode {
  Strings arguments;
  Strings steps;
};

/// What an archive says of itself, so that it can be audited and run with nothing else at hand.
/// Paths are relative to the archive's top folder.
struct Manifest {
  std::string name;
  std::string version;
  std::string target;
  bool embedded = false;
  std::string glibc;    ///< The floor; empty on Windows.
  std::string program;  ///< The game's binary.
  std::string start;    ///< What a player starts: the program, or its launcher.
  Strings check;        ///< Arguments that must succeed, and print the same on every target.
  bool window = true;   ///< False for a program that opens none.
  Strings smoke;        ///< Steps in the window; see docs/verifying.md.
  Strings needs;        ///< What it cannot run without: "audio", "opengl".
  Strings features;     ///< Back ends and codecs that must be there: "sdl2:x11", "sdl2-image:png".
  TerminalMode terminal;
  std::vector<Component> components;
  bool has_game_license = true;             ///< False if the project states no terms.
  std::map<std::string, FileRecord> files;  ///< All but the manifest.
  std::map<std::string, EmbeddedRecord> embedded_files;
};

std::string to_text(const Manifest& manifest);
/// Throws if the text is not a manifest.
Manifest parse_manifest(std::string_view text);

}  // namespace ship
