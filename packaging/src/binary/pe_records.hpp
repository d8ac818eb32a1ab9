#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The records of the PE format that Ship reads. Fields that it ignores are padding.
namespace ship::pe {

inline constexpr std::uint64_t signature_pointer_offset = 0x3c;
inline constexpr std::string_view signature{"PE\0\0", 4};
inline constexpr std::uint16_t machine_i386 = 0x14c;
inline constexpr std::uint16_t machine_amd64 = 0x8664;
inline constexpr std::uint16_t magic_64_bit = 0x20b;
inline constexpr std::uint64_t symbol_size = 18;

inline constexpr std::uint16_t file_relocations_stripped = 0x1;
inline constexpr std::uint16_t file_is_dll = 0x2000;
inline constexpr std::uint16_t dll_dynamic_base = 0x40;
inline constexpr std::uint16_t dll_nx_compatible = 0x100;
inline constexpr std::uint32_t section_executable = 0x2000'0000;

enum class Directory : std::uint8_t {
  exports = 0,
  imports = 1,
  certificates = 4,
  delay_imports = 13
};

struct FileHeader {
  std::uint16_t machine;
  std::uint16_t section_count;
  std::uint32_t timestamp;
  std::uint32_t symbol_table_offset;
  std::uint32_t symbol_count;
  std::uint16_t optional_header_size;
  std::uint16_t characteristics;
};
static_assert(sizeof(FileHeader) == 20);

/// The part that has the same layout in PE32 and PE32+. Four address-sized fields and the loader
/// flags follow it, then the count of data directories.
struct OptionalHeader {
  std::uint16_t magic;
  std::array<char, 46> padding_1;
  std::uint16_t major_subsystem_version;
  std::uint16_t minor_subsystem_version;
  std::array<char, 8> padding_2;
  std::uint32_t headers_size;
  std::array<char, 6> padding_3;
  std::uint16_t dll_characteristics;
};
static_assert(sizeof(OptionalHeader) == 72);

struct DataDirectory {
  std::uint32_t address;  ///< A file offset for the certificate table, otherwise an RVA.
  std::uint32_t size;
};

struct SectionHeader {
  std::array<char, 8> name;
  std::uint32_t virtual_size;
  std::uint32_t virtual_address;
  std::uint32_t file_size;
  std::uint32_t file_offset;
  std::array<char, 12> padding;
  std::uint32_t characteristics;
};
static_assert(sizeof(SectionHeader) == 40);

struct ImportDescriptor {
  std::uint32_t lookup_table_address;
  std::array<char, 8> padding;
  std::uint32_t name_address;
  std::uint32_t address_table_address;
};
static_assert(sizeof(ImportDescriptor) == 20);

struct DelayImportDescriptor {
  std::uint32_t attributes;
  std::uint32_t name_address;
  std::array<char, 8> padding_1;
  std::uint32_t lookup_table_address;
  std::array<char, 12> padding_2;
};
static_assert(sizeof(DelayImportDescriptor) == 32);

struct ExportDirectory {
  std::array<char, 12> padding;
  std::uint32_t name_address;
  std::uint32_t ordinal_base;
  std::uint32_t address_count;
  std::uint32_t name_count;
  std::uint32_t address_table_address;
  std::uint32_t name_table_address;
  std::uint32_t ordinal_table_address;
};
static_assert(sizeof(ExportDirectory) == 40);

}  // namespace ship::pe
