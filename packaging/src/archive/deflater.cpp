#include "archive/deflater.hpp"

#include <zlib.h>

#include <utility>

#include "archive/piece.hpp"

namespace ship {
namespace {

constexpr std::size_t most_piece_bytes = 4 << 20;

}  // namespace

Deflater::Deflater(Output output, int level, PackingAids aids)
    : output_(std::move(output)), level_(level), aids_(std::move(aids)) {}

void Deflater::add(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, most_piece_bytes - pending_.size());
    pending_ += part;
    bytes.remove_prefix(part.size());
    if (pending_.size() == most_piece_bytes) {
      end_piece();
    }
  }
}

void Deflater::end_piece() { start_piece(false); }

void Deflater::end_stream() { start_piece(true); }

std::vector<Deflater::Stream> Deflater::finish() {
  while (!in_progress_.empty()) {
    write_oldest_piece();
  }
  return streams_;
}

void Deflater::start_piece(bool ends_stream) {
  // Twice the threads, so that small pieces behind a large one keep the cores busy.
  if (std::ssize(in_progress_) >= 2L * aids_.threads) {
    write_oldest_piece();
  }
  in_progress_.push_back(
      std::async(std::launch::async, [this, ends_stream, bytes = std::exchange(pending_, {})] {
        return Piece{packed_piece(bytes, level_, aids_.pieces), bytes.size(), crc_of(bytes),
                     ends_stream};
      }));
}

void Deflater::write_oldest_piece() {
  constexpr std::string_view empty_last_block("\x03\x00", 2);
  Piece piece = in_progress_.front().get();
  in_progress_.pop_front();
  piece.packed += piece.ends_stream ? empty_last_block : "";
  output_(piece.packed);
  current_.packed_size += piece.packed.size();
  current_.size += piece.size;
  current_.crc = static_cast<std::uint32_t>(
      crc32_combine(current_.crc, piece.crc, static_cast<z_off_t>(piece.size)));
  if (piece.ends_stream) {
    streams_.push_back(std::exchange(current_, {}));
  }
}

}  // namespace ship
