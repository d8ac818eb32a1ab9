#include "mock_archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>

#include <ranges>

#include "base/hash.hpp"
#include "base/process.hpp"
#include "fetch/control.hpp"

namespace ship {
namespace {

void set_variable(const char* name, const std::optional<std::string>& value) {
  CHECK((value ? setenv(name, value->c_str(), 1) : unsetenv(name)) == 0);
}

std::string write_to_memory(const Table& files, int format, int filter) {
  std::string bytes(1 << 20, '\0');
  std::size_t size = 0;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto set_format = format == ARCHIVE_FORMAT_AR    ? archive_write_set_format_ar_bsd
                          : format == ARCHIVE_FORMAT_RAW ? archive_write_set_format_raw
                                                         : archive_write_set_format_gnutar;
  REQUIRE(set_format(writer.get()) == ARCHIVE_OK);
  if (filter == ARCHIVE_FILTER_GZIP) {
    REQUIRE(archive_write_add_filter_gzip(writer.get()) == ARCHIVE_OK);
    REQUIRE(archive_write_set_filter_option(writer.get(), "gzip", "timestamp", nullptr) ==
            ARCHIVE_OK);
  }
  REQUIRE(archive_write_open_memory(writer.get(), bytes.data(), bytes.size(), &size) == ARCHIVE_OK);
  for (const auto& [path, content] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    const bool is_symlink = content.starts_with("-> ");
    archive_entry_set_mode(entry.get(), is_symlink ? AE_IFLNK | 0777 : AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), is_symlink ? 0 : std::ssize(content));
    archive_entry_set_symlink(entry.get(), is_symlink ? content.substr(3).c_str() : nullptr);
    REQUIRE(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
    REQUIRE((is_symlink || archive_write_data(writer.get(), content.data(), content.size()) >= 0));
  }
  REQUIRE(archive_write_close(writer.get()) == ARCHIVE_OK);
  return bytes.substr(0, size);
}

/// Writes the file, and returns its line for a checksum field.
std::string write_listed_file(const fs::path& directory, const std::string& name,
                              const std::string& content) {
  write_file(directory / name, content);
  return std::format(" {} {} {}\n", sha256(content), content.size(), name);
}

}  // namespace

ScopedVariable::ScopedVariable(const char* name, const std::optional<std::string>& value)
    : name_(name) {
  if (const char* previous = std::getenv(name)) {
    previous_value_ = previous;
  }
  set_variable(name, value);
}

ScopedVariable::~ScopedVariable() { set_variable(name_, previous_value_); }

std::string capture_stderr(const std::function<void()>& action) {
  const ScratchFolder temporary;
  const fs::path file = temporary.path() / "stderr";
  const int original = dup(STDERR_FILENO);
  const int redirected = creat(file.c_str(), 0600);
  REQUIRE(dup2(redirected, STDERR_FILENO) >= 0);
  CHECK_NOTHROW(action());
  REQUIRE(dup2(original, STDERR_FILENO) >= 0);
  close(original);
  close(redirected);
  return read_file(file);
}

std::string make_tarball(const Table& files) {
  return write_to_memory(files, ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_GZIP);
}

std::string compress_with_gzip(const std::string& content) {
  return write_to_memory({{"content", content}}, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
}

MockArchive::MockArchive() { fs::create_directories(mirror); }

std::string MockArchive::clear_pool_directory(const std::string& name,
                                              const std::string& architecture) const {
  std::string path = std::format("pool/main/{}/{}", architecture, name);
  make_empty_folder(mirror / path);
  return path;
}

void MockArchive::add_package(const std::string& name, const std::string& version,
                              const Table& files, const std::string& fields,
                              const std::string& architecture) {
  const std::string path = std::format("{}/{}_{}_{}.deb", clear_pool_directory(name, architecture),
                                       name, remove_epoch(version), architecture);
  const std::string content = write_to_memory(
      {{"control", name + version + architecture}, {"data.tar.gz", make_tarball(files)}},
      ARCHIVE_FORMAT_AR, ARCHIVE_FILTER_NONE);
  write_file(mirror / path, content);
  paragraphs_[std::format("main/binary-{}/Packages.gz", architecture)][name] =
      std::format("Package: {}\nVersion: {}\nFilename: {}\nSize: {}\nSHA256: {}\n{}", name, version,
                  path, content.size(), sha256(content), fields);
}

Source MockArchive::add_source(const std::string& name, const std::string& version,
                               const std::string& upstream_content) {
  const std::string path = clear_pool_directory(name, "source");
  const std::string stem = std::format("{}_{}", name, remove_epoch(version));
  const std::string upstream = make_tarball({{"top/README", upstream_content}});
  const std::string checksums =
      "Checksums-Sha256:\n" +
      write_listed_file(mirror / path, std::string(get_upstream_version(stem)) + ".orig.tar.gz",
                        upstream) +
      write_listed_file(mirror / path, stem + ".debian.tar.gz",
                        make_tarball({{"debian/changelog", version}}));
  const std::string description = "Format: 3.0 (quilt)\n" + checksums;
  paragraphs_["main/source/Sources.gz"][name] =
      std::format("Package: {}\nVersion: {}\nDirectory: {}\n{}{}", name, version, path, checksums,
                  write_listed_file(mirror / path, stem + ".dsc", description));
  Source source;
  source.name = source.location = name;
  source.version = version;
  source.sha256 = sha256(upstream);
  source.pin = {std::format("{}/{}.dsc", path, stem), sha256(description), lock_date};
  source.locked_at = "ship.lock:2";
  return source;
}

void MockArchive::publish(const std::string& fields) {
  const fs::path suite = mirror / "dists/trixie";
  std::string release = fields + "\nSHA256:\n";
  for (const auto& [path, paragraphs] : paragraphs_) {
    const Strings texts(std::from_range, paragraphs | std::views::values);
    release += write_listed_file(suite, path, compress_with_gzip(join(texts, "\n\n")));
  }
  write_file(suite / "Release", release);
  if (!fs::exists(directory.path() / "archive.gpg")) {
    generate_key("archive");
  }
  write_file(suite / "InRelease", run_gpg({"--local-user", "archive", "--clearsign", "--output",
                                           "-", suite / "Release"}));
}

std::string MockArchive::take_snapshot() const {
  copy_into_place(mirror, directory.path() / "www/snapshot" / lock_date);
  return server.get_url() + "/snapshot";
}

fs::path MockArchive::generate_key(const std::string& name) const {
  run_gpg({"--passphrase", "", "--quick-generate-key", name, "ed25519", "sign", "never"});
  fs::path file = directory.path() / (name + ".gpg");
  write_file(file, run_gpg({"--export", name}));
  return file;
}

// gpg starts an agent, which exits when its home directory is removed.
std::string MockArchive::run_gpg(const Strings& arguments) const {
  Command command{{"gpg", "--batch", "--homedir", directory.path()}};
  command.arguments.append_range(arguments);
  return output_of(command);
}

}  // namespace ship
