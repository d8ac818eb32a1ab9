// A tile layer's cells, in each of Tiled's encodings.
#include "level/tiled_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

namespace cliffhop::level {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(TileRef) == 4,
              "decoded bytes are used as cells just as they are");

[[noreturn]] void wrong_length(const Node& owner, std::size_t count, std::string_view found) {
  owner.fail("the ", owner.name(), "'s size calls for ", count, " tiles, but its data has ", found,
             ". Correct the size or the data.");
}

bool parts_numbers(char letter) {
  return letter == ',' || letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t' ||
         letter == ';';
}

[[noreturn]] void bad_gid(const Node& owner, const Node& piece, std::size_t at, std::size_t size) {
  const std::string_view text = piece.xml().value();
  Place place = owner.place();
  if (piece.xml().offset_debug() >= 0) {  // Text that came from JSON has lost its lines.
    Lines lines(text.substr(0, at + 1));
    while (lines.next()) {
    }
    place.line = piece.place().line + lines.number() - 1;
  }
  place.fail(quote(text.substr(at, size)), " is not a tile number. Write 0 for an empty cell.");
}

std::vector<TileRef> read_numbers(const Node& holder, const Node& owner, std::size_t count) {
  std::vector<TileRef> gids;
  gids.reserve(count);
  std::size_t found = 0;
  const auto add = [&](TileRef gid) {
    if (++found <= count) {
      gids.push_back(gid);
    }
  };
  for (const Node& piece : holder.children()) {
    if (piece.name() == "tile") {
      add(gid_of(piece));
    }
    const std::string_view text = piece.xml().value();
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t start = at;
      std::uint64_t number = 0;
      for (; at < text.size() && !parts_numbers(text[at]); ++at) {
        // Anything but a digit makes the number too large.
        const auto digit = static_cast<unsigned char>(text[at] - '0');
        number = digit > 9 || number > UINT32_MAX ? UINT64_MAX : number * 10 + digit;
      }
      if (number > UINT32_MAX && text.substr(start, at - start) != "-1") {
        bad_gid(owner, piece, start, at - start);
      }
      if (at > start) {
        add({number > UINT32_MAX ? 0 : static_cast<std::uint32_t>(number)});
      }
    }
  }
  if (found != count) {
    wrong_length(owner, count, join(found));
  }
  return gids;
}

// Hands the bytes to `use` a block at a time, so that no second copy of a large layer is held.
template <class Use>
void decode_base64(const Node& owner, std::string_view text, Use use) {
  static constexpr auto values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> table{};
    table.fill(64);
    for (std::size_t value = 0; value < digits.size(); ++value) {
      table[static_cast<unsigned char>(digits[value])] = static_cast<std::uint8_t>(value);
    }
    return table;
  }();
  std::array<unsigned char, 16384> block;
  std::size_t size = 0;
  unsigned bits = 0;
  unsigned bit_count = 0;
  for (const char letter : text) {
    const unsigned value = values[static_cast<unsigned char>(letter)];
    if (value == 64) {
      if (letter != '=' && !trim({&letter, 1}).empty()) {
        owner.fail("the base64 data holds ", quote({&letter, 1}), ". Save the map again in Tiled.");
      }
      continue;
    }
    bits = bits << 6U | value;
    bit_count += 6;
    if (bit_count >= 8) {
      block[size++] = static_cast<unsigned char>(bits >> (bit_count -= 8));
      if (size == block.size()) {
        use(std::span(block.data(), std::exchange(size, 0)));
      }
    }
  }
  use(std::span(block.data(), size));
}

using Bytes = std::span<unsigned char>;

// Each of these fills `out` as far as it can, and returns how many bytes that took.
std::size_t unpack_plain(const Node& owner, std::string_view base64, Bytes out) {
  std::size_t size = 0;
  decode_base64(owner, base64, [&](Bytes block) {
    const std::size_t taken = std::min(block.size(), out.size() - size);
    std::memcpy(out.subspan(size).data(), block.data(), taken);
    size += taken;
  });
  return size;
}

[[noreturn]] void damaged(const Node& owner) {
  owner.fail("the compressed data is damaged or cut short. Save the map again in Tiled.");
}

std::size_t unpack_zlib(const Node& owner, std::string_view base64, Bytes out) {
  z_stream stream{.next_out = out.data(), .avail_out = static_cast<uInt>(out.size())};
  constexpr int zlib_or_gzip = 32 + MAX_WBITS;
  int status = inflateInit2(&stream, zlib_or_gzip);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  decode_base64(owner, base64, [&](Bytes block) {
    stream.next_in = block.data();
    stream.avail_in = static_cast<uInt>(block.size());
    status = status == Z_OK ? inflate(&stream, Z_NO_FLUSH) : status;
  });
  if (status != Z_STREAM_END && stream.avail_out > 0) {
    damaged(owner);
  }
  return out.size() - stream.avail_out;
}

std::size_t unpack_zstd(const Node& owner, std::string_view base64, Bytes out) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
  ZSTD_outBuffer output{out.data(), out.size(), 0};
  std::size_t status = 1;  // 0 at the end of a frame.
  decode_base64(owner, base64, [&](Bytes block) {
    ZSTD_inBuffer input{block.data(), block.size(), 0};
    while (input.pos < input.size && output.pos < output.size && ZSTD_isError(status) == 0) {
      status = ZSTD_decompressStream(stream.get(), &output, &input);
    }
  });
  if (status != 0 && output.pos < output.size) {
    damaged(owner);
  }
  return output.pos;
}

}  // namespace

TileRef gid_of(const Node& node) {
  const auto gid = node.has("gid") ? parse_number<std::uint32_t>(trim(node.text("gid"))) : 0;
  if (!gid) {
    node.fail("\"gid\" is ", quote(node.text("gid")), ". Write a tile number.");
  }
  return {*gid};
}

std::vector<TileRef> read_gids(const Node& data, const Node& holder, const Node& owner,
                               std::size_t count) {
  const std::string encoding = lower(data.text("encoding"));
  const std::string compression = lower(data.text("compression"));
  if (encoding.empty() || encoding == "csv") {
    return read_numbers(holder, owner, count);
  }
  const auto unpack = compression.empty()                              ? unpack_plain
                      : compression == "zlib" || compression == "gzip" ? unpack_zlib
                      : compression == "zstd"                          ? unpack_zstd
                                                                       : nullptr;
  if (encoding != "base64" || unpack == nullptr) {
    owner.fail("the data is in ", quote(trim(join(encoding, " ", compression))),
               ". Use CSV, or base64 that is plain, zlib, gzip or zstd.");
  }
  // Room for one more tells that there is too much, without unpacking a bomb.
  std::vector<TileRef> gids(count + 1);
  const std::size_t size = unpack(owner, holder.xml().child_value(),
                                  {reinterpret_cast<unsigned char*>(gids.data()), gids.size() * 4});
  if (size != count * 4) {
    wrong_length(owner, count, size > count * 4 ? "more" : join(size / 4));
  }
  gids.pop_back();
  return gids;
}

}  // namespace cliffhop::level
