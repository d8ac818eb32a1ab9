#include "binary/binary.hpp"

#include <dlfcn.h>
#include <gnu/libc-version.h>

#include <algorithm>
#include <random>

#include "game_folder.hpp"

namespace ship {
namespace {

template <typename Symbol>
Symbol named(const std::vector<Symbol>& symbols, std::string_view name) {
  const auto found = std::ranges::find(symbols, name, &Symbol::name);
  REQUIRE(found != symbols.end());
  return *found;
}

/// Overwrites a few places, favouring the tables at either end and extreme values, or cuts it
/// short.
std::string mutated(std::string bytes, std::mt19937& random) {
  if (random() % 16 == 0) {
    return bytes.substr(0, random() % bytes.size());
  }
  for (auto changes = 1 + random() % 4; changes > 0; --changes) {
    const std::size_t distance =
        random() % (random() % 3 == 0 ? bytes.size() : 2048) % bytes.size();
    const std::size_t at = random() % 2 == 0 ? distance : bytes.size() - 1 - distance;
    const std::size_t count = std::min<std::size_t>(1U << random() % 4, bytes.size() - at);
    const auto value = random() % 2 == 0 ? random() : 0xff * (random() % 2);
    bytes.replace(at, count, count, static_cast<char>(value));
  }
  return bytes;
}

/// Any other exception, crash or sanitizer report fails the test. The original must be read and
/// some mutations refused, or they are not reaching the reader.
template <typename Read>
void survive_mutations(const std::string& original, int rounds, Read read) {
  REQUIRE_NOTHROW(read(original));
  std::mt19937 random(20);
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    try {
      read(mutated(original, random));
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

}  // namespace

TEST_CASE("an ELF program and library are read") {
  const std::string target = GENERATE("linux-x86", "linux-x64");
  const Binary game = read_binary(fixture(target, "game"));
  CHECK(game.target == target_named(target));
  CHECK_FALSE(game.is_library);
  CHECK(game.needed == Strings{"libgreet.so.1", "libc.so.6"});
  CHECK(game.runpath == "$ORIGIN/lib");
  CHECK(named(game.imports, "puts").library == "libc.so.6");
  CHECK(named(game.imports, "puts").version ==
        (game.target->bits == 32 ? "GLIBC_2.0" : "GLIBC_2.2.5"));
  CHECK(named(game.imports, "greet").version.empty());

  const Binary library = read_binary(fixture(target, "greet"));
  CHECK(library.is_library);
  CHECK(library.soname == "libgreet.so.1");
  CHECK(named(library.exports, "greet").is_function);
  CHECK(named(library.imports, "__cxa_finalize").weak);
}

TEST_CASE("a PE program and library are read") {
  const std::string target = GENERATE("win32", "win64");
  const Binary game = read_binary(fixture(target, "game"));
  CHECK(game.target == target_named(target));
  CHECK_FALSE(game.is_library);
  CHECK(named(game.imports, "greet").library == "greet.dll");

  const Binary library = read_binary(fixture(target, "greet"));
  CHECK(library.is_library);
  CHECK(library.soname == "greet.dll");
  CHECK(std::ranges::count(library.exports, "greet_again", &Export::name) == 1);
  CHECK(std::ranges::count(library.exports, "#1", &Export::name) == 1);
}

TEST_CASE("glibc's exports have every version, and no version names") {
  Dl_info library{};
  REQUIRE(dladdr(gnu_get_libc_version(), &library) != 0);
  const Binary libc = read_binary(read_file(library.dli_fname));
  CHECK(libc.is_library);
  std::map<std::string, bool> memcpy_versions;
  for (const Export& symbol : libc.exports) {
    if (symbol.name == "memcpy" && symbol.is_function) {
      memcpy_versions[symbol.version] = symbol.is_default_version;
    }
  }
  CHECK(memcpy_versions ==
        std::map<std::string, bool>{{"GLIBC_2.2.5", false}, {"GLIBC_2.14", true}});
  CHECK(named(libc.exports, "errno").is_tls);
  CHECK(named(libc.exports, "stdout").size == 8);
  CHECK(!std::ranges::contains(libc.exports, "GLIBC_2.14", &Export::name));
}

TEST_CASE("a binary that is cut short anywhere is refused") {
  const std::string bytes = fixture(GENERATE("linux-x86", "linux-x64", "win32", "win64"), "greet");
  for (std::size_t size = 0; size < bytes.size(); size += 97) {
    REQUIRE_THROWS_AS(read_binary(bytes.substr(0, size)), Error);
  }
}

TEST_CASE("image_size excludes appended data") {
  const std::string bytes = fixture(GENERATE("linux-x86", "linux-x64", "win32", "win64"),
                                    GENERATE("game", "greet", "greet-unstripped"));
  CHECK(read_binary(bytes).image_size == bytes.size());
  CHECK(read_binary(bytes + "appended data").image_size == bytes.size());
}

TEST_CASE("image_size includes a PE file's certificate table") {
  std::string bytes = fixture("win64", "game");
  const std::array<std::uint32_t, 2> entry{static_cast<std::uint32_t>(bytes.size()), 64};
  constexpr std::size_t entry_offset_from_signature = 168;
  bytes.replace(bytes.find(std::string_view("PE\0\0", 4)) + entry_offset_from_signature,
                sizeof entry, reinterpret_cast<const char*>(entry.data()), sizeof entry);
  CHECK(read_binary(bytes + std::string(100, 'x')).image_size == bytes.size() + 64);
}

TEST_CASE("parse_binary returns the reason for a truncated file") {
  const auto binary = parse_binary(fixture("linux-x64", "game").substr(0, 20));
  REQUIRE_FALSE(binary);
  CHECK_THAT(binary.error(), ContainsSubstring("offset 0 + size 64 exceeds the 20 bytes"));
}

TEST_CASE("mutated binaries are read or refused", "[slow]") {
  const std::string target = GENERATE("linux-x86", "linux-x64", "win32", "win64");
  survive_mutations(fixture(target, GENERATE("game", "greet")), 3000, read_binary);
}

TEST_CASE("mutated binaries and manifests are audited", "[slow]") {
  GameFolder game(GENERATE("linux-x86", "linux-x64", "win32", "win64"));
  game.seal();
  const std::string path =
      GENERATE_REF(game.program, game.library, std::string(manifest_file_name));
  const std::string original = read_file(game.top / path);
  std::mt19937 random(21);
  for (int round = 0; round < 40; ++round) {
    const std::string bytes = mutated(original, random);
    game.put(path, bytes);
    const Report report = audit(game.top).report;
    if (bytes != original && path != manifest_file_name) {
      REQUIRE(report.checks.back().status == Status::failed);
    }
  }
}

TEST_CASE("mutated archives are unpacked in place or refused", "[slow]") {
  const GameFolder game("linux-x64");
  fs::create_symlink("../game", game.top / "data/link");
  const fs::path archive = game.scratch.path() / GENERATE("a.tar", "a.tar.gz", "a.zip");
  if (archive.extension() == ".tar") {
    write_raw_tar(archive, {{"top/a", AE_IFREG, "text"}, {"top/b", AE_IFLNK, "a"}});
  } else {
    write_archive(game.top, archive, some_epoch);
  }
  const ScratchFolder around;
  survive_mutations(read_file(archive), 250, [&](const std::string& bytes) {
    write_file(archive, bytes);
    make_empty_folder(around.path() / "into");
    unpack_archive(archive, around.path() / "into");
    audit(archive);
  });
  CHECK(std::distance(fs::directory_iterator(around.path()), {}) == 1);
}

}  // namespace ship
