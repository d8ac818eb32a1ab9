#include <array>

#include "level/loading.hpp"

namespace cliffhop::level {

Loaded load(const FileSource& files, const std::string& path, const FileSource& game_data) {
  Loading loading(files, game_data);
  if (const auto map = files.find(path + "/map.txt")) {
    return load_text_folder(std::move(loading), *map);
  }
  const std::string extension = extension_of(path);
  if (extension == ".json") {  // Either a classic map's entities, or Tiled's older extension.
    if (const auto map = files.find(folder_of(path) + stem_of(path) + ".map")) {
      return load_classic(std::move(loading), *map);
    }
  }
  const bool is_tiled =
      std::ranges::contains(std::array{".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj"}, extension);
  // A classic map may have any extension, but a picture or an archive is not one saved wrongly.
  if (!is_tiled && !std::ranges::contains(std::array{"", ".map", ".txt", ".csv"}, extension) &&
      files.read(path).contains('\0')) {
    Place{path}.fail("this is not a level. Give a .map, .tmx or .tmj file, or a text folder.");
  }
  return (is_tiled ? load_tiled : load_classic)(std::move(loading), path);
}

Image load_image(const FileSource& files, const std::string& path) {
  Image image{.path = path, .png = files.read(path)};
  const std::string_view png = image.png;
  if (png.size() < 24 || !png.starts_with("\x89PNG\r\n\x1a\n") || png.substr(12, 4) != "IHDR") {
    Place{path}.fail("this is not a PNG image. Save it as PNG, or restore it if it is damaged.");
  }
  const auto number_at = [&](std::size_t offset) {
    std::int64_t number = 0;
    for (const char byte : png.substr(offset, 4)) {
      number = number * 256 + static_cast<unsigned char>(byte);
    }
    return number;
  };
  const std::int64_t width = number_at(16);
  const std::int64_t height = number_at(20);
  if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side ||
      width * height > limits::pixels) {
    Place{path}.fail("the image is ", width, " x ", height, "; the limit is ", limits::pixels,
                     " pixels and ", limits::image_side, " a side. Resize it.");
  }
  image.width = static_cast<int>(width);
  image.height = static_cast<int>(height);
  return image;
}

Image load_skin(const FileSource& files, const std::string& path) {
  Image skin = load_image(files, path);
  if (skin.width != 2 * skin.height || skin.width % 256 != 0) {
    Place{path}.fail("the skin is ", skin.width, " x ", skin.height,
                     " pixels. Make it 256 x 128, or a multiple of that.");
  }
  return skin;
}

}  // namespace cliffhop::level
