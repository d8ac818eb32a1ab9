#include "assets/assets.hpp"

#include "base/error.hpp"

namespace cliffhop {

std::optional<std::string> Assets::find(const std::string& name) const {
  return sizes_.contains(name) ? std::optional(name) : std::nullopt;
}

std::string Assets::read(const std::string& name) const {
  const std::string path = folder_ + name;
  const auto entry = sizes_.find(name);
  if (entry == sizes_.end()) {
    Place{path}.fail("the game has no asset of that name. Check its spelling and letter case.");
  }
  std::string bytes = fetch(name);
  if (bytes.size() != entry->second) {
    Place{path}.fail("the file has ", bytes.size(), " bytes instead of ", entry->second,
                     ". Unpack or install the game again.");
  }
  return bytes;
}

}  // namespace cliffhop
