#include "binary/binary.hpp"

#include "base/error.hpp"
#include "binary/formats.hpp"

namespace ship {
namespace {

bool is_elf(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

// Two letters are a weak sign, so text that happens to begin with them is told apart by the zeros
// that every DOS header has.
bool is_pe(std::string_view bytes) {
  constexpr std::size_t dos_header_size = 64;
  return bytes.starts_with("MZ") && bytes.substr(0, dos_header_size).contains('\0');
}

}  // namespace

bool is_binary(std::string_view bytes) { return is_elf(bytes) || is_pe(bytes); }

Binary read_binary(std::string_view bytes) {
  if (!is_binary(bytes)) {
    throw Error("it is neither an ELF nor a PE file");
  }
  return is_elf(bytes) ? read_elf(bytes) : read_pe(bytes);
}

std::expected<Binary, std::string> parse_binary(std::string_view bytes) {
  try {
    return read_binary(bytes);
  } catch (const Error& error) {
    return std::unexpected(error.what());
  }
}

}  // namespace ship
