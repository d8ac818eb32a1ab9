#include "base/target.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace ship {

Target target_named(std::string_view name) {
  Strings names;
  for (const Target& target : all_targets) {
    if (target.name == lower_case(name)) {
      return target;
    }
    names.emplace_back(target.name);
  }
  throw UsageError("unknown target \"{}\"; the targets are {}", name, join(names, ", "));
}

}  // namespace ship
