#include "game/provenance.hpp"

#include <charconv>

#include "base/error.hpp"
#include "base/process.hpp"
#include "sources/git.hpp"

namespace ship {

std::int64_t release_epoch(const fs::path& project_folder) {
  if (const auto chosen = environment_value("SOURCE_DATE_EPOCH")) {
    std::int64_t epoch = 0;
    const char* end = chosen->data() + chosen->size();
    const auto result = std::from_chars(chosen->data(), end, epoch);
    if (result.ec != std::errc() || result.ptr != end || epoch < 0) {
      throw Error("SOURCE_DATE_EPOCH is \"{}\"; it must be a number of seconds since 1970",
                  *chosen);
    }
    return epoch;
  }
  constexpr std::int64_t epoch_outside_git = 946684800;  // 2000-01-01; a zip cannot hold 1970.
  const auto head = read_git_head(fs::canonical(project_folder));
  return head ? head->commit_time : epoch_outside_git;
}

}  // namespace ship
