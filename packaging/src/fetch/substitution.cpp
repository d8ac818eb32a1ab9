#include "fetch/substitution.hpp"

#include <cstring>
#include <mutex>
#include <print>
#include <set>

#include "base/error.hpp"
#include "base/process.hpp"

namespace ship {
namespace {

constexpr const char* refusal_variable = "SHIP_LOCKED_ONLY";

struct Announcements {
  std::mutex mutex;
  std::set<std::string> descriptions;
};

Announcements& get_announcements() {
  static Announcements announcements;
  return announcements;
}

}  // namespace

void refuse_substitutions() {
  if (setenv(refusal_variable, "1", 1) != 0) {
    throw Error("setenv {} failed: {}", refusal_variable, std::strerror(errno));
  }
}

bool is_substitution_refused() { return environment_value(refusal_variable).has_value(); }

void announce_substitution(const std::string& description) {
  Announcements& announcements = get_announcements();
  const std::scoped_lock lock(announcements.mutex);
  if (announcements.descriptions.insert(description).second) {
    std::println(stderr, "note: {}", printable(description));
  }
}

Strings get_announced_substitutions() {
  Announcements& announcements = get_announcements();
  const std::scoped_lock lock(announcements.mutex);
  return {std::from_range, announcements.descriptions};
}

}  // namespace ship
