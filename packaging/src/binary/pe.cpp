#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "binary/formats.hpp"
#include "binary/pe_records.hpp"

namespace ship {
namespace {

class PeReader {
 public:
  explicit PeReader(std::string_view bytes) : bytes_(bytes) {}

  Binary read() && {
    std::uint64_t at = record_at<std::uint32_t>(bytes_, pe::signature_pointer_offset);
    if (slice(bytes_, at, pe::signature.size()) != pe::signature) {
      throw Error("it is malformed: it has no PE signature at offset {}", at);
    }
    at += pe::signature.size();
    const auto header = record_at<pe::FileHeader>(bytes_, at);
    at += sizeof header;
    read_optional_header(slice(bytes_, at, header.optional_header_size));
    if (header.machine == (is_64_bit_ ? pe::machine_amd64 : pe::machine_i386)) {
      binary_.target = target_named(is_64_bit_ ? "win64" : "win32");
    }
    read_sections(at + header.optional_header_size, header.section_count);
    include_unmapped_tables(header);
    if (has_no_code_) {
      return {
          .system = System::windows, .target = binary_.target, .image_size = binary_.image_size};
    }
    binary_.is_library = (header.characteristics & pe::file_is_dll) != 0;
    binary_.is_program = !binary_.is_library;
    binary_.aslr &= (header.characteristics & pe::file_relocations_stripped) == 0;
    read_imports();
    read_exports();
    return std::move(binary_);
  }

 private:
  /// Ignores a range outside the file: packers leave stale offsets, and Windows loads such files.
  void extend_image(std::uint64_t offset, std::uint64_t size) {
    if (size != 0 && offset + size <= bytes_.size()) {
      binary_.image_size = std::max(binary_.image_size, offset + size);
    }
  }

  void read_optional_header(std::string_view bytes) {
    const auto header = record_at<pe::OptionalHeader>(bytes);
    is_64_bit_ = header.magic == pe::magic_64_bit;
    binary_.aslr = (header.dll_characteristics & pe::dll_dynamic_base) != 0;
    binary_.dep = (header.dll_characteristics & pe::dll_nx_compatible) != 0;
    binary_.windows_version =
        std::format("{}.{}", header.major_subsystem_version, header.minor_subsystem_version);
    extend_image(0, header.headers_size);
    const std::uint64_t count_offset = sizeof header + (is_64_bit_ ? 36 : 20);
    directories_ = read_records<pe::DataDirectory>(
        slice(bytes, count_offset + sizeof(std::uint32_t),
              record_at<std::uint32_t>(bytes, count_offset) * sizeof(pe::DataDirectory)));
  }

  /// The certificate, COFF symbol and string tables are in the file but in no section.
  void include_unmapped_tables(const pe::FileHeader& header) {
    const auto certificates = get_directory_entry(pe::Directory::certificates);
    extend_image(certificates.address, certificates.size);
    const std::uint64_t strings_offset =
        header.symbol_table_offset + header.symbol_count * pe::symbol_size;
    if (header.symbol_table_offset != 0 &&
        strings_offset + sizeof(std::uint32_t) <= bytes_.size()) {
      // The string table starts with its size, which counts that field.
      extend_image(strings_offset,
                   std::max<std::uint64_t>(record_at<std::uint32_t>(bytes_, strings_offset),
                                           sizeof(std::uint32_t)));
    }
  }

  void read_sections(std::uint64_t offset, unsigned count) {
    const auto table = slice(bytes_, offset, count * sizeof(pe::SectionHeader));
    extend_image(offset, table.size());
    for (const auto& section : read_records<pe::SectionHeader>(table)) {
      const auto contents = slice(bytes_, section.file_offset, section.file_size);
      extend_image(section.file_offset, section.file_size);
      sections_[section.virtual_address] = contents;
      if ((section.characteristics & pe::section_executable) != 0) {
        binary_.code.push_back(
            {section.file_offset, std::min(section.file_size, section.virtual_size)});
      }
    }
    has_no_code_ = !binary_.code.empty() &&
                   std::ranges::all_of(binary_.code, [](Extent code) { return code.size == 0; });
  }

  /// From an address to the end of its section.
  std::string_view from_address(std::uint64_t address) const {
    const auto section = sections_.lower_bound(address);
    if (section == sections_.end() || address - section->first >= section->second.size()) {
      throw Error("it is malformed: address {:#x} is in no section", address);
    }
    return section->second.substr(address - section->first);
  }

  pe::DataDirectory get_directory_entry(pe::Directory directory) const {
    const std::size_t index = std::to_underlying(directory);
    return index < directories_.size() ? directories_[index] : pe::DataDirectory{};
  }

  /// Empty if there is none.
  std::string_view get_directory(pe::Directory directory) const {
    const auto address = get_directory_entry(directory).address;
    return address == 0 ? "" : from_address(address);
  }

  template <typename Descriptor, typename Visit>
  void for_each_library(pe::Directory directory, Visit visit) {
    const auto table = get_directory(directory);
    for (std::uint64_t at = 0; !table.empty(); at += sizeof(Descriptor)) {
      const auto entry = record_at<Descriptor>(table, at);
      if (entry.name_address == 0) {
        break;
      }
      visit(entry, names_.at(from_address(entry.name_address)));
    }
  }

  void read_imports() {
    for_each_library<pe::ImportDescriptor>(
        pe::Directory::imports, [&](const auto& entry, const std::string& library) {
          binary_.needed.push_back(library);
          read_import_names(entry.lookup_table_address != 0 ? entry.lookup_table_address
                                                            : entry.address_table_address,
                            library, false);
        });
    for_each_library<pe::DelayImportDescriptor>(
        pe::Directory::delay_imports, [&](const auto& entry, const std::string& library) {
          read_import_names(entry.lookup_table_address, library, true);
        });
  }

  void read_import_names(std::uint32_t address, const std::string& library, bool delayed) {
    const auto table = from_address(address);
    const unsigned width = is_64_bit_ ? 8 : 4;
    for (std::uint64_t at = 0;; at += width) {
      const std::uint64_t entry =
          is_64_bit_ ? record_at<std::uint64_t>(table, at) : record_at<std::uint32_t>(table, at);
      if (entry == 0) {
        break;
      }
      constexpr std::uint64_t hint_size = 2;
      const bool by_ordinal = (entry >> (width * 8 - 1)) != 0;
      binary_.imports.push_back({.name = by_ordinal ? std::format("#{}", entry & 0xffff)
                                                    : names_.at(from_address(entry), hint_size),
                                 .library = names_.copy(library),
                                 .weak = delayed});
    }
  }

  std::uint32_t element(std::uint32_t table_address, std::uint64_t index) const {
    return record_at<std::uint32_t>(from_address(table_address), index * 4);
  }

  void read_exports() {
    if (get_directory(pe::Directory::exports).empty()) {
      return;
    }
    const auto table = record_at<pe::ExportDirectory>(get_directory(pe::Directory::exports));
    binary_.soname = table.name_address == 0 ? "" : names_.at(from_address(table.name_address));
    for (std::uint32_t i = 0; i < table.name_count; ++i) {
      binary_.exports.push_back({names_.at(from_address(element(table.name_table_address, i)))});
    }
    constexpr std::uint32_t ordinal_count = 0x10000;
    for (std::uint32_t i = 0; i < std::min(table.address_count, ordinal_count); ++i) {
      if (element(table.address_table_address, i) != 0) {
        binary_.exports.push_back({std::format("#{}", table.ordinal_base + i)});
      }
    }
  }

  std::string_view bytes_;
  Names names_{bytes_.size()};
  Binary binary_{.system = System::windows};
  bool is_64_bit_ = false;
  bool has_no_code_ = false;
  std::vector<pe::DataDirectory> directories_;
  std::map<std::uint64_t, std::string_view, std::greater<>> sections_;
};

}  // namespace

Binary read_pe(std::string_view bytes) { return PeReader(bytes).read(); }

}  // namespace ship
