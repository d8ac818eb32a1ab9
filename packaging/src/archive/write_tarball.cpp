#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "archive/utf8_locale.hpp"
#include "archive/writers.hpp"

namespace ship {
namespace {

// A file this large is compressed apart from its header, which differs by target and commit.
constexpr std::uintmax_t least_bytes_apart = 128 << 10;
// Deflate, with no name or time, made on Unix (RFC 1952).
constexpr std::string_view gzip_header("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10);

la_ssize_t keep_written(archive* /*writer*/, void* written, const void* bytes, std::size_t size) {
  static_cast<std::string*>(written)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

void write_tarball(const PackingJob& job) {
  const Utf8Locale locale;
  const Deflater::Output output = job.output_to(job.partial);
  output(gzip_header);
  Deflater deflater(output, job.level, job.aids);
  std::string written;
  const std::unique_ptr<archive, int (*)(archive*)> tar(archive_write_new(), archive_write_free);
  const auto pass_on = [&](la_ssize_t status) {
    if (status < 0) {
      const char* cause = archive_error_string(tar.get());
      throw job.failure(cause == nullptr ? "" : cause);
    }
    deflater.add(written);
    written.clear();
  };
  pass_on(archive_write_set_format_gnutar(tar.get()));
  pass_on(archive_write_set_bytes_per_block(tar.get(), 0));
  pass_on(archive_write_open(tar.get(), &written, nullptr, keep_written, nullptr));

  job.visit([&](const Entry& entry, const NextPiece& next) {
    const std::uintmax_t size = job.size_of(entry);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                          archive_entry_free);
    archive_entry_set_pathname(header.get(), entry.path.c_str());
    archive_entry_set_mtime(header.get(), job.epoch, 0);
    archive_entry_set_size(header.get(), static_cast<la_int64_t>(size));
    archive_entry_set_mode(header.get(), mode_of(entry));
    archive_entry_set_symlink(header.get(), entry.link.empty() ? nullptr : entry.link.c_str());
    pass_on(archive_write_header(tar.get(), header.get()));
    if (size >= least_bytes_apart) {
      deflater.end_piece();
    }
    for (auto piece = next(); !piece.empty(); piece = next()) {
      pass_on(archive_write_data(tar.get(), piece.data(), piece.size()));
    }
    if (size >= least_bytes_apart) {
      deflater.end_piece();
    }
  });
  pass_on(archive_write_close(tar.get()));
  deflater.end_stream();
  const Deflater::Stream whole = deflater.finish().at(0);
  output(little_endian(whole.crc, 4) + little_endian(whole.size, 4));
}

}  // namespace ship
