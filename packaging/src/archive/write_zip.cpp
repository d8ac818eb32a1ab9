#include <zip.h>

#include <cstring>
#include <ctime>
#include <format>
#include <memory>

#include "archive/writers.hpp"
#include "base/process.hpp"

namespace ship {
namespace {

/// A zip holds local times, and libzip takes the zone from the environment.
class UniversalTime {
 public:
  UniversalTime() { set_zone("UTC0"); }
  ~UniversalTime() { set_zone(previous_); }
  UniversalTime(const UniversalTime&) = delete;
  UniversalTime& operator=(const UniversalTime&) = delete;

 private:
  static void set_zone(const std::optional<std::string>& zone) {
    zone ? setenv("TZ", zone->c_str(), 1) : unsetenv("TZ");
    tzset();
  }

  std::optional<std::string> previous_ = environment_value("TZ");
};

struct ZipMember {
  std::string name;
  std::uint32_t mode = 0;
  Deflater::Stream stream;
  std::string_view unread;  ///< Of its compressed bytes.
};

// A libzip source that says it is deflated already, so that libzip copies it as it is.
zip_int64_t serve_member(void* context, void* data, zip_uint64_t size, zip_source_cmd_t command) {
  ZipMember& member = *static_cast<ZipMember*>(context);
  switch (command) {
    case ZIP_SOURCE_STAT:
      *static_cast<zip_stat_t*>(data) = {
          .valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD,
          .size = member.stream.size,
          .comp_size = member.stream.packed_size,
          .crc = member.stream.crc,
          .comp_method = ZIP_CM_DEFLATE};
      return sizeof(zip_stat_t);
    case ZIP_SOURCE_READ:
      size = member.unread.copy(static_cast<char*>(data), size);
      member.unread.remove_prefix(size);
      return static_cast<zip_int64_t>(size);
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_READABLE;
    default:
      return 0;
  }
}

/// Compresses each entry, one after another, into `file`.
std::vector<ZipMember> deflate_members(const PackingJob& job, const fs::path& file) {
  Deflater deflater(job.output_to(file), job.level, job.aids);
  std::vector<ZipMember> members;
  job.visit([&](const Entry& entry, const NextPiece& next) {
    members.push_back(
        {entry.path + (entry.kind == Entry::Kind::folder ? "/" : ""), mode_of(entry)});
    deflater.add(entry.link);
    for (auto piece = next(); !piece.empty(); piece = next()) {
      deflater.add(piece);
    }
    deflater.end_stream();
  });
  const std::vector<Deflater::Stream> streams = deflater.finish();
  for (std::size_t i = 0; i < members.size(); ++i) {
    members[i].stream = streams.at(i);
  }
  return members;
}

void add_member(const PackingJob& job, zip_t* zip, ZipMember& member) {
  constexpr zip_uint16_t unix_time_field = 0x5455;
  const std::string unix_time = "\x01" + little_endian(static_cast<std::uint64_t>(job.epoch), 4);
  zip_source_t* source = member.stream.size == 0 ? zip_source_buffer(zip, nullptr, 0, 0)
                                                 : zip_source_function(zip, serve_member, &member);
  const zip_int64_t added = zip_file_add(zip, member.name.c_str(), source, ZIP_FL_ENC_UTF_8);
  if (added < 0) {
    zip_source_free(source);
    throw job.failure(std::format("{} is not named in UTF-8; rename it", member.name));
  }
  const auto index = static_cast<zip_uint64_t>(added);
  zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, member.mode << 16);
  zip_file_set_mtime(zip, index, job.epoch, 0);
  zip_file_extra_field_set(zip, index, unix_time_field, ZIP_EXTRA_FIELD_NEW,
                           reinterpret_cast<const zip_uint8_t*>(unix_time.data()),
                           static_cast<zip_uint16_t>(unix_time.size()),
                           ZIP_FL_LOCAL | ZIP_FL_CENTRAL);
}

}  // namespace

void write_zip(const PackingJob& job) {
  const fs::path spool = fs::path(job.partial) += ".deflated";
  std::vector<ZipMember> members = deflate_members(job, spool);
  const MappedFile deflated(spool);

  const UniversalTime zone;
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open(job.partial.c_str(), ZIP_CREATE, nullptr),
                                               zip_discard);
  if (!zip) {
    throw job.failure(std::strerror(errno));
  }
  std::size_t offset = 0;
  for (ZipMember& member : members) {
    member.unread = deflated.bytes().substr(offset, member.stream.packed_size);
    offset += member.stream.packed_size;
    add_member(job, zip.get(), member);
  }
  if (zip_close(zip.get()) != 0) {
    throw job.failure(zip_strerror(zip.get()));
  }
  std::ignore = zip.release();  // Closing freed it.
}

}  // namespace ship
