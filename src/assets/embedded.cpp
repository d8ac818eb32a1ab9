// Assets that are compiled into the program.
#if __has_include("embedded_data.hpp")  // Lets tools that read every source pass over this one.

#include <algorithm>

#include "assets/assets.hpp"
#include "embedded_data.hpp"

namespace cliffhop {

Assets::Assets() {
  for (const embedded_data::File& file : embedded_data::files()) {
    sizes_.emplace(file.name, file.bytes().size());
  }
}

std::string Assets::fetch(const std::string& name) const {
  const auto files = embedded_data::files();
  return std::string(std::ranges::find(files, name, &embedded_data::File::name)->bytes());
}

}  // namespace cliffhop

#endif
