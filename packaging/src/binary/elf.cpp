#include <elf.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "binary/formats.hpp"

namespace ship {
namespace {

struct Elf32Layout {
  using Address = Elf32_Addr;
  using Header = Elf32_Ehdr;
  using Segment = Elf32_Phdr;
  using Section = Elf32_Shdr;
  using DynamicEntry = Elf32_Dyn;
  using Symbol = Elf32_Sym;
  static constexpr unsigned machine = EM_386;
  static constexpr std::string_view target_name = "linux-x86";
};

struct Elf64Layout {
  using Address = Elf64_Addr;
  using Header = Elf64_Ehdr;
  using Segment = Elf64_Phdr;
  using Section = Elf64_Shdr;
  using DynamicEntry = Elf64_Dyn;
  using Symbol = Elf64_Sym;
  static constexpr unsigned machine = EM_X86_64;
  static constexpr std::string_view target_name = "linux-x64";
};

constexpr unsigned version_index_mask = 0x7fff;
constexpr unsigned version_hidden_flag = 0x8000;

/// The version records and a symbol's st_info are the same in both ELF classes.
template <typename Layout>
class ElfReader {
 public:
  explicit ElfReader(std::string_view bytes)
      : bytes_(bytes), header_(record_at<typename Layout::Header>(bytes)) {}

  Binary read() && {
    if (header_.e_machine == Layout::machine) {
      binary_.target = target_named(Layout::target_name);
    }
    binary_.image_size = sizeof header_;
    read_segments();
    read_section_headers();
    bool has_no_code = false;
    for (const Section& section : sections_) {
      has_no_code |= section.sh_type == SHT_NOBITS && is_code(section);
      read_section(section);
    }
    if (has_no_code || (header_.e_type != ET_EXEC && header_.e_type != ET_DYN)) {
      return {.target = binary_.target, .image_size = binary_.image_size};
    }
    if (is_dynamic_ && symbols_ == nullptr) {
      throw Error("it has no section table, so its symbols cannot be read");
    }
    if (symbols_ != nullptr) {
      read_symbols();
    }
    // Some libraries, such as libc, can also be run; their soname tells them from programs.
    binary_.is_program = header_.e_type == ET_EXEC || is_pie_ ||
                         (!binary_.interpreter.empty() && binary_.soname.empty());
    binary_.is_library = !binary_.is_program;
    return std::move(binary_);
  }

 private:
  using Section = typename Layout::Section;

  static bool is_code(const Section& section) { return (section.sh_flags & SHF_EXECINSTR) != 0; }

  /// Checks the range, and extends image_size to cover it.
  std::string_view claim_range(std::uint64_t offset, std::uint64_t size) {
    if (size == 0) {
      return {};
    }
    const auto contents = slice(bytes_, offset, size);
    binary_.image_size = std::max(binary_.image_size, offset + size);
    return contents;
  }

  template <typename Record>
  std::vector<Record> read_header_table(std::uint64_t offset, std::uint64_t count,
                                        std::uint64_t entry_size) {
    if (count != 0 && (entry_size != sizeof(Record) || count > bytes_.size())) {
      throw Error(
          "it is malformed: the header table at offset {} has {} entries of size {}; expected size "
          "{}",
          offset, count, entry_size, sizeof(Record));
    }
    return read_records<Record>(claim_range(offset, count * sizeof(Record)));
  }

  void read_section_headers() {
    if (header_.e_shoff != 0) {
      // A count that does not fit in e_shnum is stored in the first section header.
      const std::uint64_t count = header_.e_shnum != 0
                                      ? header_.e_shnum
                                      : record_at<Section>(bytes_, header_.e_shoff).sh_size;
      sections_ = read_header_table<Section>(header_.e_shoff, count, header_.e_shentsize);
    }
  }

  std::string_view get_contents(const Section& section) const {
    return slice(bytes_, section.sh_offset, section.sh_size);
  }

  std::string_view get_linked_strings(const Section& section) const {
    if (section.sh_link >= sections_.size() || sections_[section.sh_link].sh_type != SHT_STRTAB) {
      throw Error("it is malformed: sh_link {} is not the index of a string table",
                  section.sh_link);
    }
    return get_contents(sections_[section.sh_link]);
  }

  void read_segments() {
    binary_.executable_stack = true;  // What the loader assumes if it is not told.
    for (const auto& segment : read_header_table<typename Layout::Segment>(
             header_.e_phoff, header_.e_phnum, header_.e_phentsize)) {
      const auto contents = claim_range(segment.p_offset, segment.p_filesz);
      if (segment.p_type == PT_GNU_STACK) {
        binary_.executable_stack = (segment.p_flags & PF_X) != 0;
      } else if (segment.p_type == PT_INTERP) {
        binary_.interpreter = contents.substr(0, contents.find('\0'));
      } else if (segment.p_type == PT_DYNAMIC) {
        is_dynamic_ = true;
      } else if (segment.p_type == PT_GNU_PROPERTY && !contents.empty()) {
        read_properties(contents);
      }
    }
  }

  void read_properties(std::string_view note) {
    constexpr std::uint64_t note_header_size = 16;
    for (std::uint64_t at = note_header_size; at + 12 <= note.size();) {
      const auto [type, size, value] = record_at<std::array<std::uint32_t, 3>>(note, at);
      if (type == GNU_PROPERTY_X86_ISA_1_NEEDED) {
        binary_.x86_level = std::max(1, static_cast<int>(std::bit_width(value)));
      }
      constexpr std::uint64_t alignment = sizeof(typename Layout::Address);
      at += 8 + (size + alignment - 1) / alignment * alignment;
    }
  }

  void read_section(const Section& section) {
    if (section.sh_type == SHT_NULL || section.sh_type == SHT_NOBITS) {
      return;
    }
    const auto contents = claim_range(section.sh_offset, section.sh_size);
    if (section.sh_type == SHT_PROGBITS && is_code(section) && !contents.empty()) {
      binary_.code.push_back({section.sh_offset, contents.size()});
    } else if (section.sh_type == SHT_DYNAMIC) {
      read_dynamic(section);
    } else if (section.sh_type == SHT_DYNSYM) {
      symbols_ = &section;
    } else if (section.sh_type == SHT_GNU_versym) {
      symbol_versions_ = contents;
    } else if (section.sh_type == SHT_GNU_verneed) {
      read_needed_versions(section);
    } else if (section.sh_type == SHT_GNU_verdef) {
      read_defined_versions(section);
    }
  }

  void read_dynamic(const Section& section) {
    const auto strings = get_linked_strings(section);
    std::optional<std::string> runpath;
    std::string rpath;
    const auto table = get_contents(section);
    using Entry = typename Layout::DynamicEntry;
    for (std::uint64_t at = 0; at < table.size(); at += sizeof(Entry)) {
      const auto entry = record_at<Entry>(table, at);
      const auto tag = entry.d_tag;
      if (tag == DT_NULL) {
        break;
      }
      if (tag == DT_NEEDED) {
        binary_.needed.push_back(names_.at(strings, entry.d_un.d_val));
      } else if (tag == DT_SONAME) {
        binary_.soname = names_.at(strings, entry.d_un.d_val);
      } else if (tag == DT_RUNPATH) {
        runpath = names_.at(strings, entry.d_un.d_val);
      } else if (tag == DT_RPATH) {
        rpath = names_.at(strings, entry.d_un.d_val);
      } else if (tag == DT_FLAGS_1) {
        is_pie_ = (entry.d_un.d_val & DF_1_PIE) != 0;
      }
    }
    binary_.runpath = runpath.value_or(rpath);
    binary_.runpath_is_inherited = !runpath && !rpath.empty();
  }

  // Version tables are chains, which the loader follows to a zero link. Their counts are not
  // trusted.
  template <typename Record, typename Visit>
  void follow_chain(const Section& section, std::uint64_t at, Visit visit_and_link) const {
    const auto table = get_contents(section);
    while (const std::uint32_t link = visit_and_link(record_at<Record>(table, at), at)) {
      at += link;
    }
  }

  void read_needed_versions(const Section& section) {
    const auto strings = get_linked_strings(section);
    follow_chain<Elf64_Verneed>(section, 0, [&](const auto& library, std::uint64_t at) {
      follow_chain<Elf64_Vernaux>(section, at + library.vn_aux, [&](const auto& need, auto) {
        const NeededVersion version{names_.at(strings, library.vn_file),
                                    names_.at(strings, need.vna_name)};
        versions_[need.vna_other & version_index_mask] = version;
        if ((need.vna_flags & VER_FLG_WEAK) == 0) {
          binary_.needed_versions.push_back(version);
        }
        return need.vna_next;
      });
      return library.vn_next;
    });
  }

  void read_defined_versions(const Section& section) {
    const auto strings = get_linked_strings(section);
    follow_chain<Elf64_Verdef>(section, 0, [&](const auto& definition, std::uint64_t at) {
      const auto name =
          record_at<Elf64_Verdaux>(bytes_, section.sh_offset + at + definition.vd_aux);
      if ((definition.vd_flags & VER_FLG_BASE) == 0) {
        versions_[definition.vd_ndx].version = names_.at(strings, name.vda_name);
      }
      return definition.vd_next;
    });
  }

  void read_symbols() {
    const auto strings = get_linked_strings(*symbols_);
    const auto symbols = read_records<typename Layout::Symbol>(get_contents(*symbols_));
    const auto version_indices = read_records<Elf64_Versym>(symbol_versions_);
    for (std::size_t i = 1; i < symbols.size(); ++i) {
      const auto& symbol = symbols[i];
      const unsigned index = i < version_indices.size() ? version_indices[i] : 0U;
      const NeededVersion& version = versions_[index & version_index_mask];
      std::string name = names_.at(strings, symbol.st_name);
      const bool weak = ELF64_ST_BIND(symbol.st_info) == STB_WEAK;
      if (ELF64_ST_BIND(symbol.st_info) == STB_LOCAL || name == version.version) {
        continue;
      }
      // A variable that a program copies from a library is defined here, with the library's
      // version.
      if (symbol.st_shndx == SHN_UNDEF || !version.library.empty()) {
        binary_.imports.push_back(
            {std::move(name), names_.copy(version.library), names_.copy(version.version), weak});
        continue;
      }
      const auto type = ELF64_ST_TYPE(symbol.st_info);
      binary_.exports.push_back({.name = std::move(name),
                                 .version = names_.copy(version.version),
                                 .is_default_version = (index & version_hidden_flag) == 0,
                                 .is_function = type == STT_FUNC || type == STT_GNU_IFUNC,
                                 .is_tls = type == STT_TLS,
                                 .weak = weak,
                                 .address = symbol.st_value,
                                 .size = symbol.st_size});
    }
  }

  std::string_view bytes_;
  typename Layout::Header header_;
  std::vector<Section> sections_;
  Names names_{bytes_.size()};
  Binary binary_;
  bool is_dynamic_ = false;
  bool is_pie_ = false;
  const Section* symbols_ = nullptr;
  std::string_view symbol_versions_;
  std::map<unsigned, NeededVersion> versions_;
};

}  // namespace

Binary read_elf(std::string_view bytes) {
  const auto identity = slice(bytes, 0, EI_NIDENT);
  if (identity[EI_DATA] == ELFDATA2MSB) {
    return {.is_library = true, .image_size = bytes.size()};  // No target of ours is big-endian.
  }
  return identity[EI_CLASS] == ELFCLASS64 ? ElfReader<Elf64Layout>(bytes).read()
                                          : ElfReader<Elf32Layout>(bytes).read();
}

}  // namespace ship
