#include <png.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "bundle/desktop_entry.hpp"
#include "game/icon.hpp"
#include "game/resources.hpp"
#include "manifest/purl.hpp"
#include "manifest/spdx.hpp"
#include "release/sbom.hpp"

namespace ship {
namespace {

/// The images of an .ico file, by the size in their directory entries.
std::map<int, std::string> read_icon_images(const std::string& icon) {
  std::map<int, std::string> images;
  for (std::size_t index = 0; index < static_cast<unsigned char>(icon[4]); ++index) {
    std::array<std::uint32_t, 4> entry{};
    std::memcpy(entry.data(), &icon[6 + (16 * index)], sizeof entry);
    images[static_cast<int>((entry[0] - 1) & 0xff) + 1] = icon.substr(entry[3], entry[2]);
  }
  return images;
}

std::vector<std::uint32_t> decode_argb_pixels(const std::string& bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  REQUIRE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0);
  REQUIRE(png.format == PNG_FORMAT_RGBA);
  png.format = PNG_FORMAT_BGRA;
  std::vector<std::uint32_t> pixels(std::size_t{png.width} * png.height);
  REQUIRE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0);
  return pixels;
}

}  // namespace

TEST_CASE("any PNG becomes an icon of 32-bit images of at most 256 pixels") {
  const ScratchFolder directory;
  const fs::path file = directory.path() / "icon.png";
  png_image png{
      .version = PNG_IMAGE_VERSION, .width = 600, .height = 300, .format = PNG_FORMAT_GRAY};
  const std::string gray_pixels(std::size_t{600} * 300, '\x40');
  REQUIRE(png_image_write_to_file(&png, file.c_str(), 0, gray_pixels.data(), 0, nullptr) != 0);

  std::vector<int> sizes;
  for (const auto& [size, image] : read_icon_images(convert_png_to_ico(file))) {
    sizes.push_back(size);
    const auto pixels = decode_argb_pixels(image);
    REQUIRE(std::cmp_equal(pixels.size(), size * size));
    CHECK(pixels.front() == 0);
    CHECK(pixels[pixels.size() / 2] == 0xff404040);
  }
  CHECK(sizes == std::vector{16, 24, 32, 48, 256});

  write_file(file, read_file(file).substr(0, 80));
  CHECK_THROWS_WITH(convert_png_to_ico(file),
                    Catch::Matchers::ContainsSubstring("icon.png: the icon must be a PNG"));
}

TEST_CASE("a version has four numbers on Windows") {
  CHECK(format_numeric_version("1.2") == "1,2,0,0");
  CHECK(format_numeric_version("v1.2") == "1,2,0,0");
  CHECK(format_numeric_version("1.0.0-rc1") == "1,0,0,0");
  CHECK(format_numeric_version("1.0-rc.2") == "1,0,0,0");
  CHECK(format_numeric_version("20260102.08.3.4.5") == "65535,8,3,4");
  CHECK(format_numeric_version("nightly") == "0,0,0,0");
}

TEST_CASE("a desktop entry starts the game from a path, a URI or no location") {
  const ScratchFolder parent;
  const fs::path directory = parent.path() / "my gamé 100%";
  const std::string start = "Игра $1 \"%k\\";
  write_file(directory / start, "#!/bin/sh\necho started\n");
  fs::permissions(directory / start, fs::perms::owner_all);
  const std::string entry = format_desktop_entry({.title = "Игра"}, {.start = start});
  CHECK(entry.contains("\nName=Игра\nIcon=applications-games\n"));

  // Once its own two kinds of escape are undone, Exec is quoted as a shell would quote it.
  const std::string command = entry.substr(entry.find("Exec=") + 5);
  CHECK(std::ranges::all_of(command, [](unsigned char byte) { return byte < 0x80; }));
  REQUIRE(command.ends_with(" %k\n"));
  const std::string script =
      replace_all(replace_all(command.substr(0, command.size() - 3), "\\\\", "\\"), "%%", "%");
  const std::string path = directory / "game.desktop";
  for (const std::string& location : {path, "file://" + percent_encode(path, "/"),
                                      "file://localhost" + percent_encode(path, "/")}) {
    CHECK(output_of({{"sh", "-c", script + shell_quoted(location)}, "/"}) == "started\n");
  }
  CHECK(output_of({{"sh", "-c", script}, directory}) == "started\n");
  CHECK(output_of({{"sh", "-c", script + "''"}, directory}) == "started\n");
}

TEST_CASE("SPDX expressions are told from free text, and copyleft from the rest") {
  for (const char* text : {"MIT", "GPL-2.0+", "Zlib AND (MIT OR Unlicense)", "LicenseRef-mine",
                           "GPL-3.0-or-later WITH GCC-exception-3.1"}) {
    CHECK(is_spdx_expression(text));
  }
  for (const char* text : {"", "Proprietary", "GPLv3", "MIT License", "MIT AND", "(MIT"}) {
    CHECK_FALSE(is_spdx_expression(text));
  }
  for (const char* text : {"LGPL-2.1-only", "MIT AND MPL-2.0", "GPL-2.0-only OR GPL-3.0-only",
                           "CC-BY-SA-3.0", "GNU GPL, version 2", "(MIT OR Zlib) AND EPL-2.0"}) {
    CHECK(is_copyleft(text));
  }
  for (const char* text : {"", "MIT", "FTL OR GPL-2.0-only", "CC-BY-4.0", "A simple licence"}) {
    CHECK_FALSE(is_copyleft(text));
  }
  CHECK(combine_licenses({"Zlib AND MIT", "MIT", "MIT OR Unlicense", "MIT OR Unlicense"}) ==
        "Zlib AND MIT AND (MIT OR Unlicense)");
}

TEST_CASE("a public URL has no credentials and no local path") {
  CHECK(get_public_url("https://me:secret@example.invalid/a.git?token=secret#b") ==
        "https://example.invalid/a.git");
  CHECK(get_public_url("git@example.invalid:me/a.git") == "ssh://example.invalid/me/a.git");
  for (const char* url : {"/home/me/a", "../a.b:c", "file:///home/me/a", "http://localhost:80/a",
                          "http://127.0.0.1/a", "https://me:se/cret@example.invalid/a"}) {
    CHECK(get_public_url(url).empty());
  }
}

TEST_CASE("an SBOM follows CycloneDX") {
  const Manifest manifest{
      .name = "Café",
      .version = "1.0.0-rc1",
      .components = {{.name = "a+b", .license = "MIT", .purl = "pkg:generic/a+b@1%2B2 3"},
                     {.name = "a+b"}}};
  const std::string text = bill_of_materials(manifest, "All mine", "ab", {{"gcc", "16.2"}});
  const auto sbom = nlohmann::json::parse(text);
  CHECK_THAT(sbom["serialNumber"].get<std::string>(),
             Catch::Matchers::Matches(
                 "urn:uuid:[0-9a-f]{8}-[0-9a-f]{4}-8[0-9a-f]{3}-8[0-9a-f]{3}-[0-9a-f]{12}"));
  CHECK(text == bill_of_materials(manifest, "All mine", "ab", {{"gcc", "16.2"}}));
  CHECK(sbom["serialNumber"] !=
        nlohmann::json::parse(bill_of_materials(manifest, "All mine", "cd", {}))["serialNumber"]);
  CHECK(sbom["metadata"]["component"]["licenses"].dump() == R"([{"license":{"name":"All mine"}}])");
  CHECK(sbom["metadata"]["tools"]["components"][0]["version"] == "16.2");
  CHECK(sbom["components"][0]["licenses"].dump() == R"([{"expression":"MIT"}])");
  CHECK(sbom["components"][0]["purl"] == "pkg:generic/a%2Bb@1%2B2%203");
  CHECK(sbom["components"][0]["bom-ref"] != sbom["components"][1]["bom-ref"]);
  CHECK_FALSE(sbom["components"][1].contains("licenses"));
}

TEST_CASE("has_game_license is optional in a manifest") {
  auto document = nlohmann::json::parse(to_text(Manifest{.has_game_license = false}));
  CHECK_FALSE(parse_manifest(document.dump()).has_game_license);
  document.erase("has_game_license");
  CHECK(parse_manifest(document.dump()).has_game_license);
}

}  // namespace ship
