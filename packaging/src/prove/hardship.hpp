#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace ship {

/// Something that is so on some players' machines, and rarely on a developer's.
enum class Hardship : std::uint8_t {
  started_elsewhere,
  odd_names,
  read_only,
  no_audio,
  no_opengl,
  decimal_comma
};
using Hardships = std::set<Hardship>;

struct HardshipText {
  std::string_view id;
  std::string_view title;
  std::string_view remedy;
};
HardshipText describe(Hardship hardship);

/// What went wrong, if anything did.
using Failure = std::optional<std::string>;

struct Diagnosis {
  Failure failure;  ///< One that no single hardship explains.
  Hardships withstood;
  std::map<Hardship, std::string> blamed;
};

/// Tries all the hardships at once. Only if that fails, tries none and then each, to name the
/// cause.
Diagnosis diagnose(const Hardships& hardships,
                   const std::function<Failure(const Hardships&)>& trial);

}  // namespace ship
