#include "archive/piece.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <format>
#include <memory>
#include <vector>

#include "base/error.hpp"
#include "base/hash.hpp"

// RFC 1951 has the layout of a block.
namespace ship {
namespace {

// Raise it with any change to the bytes that this file makes.
constexpr int piece_method = 1;
constexpr std::size_t least_bytes_worth_keeping = 32 << 10;
constexpr const char* used_lately = "new";
constexpr const char* used_before = "old";

using ZlibOwner = std::unique_ptr<z_stream, int (*)(z_stream*)>;

z_stream stream_over(std::string_view input) {
  return {.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data())),
          .avail_in = static_cast<uInt>(input.size())};
}

void point_output_at(z_stream& stream, std::string& output) {
  stream.next_out = reinterpret_cast<Bytef*>(output.data());
  stream.avail_out = static_cast<uInt>(output.size());
}

std::string by_libdeflate(std::string_view bytes, int level) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  std::string packed(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(),
                                            packed.data(), packed.size()));
  return packed;
}

std::string by_zlib(std::string_view bytes, int level) {
  constexpr std::size_t room_for_flush = 16;
  z_stream stream = stream_over(bytes);
  deflateInit2(&stream, std::min(level, Z_BEST_COMPRESSION), Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
               Z_DEFAULT_STRATEGY);
  const ZlibOwner owner(&stream, deflateEnd);
  std::string packed(deflateBound(&stream, bytes.size()) + room_for_flush, '\0');
  point_output_at(stream, packed);
  if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0) {
    throw Error("zlib could not compress {} bytes", bytes.size());
  }
  packed.resize(stream.total_out);
  return packed;
}

/// Where each block begins, then where the last ends, in bits. With Z_BLOCK, zlib stops after each.
std::vector<std::size_t> block_bounds(std::string_view packed) {
  constexpr int unused_bits = 7;
  constexpr int in_last_block = 64;
  constexpr int after_a_block = 128;
  z_stream stream = stream_over(packed);
  inflateInit2(&stream, -MAX_WBITS);
  const ZlibOwner owner(&stream, inflateEnd);
  std::string discarded(64 << 10, '\0');
  for (std::vector<std::size_t> bounds{0};;) {
    point_output_at(stream, discarded);
    if (inflate(&stream, Z_BLOCK) != Z_OK) {
      throw Error("zlib cannot read what libdeflate wrote");
    }
    if ((stream.data_type & after_a_block) != 0) {
      bounds.push_back(stream.total_in * 8 - static_cast<uLong>(stream.data_type & unused_bits));
      if ((stream.data_type & in_last_block) != 0) {
        return bounds;
      }
    }
  }
}

// libdeflate before 1.19 writes such a block when it finds no match. It is valid, but Windows
// Explorer refuses it.
bool lacks_distance_codes(std::string_view packed, std::size_t block) {
  const auto field = [&](std::size_t offset, unsigned width) {
    unsigned value = 0;
    for (std::size_t bit = block + offset + width; bit-- > block + offset;) {
      value = value << 1 | (static_cast<unsigned>(packed[bit / 8]) >> bit % 8 & 1);
    }
    return value;
  };
  constexpr unsigned dynamic_codes = 2;
  return field(1, 2) == dynamic_codes && field(8, 5) == 0;  // BTYPE and HDIST.
}

// libdeflate is smaller and faster than zlib, but writes only whole streams. So its last block
// loses the bit that marks it as last, and an empty stored block pads it to a whole byte.
std::string open_ended(std::string_view bytes, int level) {
  constexpr std::size_t header_bits = 3;
  std::string packed = by_libdeflate(bytes, level);
  std::vector<std::size_t> blocks = block_bounds(packed);
  const std::size_t end = blocks.back();
  blocks.pop_back();
  if (std::ranges::any_of(blocks,
                          [&](auto block) { return lacks_distance_codes(packed, block); })) {
    return by_zlib(bytes, level);
  }
  const auto mask = [&](std::size_t bit, int kept) {
    packed[bit / 8] = static_cast<char>(packed[bit / 8] & kept);
  };
  packed.resize((end + header_bits + 7) / 8);
  mask(blocks.back(), ~(1 << blocks.back() % 8));
  mask(end, (1 << end % 8) - 1);
  return packed.append("\x00\x00\xff\xff", 4);
}

}  // namespace

std::string packed_piece(std::string_view bytes, int level, const fs::path& store) {
  if (store.empty() || bytes.size() < least_bytes_worth_keeping) {
    return bytes.empty() ? "" : open_ended(bytes, level);
  }
  const std::string name = std::format("{}-{}-{}-{}-{}", sha256(bytes), level, piece_method,
                                       LIBDEFLATE_VERSION_STRING, zlibVersion());
  const fs::path file = store / used_lately / name;
  const FileLock lock(fs::path(file) += ".lock");  // Targets share data, and pack it together.
  std::error_code absent;
  fs::rename(store / used_before / name, file, absent);

  // The file starts with a line that shows whether the rest is whole.
  const auto seal = [](std::string_view packed) { return std::format("{:08x}\n", crc_of(packed)); };
  if (fs::exists(file)) {
    std::string kept = read_file(file);
    const std::size_t start = kept.find('\n') + 1;
    if (kept.starts_with(seal(std::string_view(kept).substr(start)))) {
      return std::move(kept.erase(0, start));
    }
  }
  std::string packed = open_ended(bytes, level);
  write_file(file, seal(packed) + packed);
  return packed;
}

void forget_unused_pieces(const fs::path& store) {
  if (fs::exists(store / used_lately)) {
    remove_tree(store / used_before);
    fs::rename(store / used_lately, store / used_before);
  }
}

std::uint32_t crc_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace ship
