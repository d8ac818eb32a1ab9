// Writes the game's images into a data folder.
#include <print>

#include "art.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

int main(int argc, char* argv[]) try {
  using cliffhop::join;
  if (argc != 3) {
    std::println(stderr, "Usage: make_art DRAWINGS_FOLDER DATA_FOLDER");
    return 2;
  }
  const art::Drawings drawings(argv[1]);
  const auto write = [&](const std::string& name, const art::Picture& picture) {
    cliffhop::write_file(join(argv[2], "/", name, ".png"), picture.to_png());
  };
  for (std::size_t number = 0; number < cliffhop::level::theme_names.size(); ++number) {
    const auto theme = static_cast<art::Theme>(number);
    write(join("art/", name_of_theme(theme)), art::tileset(drawings, theme));
    write(join("art/", name_of_theme(theme), "-backdrop"), art::backdrop(theme));
  }
  for (const auto& [name, skin] : art::skins(drawings)) {
    write("skins/" + name, skin);
  }
  write("art/things", art::things(drawings));
  write("art/logo", art::logo(drawings));
  write("icon", art::icon(drawings));
  write("levels/markers", art::markers(drawings));
} catch (const cliffhop::Error& error) {
  std::println(stderr, "make_art: {}", error.what());
  return 1;
}
