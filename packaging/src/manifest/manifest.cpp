#include "manifest/manifest.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace ship {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileRecord, size, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EmbeddedRecord, offset, size, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Component, name, version, license, license_file, purl,
                                   source_sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TerminalMode, arguments, steps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, name, version, target, embedded, glibc, program, start,
                                   check, window, smoke, needs, features, terminal, components,
                                   files, embedded_files)

namespace {
constexpr int manifest_format = 1;
}

std::string to_text(const Manifest& manifest) {
  nlohmann::json json = manifest;
  json["format"] = manifest_format;
  json["has_game_license"] = manifest.has_game_license;
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

Manifest parse_manifest(std::string_view text) {
  try {
    const auto json = nlohmann::json::parse(text);
    if (json.at("format").get<int>() > manifest_format) {
      throw Error("{} was written by a newer Ship; verify it with that one", manifest_file_name);
    }
    auto manifest = json.get<Manifest>();
    manifest.has_game_license = json.value("has_game_license", true);  // An optional key.
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw Error("{} is damaged: {}", manifest_file_name, error.what());
  }
}

}  // namespace ship
