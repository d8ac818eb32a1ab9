#include "release/sbom.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <set>

#include "base/hash.hpp"
#include "manifest/purl.hpp"
#include "manifest/spdx.hpp"

namespace ship {
namespace {

nlohmann::json describe_component(const char* type, const Component& component) {
  nlohmann::json entry{{"type", type}, {"name", component.name}};
  if (!component.version.empty()) {
    entry["version"] = component.version;
  }
  if (is_spdx_expression(component.license)) {
    entry["licenses"][0]["expression"] = component.license;
  } else if (!component.license.empty()) {
    entry["licenses"][0]["license"]["name"] = component.license;
  }
  if (!component.purl.empty()) {
    entry["purl"] = percent_encode(component.purl, "%:/@?=&");
  }
  if (!component.source_sha256.empty()) {
    entry["hashes"][0] = {{"alg", "SHA-256"}, {"content", component.source_sha256}};
  }
  return entry;
}

std::string format_sbom(const nlohmann::json& sbom) {
  return sbom.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

/// A version 8 UUID, which RFC 9562 provides for names hashed with SHA-256.
std::string create_serial_number(std::string_view contents) {
  const std::string hash = sha256(contents);
  return std::format("urn:uuid:{}-{}-8{}-8{}-{}", hash.substr(0, 8), hash.substr(8, 4),
                     hash.substr(13, 3), hash.substr(17, 3), hash.substr(20, 12));
}

}  // namespace

std::string bill_of_materials(const Manifest& manifest, const std::string& license,
                              const std::string& archive_sha256, const Table& tools) {
  std::set<std::string> references;
  const auto describe_with_reference = [&](const char* type, const Component& component) {
    std::string reference = std::format("{}:{}", type, component.name);
    for (int number = 2; !references.insert(reference).second; ++number) {
      reference = std::format("{}:{}:{}", type, component.name, number);
    }
    nlohmann::json entry = describe_component(type, component);
    entry["bom-ref"] = reference;
    return entry;
  };

  nlohmann::json sbom{{"bomFormat", "CycloneDX"}, {"specVersion", "1.5"}, {"version", 1}};
  const nlohmann::json game =
      describe_with_reference("application", {.name = manifest.name,
                                              .version = manifest.version,
                                              .license = license,
                                              .source_sha256 = archive_sha256});
  sbom["metadata"]["component"] = game;
  for (const auto& [name, version] : tools) {
    sbom["metadata"]["tools"]["components"].push_back(
        describe_component("application", {.name = name, .version = version}));
  }
  sbom["dependencies"][0]["ref"] = game["bom-ref"];
  for (const Component& component : manifest.components) {
    sbom["components"].push_back(describe_with_reference("library", component));
    sbom["dependencies"][0]["dependsOn"].push_back(sbom["components"].back()["bom-ref"]);
  }
  sbom["serialNumber"] = create_serial_number(format_sbom(sbom));
  return format_sbom(sbom);
}

}  // namespace ship
