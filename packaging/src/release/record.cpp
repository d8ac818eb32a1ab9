#include "release/record.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace ship {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceRecord, name, version, locked_version, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArchiveRecord, name, version, title, description, target,
                                   embedded, archive, size, requirements, files, toolchain, sources,
                                   sysroot, tool_packages, checks, strict_violations,
                                   reads_outside_sources)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReleaseRecord, commit, dirty, tagged, source_hash, itch,
                                   archives)

namespace {

std::string dump(const nlohmann::json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

template <typename Record>
Record parse(std::string_view text) {
  try {
    auto json = nlohmann::json::parse(text);
    if constexpr (std::same_as<Record, ReleaseRecord>) {
      for (auto& archive : json.at("archives")) {  // The first format has no such keys.
        archive.emplace("reads_outside_sources", false);
        archive.emplace("tool_packages", Table());
        archive.emplace("strict_violations", Strings());
      }
    }
    return json.get<Record>();
  } catch (const nlohmann::json::exception& error) {
    throw Error("not a manifest that Ship wrote: {}", error.what());
  }
}

}  // namespace

std::string to_text(const ArchiveRecord& record) { return dump(record); }
std::string to_text(const ReleaseRecord& record) { return dump(record); }
ArchiveRecord parse_record(std::string_view text) { return parse<ArchiveRecord>(text); }
ReleaseRecord parse_release_record(std::string_view text) { return parse<ReleaseRecord>(text); }

}  // namespace ship
