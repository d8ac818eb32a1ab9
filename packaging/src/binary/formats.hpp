#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "binary/binary.hpp"

// The two readers, and the bounds-checked access that they share.
namespace ship {

Binary read_elf(std::string_view bytes);
Binary read_pe(std::string_view bytes);

inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw Error("it is cut short or malformed: offset {} + size {} exceeds the {} bytes available",
                offset, size, bytes.size());
  }
  return bytes.substr(offset, size);
}

template <typename Record>
Record record_at(std::string_view bytes, std::uint64_t offset = 0) {
  Record record;
  slice(bytes, offset, sizeof record).copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

/// The records are copied, since a table in a malformed file may be misaligned.
template <typename Record>
std::vector<Record> read_records(std::string_view table) {
  if (table.size() % sizeof(Record) != 0) {
    throw Error("it is malformed: table size {} is not a multiple of the entry size {}",
                table.size(), sizeof(Record));
  }
  std::vector<Record> records(table.size() / sizeof(Record));
  std::ranges::copy(table, reinterpret_cast<char*>(records.data()));
  return records;
}

/// Copies names out of a file. Tables that overlap could make a small file name gigabytes, so the
/// total is limited by the file's size.
class Names {
 public:
  explicit Names(std::size_t file_size) : remaining_bytes_(file_size * 8) {}

  std::string at(std::string_view table, std::uint64_t offset = 0) {
    const auto end = table.find('\0', offset);
    if (end == std::string_view::npos) {
      throw Error("it is malformed: the name at offset {} of its table is not terminated", offset);
    }
    return copy(table.substr(offset, end - offset));
  }

  std::string copy(std::string_view name) {
    if (name.size() >= remaining_bytes_) {
      throw Error("it is malformed: the names in its tables exceed 8 times the file size");
    }
    remaining_bytes_ -= name.size() + 1;
    return std::string(name);
  }

 private:
  std::size_t remaining_bytes_;
};

}  // namespace ship
