#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <vector>

#include "base/files.hpp"

namespace ship {

/// Affects only how long packing takes.
struct PackingAids {
  int threads = 1;
  /// Where compressed pieces are kept for other archives and later releases; nowhere if empty.
  fs::path pieces;
};

/// Writes raw deflate streams, one after another. Each is compressed in independent pieces, so
/// several compress at once, and none twice.
class Deflater {
 public:
  using Output = std::function<void(std::string_view)>;
  struct Stream {
    std::uint64_t packed_size = 0;
    std::uint64_t size = 0;
    std::uint32_t crc = 0;
  };

  /// `level` is libdeflate's.
  Deflater(Output output, int level, PackingAids aids);

  void add(std::string_view bytes);
  /// What follows no longer depends on what came before.
  void end_piece();
  void end_stream();
  /// Waits until all that were ended are written.
  std::vector<Stream> finish();

 private:
  struct Piece {
    std::string packed;
    std::size_t size = 0;
    std::uint32_t crc = 0;
    bool ends_stream = false;
  };

  void start_piece(bool ends_stream);
  void write_oldest_piece();

  Output output_;
  int level_;
  PackingAids aids_;
  std::string pending_;
  std::vector<Stream> streams_;
  Stream current_;
  std::deque<std::future<Piece>> in_progress_;  // Last, so that its threads end first.
};

}  // namespace ship
