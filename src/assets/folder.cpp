// Assets in a folder that is found from the program's own location.
#include "assets/assets.hpp"
#include "base/error.hpp"
#include "base/os.hpp"

namespace cliffhop {
namespace {

std::string find_data_folder() {
  const std::string home = folder_of(os::program_path());
  for (const char* const folder : {"data/", INSTALLED_DATA "/"}) {
    if (os::status(home + folder + "index.txt")) {
      return home + folder;
    }
  }
  Place{home + "data/index.txt"}.fail(
      "the game's data is missing. Unpack the whole archive, and keep its data folder beside the "
      "program.");
}

}  // namespace

Assets::Assets() : folder_(find_data_folder()) {
  const std::string path = folder_ + "index.txt";
  const std::string index = DiskFiles().read(path);
  if (!index.ends_with("\nend\n")) {
    Place{path}.fail("the file is damaged. Unpack or install the game again.");
  }
  for (Lines lines(index); auto line = lines.next();) {
    if (const auto size = parse_number<std::size_t>(take_word(*line))) {
      sizes_.emplace(*line, *size);
    }
  }
}

std::string Assets::fetch(const std::string& name) const {
  const std::string path = folder_ + name;
  if (!os::status(path)) {
    Place{path}.fail("the file is missing. Unpack or install the game again.");
  }
  return DiskFiles().read(path);
}

}  // namespace cliffhop
