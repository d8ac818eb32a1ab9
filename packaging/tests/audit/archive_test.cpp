#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <format>
#include <random>

#include "archive/piece.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "support.hpp"

namespace ship {
namespace {

/// A folder to pack, and the name of its archive.
struct Packing {
  explicit Packing(std::string_view extension, unsigned order = 0)
      : archive(scratch.path() / std::format("out/game{}", extension)) {
    Strings names{"run", "data/été 日本.txt", "data/b", "data/" + std::string(150, 'n'), "Z"};
    std::ranges::shuffle(names, std::mt19937(order));
    for (const std::string& name : names) {
      write_file(folder / name, name);
    }
    std::string noise(20'000, '\0');
    std::ranges::generate(
        noise, [random = std::mt19937(1)]() mutable { return static_cast<char>(random()); });
    write_file(folder / "noise", noise);
    write_file(folder / "empty", "");
    fs::permissions(folder / "run", fs::perms::owner_exec, fs::perm_options::add);
  }

  std::string pack(std::int64_t epoch = some_epoch) const {
    write_archive(folder, archive, epoch);
    return read_file(archive);
  }

  ScratchFolder scratch;
  fs::path folder = scratch.path() / "jeu é";
  fs::path into = scratch.path() / "into";
  fs::path archive;
};

}  // namespace

TEST_CASE("an archive unpacks to what was packed") {
  const Packing packing(GENERATE(".tar.gz", ".zip"));
  fs::create_symlink("../run", packing.folder / "data/link");
  packing.pack();
  const fs::path top = unpack_archive(packing.archive, packing.into);
  CHECK(top == packing.into / "jeu é");
  CHECK(sha256_of_tree(top) == sha256_of_tree(packing.folder));
}

TEST_CASE("pieces of any size and kind join into one stream") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  std::string packed;
  Deflater deflater([&](std::string_view bytes) { packed += bytes; }, GENERATE(2, 7, 10),
                    {.threads = 2});
  std::string whole;
  for (int piece = 0; piece < 40; ++piece) {
    // Few symbols give coded blocks, and many give stored ones.
    const auto symbols = 1U << random() % 9;
    std::string bytes(random() % (1U << random() % 18), '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random() % symbols); });
    whole += bytes;
    deflater.add(bytes);
    deflater.end_piece();
  }
  deflater.end_stream();
  const Deflater::Stream stream = deflater.finish().at(0);
  CHECK(stream.packed_size == packed.size());

  // gzip checks the length and the CRC.
  const ScratchFolder scratch;
  write_file(scratch.path() / "whole.gz", little_endian(0x088b1f, 3) + std::string(7, '\0') +
                                              packed + little_endian(stream.crc, 4) +
                                              little_endian(stream.size, 4));
  CHECK((output_of({{"gzip", "-dc", scratch.path() / "whole.gz"}}) == whole));
}

TEST_CASE("a block with no matches still has the distance codes that Windows Explorer needs") {
  std::string unrepeating;  // Worth coding, though no three bytes come twice.
  for (char count = 1; count < 100; ++count) {
    unrepeating += {'\0', count};
  }
  const std::string packed = packed_piece(unrepeating, GENERATE(2, 7, 10), {});
  REQUIRE((packed[0] >> 1 & 3) == 2);  // BTYPE: codes of its own.
  CHECK((packed[1] & 31) != 0);        // HDIST: more than one.
}

TEST_CASE("a file of several pieces is whole, for another reader too") {
  const Packing packing(GENERATE(".tar.gz", ".zip"));
  fs::resize_file(packing.folder / "data/b", GENERATE(8U << 20, (8U << 20) + 1));
  write_archive(packing.folder, packing.archive, some_epoch, Compression::quick);
  fs::create_directory(packing.into);
  const bool zip = packing.archive.extension() == ".zip";
  output_of({{"env", "LC_ALL=C.UTF-8", zip ? "unzip" : "tar", zip ? "-q" : "-xzf", packing.archive},
             packing.into});
  CHECK(sha256_of_tree(packing.into / "jeu é") == sha256_of_tree(packing.folder));
}

TEST_CASE("a zip holds more than 65,535 entries", "[slow]") {
  const Packing packing(".zip");
  for (int file = 0; file < 66'000; ++file) {
    write_file(packing.folder / std::to_string(file), "");
  }
  CHECK(packing.pack().contains("PK\x06\x06"));  // Zip64's end of the directory.
  CHECK(list_files(unpack_archive(packing.archive, packing.into)) == list_files(packing.folder));
}

TEST_CASE("kept pieces change no byte, even when damaged, and go when they are not used") {
  const Packing packing(GENERATE(".tar.gz", ".zip"));
  const PackingAids aids{3, packing.scratch.path() / "pieces"};
  const auto pack_with_aids = [&] {
    write_archive(packing.folder, packing.archive, some_epoch, Compression::small, aids);
    forget_unused_pieces(aids.pieces);
    return read_file(packing.archive);
  };
  const auto kept_piece = [&] {
    Strings names = list_files(aids.pieces);
    std::erase_if(names, [](const std::string& name) { return name.ends_with(".lock"); });
    REQUIRE(names.size() == 1);
    return aids.pieces / names[0];
  };
  fs::resize_file(packing.folder / "data/b", 200'000);
  const std::string expected = packing.pack();
  CHECK((pack_with_aids() == expected));
  const auto first_made = fs::last_write_time(kept_piece()) - std::chrono::hours(1);
  fs::last_write_time(kept_piece(), first_made);
  CHECK((pack_with_aids() == expected));
  CHECK(fs::last_write_time(kept_piece()) == first_made);
  for (const std::uintmax_t size : {20U, 0U}) {
    fs::resize_file(kept_piece(), size);
    CHECK((pack_with_aids() == expected));
  }

  const fs::path stale = kept_piece();
  fs::resize_file(packing.folder / "data/b", 200'001);
  CHECK((pack_with_aids() == packing.pack()));
  CHECK(kept_piece() != stale);
}

TEST_CASE("the bytes do not depend on order, umask, file times or time zone") {
  const std::string extension = GENERATE(".tar.gz", ".zip");
  const std::string expected = Packing(extension).pack();
  const mode_t old_mask = umask(077);
  setenv("TZ", "EAST-13", 1);
  for (unsigned order = 1; order <= 5; ++order) {
    const Packing other(extension, order);
    fs::last_write_time(other.folder / "run",
                        fs::file_time_type::clock::now() - std::chrono::hours(order));
    CHECK((other.pack() == expected));
  }
  CHECK(environment_value("TZ") == "EAST-13");
  unsetenv("TZ");
  umask(old_mask);
  CHECK((Packing(extension).pack(some_epoch + 60) != expected));
}

TEST_CASE("a failed write keeps the previous archive, and leaves nothing else") {
  const Packing packing(GENERATE(".tar.gz", ".zip"));
  const std::string previous = packing.pack();
  // A limit on file size fails a write as a full disk does, and needs no privileges.
  rlimit normal{};
  getrlimit(RLIMIT_FSIZE, &normal);
  const rlimit small{GENERATE_REF(rlim_t{100}, previous.size() - 1), normal.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    packing.pack();
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &normal);
  CHECK_THAT(message, ContainsSubstring("cannot write"));
  CHECK((read_file(packing.archive) == previous));
  CHECK(list_files(packing.archive.parent_path()).size() == 1);
}

TEST_CASE("an archive that is cut short or has a changed byte is refused") {
  const Packing packing(GENERATE(".tar.gz", ".zip"));
  const std::string whole = packing.pack();
  std::string changed = whole;
  changed[whole.size() / 2] ^= 1;
  for (const std::string& bytes : {changed, whole.substr(0, 10), whole.substr(0, whole.size() / 2),
                                   whole.substr(0, whole.size() - 1), std::string()}) {
    write_file(packing.archive, bytes);
    CHECK_THROWS_WITH(unpack_archive(packing.archive, packing.into), ContainsSubstring("damaged"));
    CHECK(fs::is_empty(packing.into));
  }
}

TEST_CASE("an archive past a limit is refused") {
  const Packing packing(GENERATE(".tar.gz", ".zip"));
  packing.pack();
  for (const ArchiveLimits limits :
       {ArchiveLimits{.bytes = 19'000}, {.entries = 3}, {.name_bytes = 100}}) {
    CHECK_THROWS_WITH(unpack_archive(packing.archive, packing.into, limits),
                      ContainsSubstring("past the limit"));
    CHECK(fs::is_empty(packing.into));
  }
}

TEST_CASE("no entry or link leads out of the folder") {
  const ScratchFolder scratch;
  const std::string outside = scratch.path() / "outside";
  write_file(outside + "/kept", "kept");
  const std::vector<std::vector<RawEntry>> archives{
      {{"top/../../../outside/new"}},
      {{outside + "/new"}},
      {{"top/link", AE_IFLNK, outside}, {"top/link/new"}},
      {{"top/link", AE_IFLNK, "../beside"}},
      {{"top/here", AE_IFLNK, "."}, {"top/up", AE_IFLNK, "here/.."}},
      {{"top/a/up", AE_IFLNK, ".."}, {"top/a/up/further", AE_IFLNK, "../.."}},
      {{.path = "top/hard", .hard_link = outside + "/kept"}, {"top/hard", AE_IFREG, "changed"}},
      {{"top/pipe", AE_IFIFO}},
  };
  for (const auto& entries : archives) {
    INFO(entries.back().path);
    write_raw_tar(scratch.path() / "bad.tar", entries);
    CHECK_THROWS_AS(unpack_archive(scratch.path() / "bad.tar", scratch.path() / "into"), Error);
    CHECK(list_files(scratch.path()) == Strings{"bad.tar", "outside/kept"});
    CHECK(read_file(outside + "/kept") == "kept");
  }
}

TEST_CASE("an archive with no top folder unpacks into the given one") {
  const ScratchFolder scratch;
  write_raw_tar(scratch.path() / "flat.tar",
                {{"./a", AE_IFREG, "text"}, {.path = "./b", .hard_link = "./a"}});
  CHECK(unpack_archive(scratch.path() / "flat.tar", scratch.path() / "into") ==
        scratch.path() / "into");
  CHECK(read_file(scratch.path() / "into/b") == "text");
}

}  // namespace ship
