#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/target.hpp"
#include "base/text.hpp"

namespace ship {

struct Import {
  std::string name;     ///< "#12" for a DLL's ordinal.
  std::string library;  ///< In ELF, known only for a symbol that has a version.
  std::string version;  ///< "GLIBC_2.17"; empty if it has none.
  bool weak = false;    ///< The file loads without it: weak in ELF, delay-loaded in PE.
};

/// A DLL's exports have only a name, and each is listed by its ordinal ("#12") as well.
struct Export {
  std::string name;
  std::string version;
  bool is_default_version = true;  ///< `name@@version`, which a new link chooses.
  bool is_function = false;
  bool is_tls = false;
  bool weak = false;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

/// A symbol version that the loader insists on, whether or not an import uses it.
struct NeededVersion {
  std::string library;
  std::string version;
};

/// A byte range in a binary's file.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// What the loader sees in an ELF or PE file.
struct Binary {
  System system = System::gnu_linux;
  std::optional<Target> target;  ///< Absent for any other processor.
  bool is_library = false;
  bool is_program = false;  ///< An object file or a file of debug symbols is neither.
  std::string soname;
  Strings needed;
  std::vector<Import> imports;
  std::vector<Export> exports;
  std::vector<Extent> code;
  /// The end offset of all that the headers describe. Any later bytes were appended to the file.
  std::uint64_t image_size = 0;

  // ELF only.
  std::string interpreter;
  std::string runpath;                ///< DT_RUNPATH, or else DT_RPATH.
  bool runpath_is_inherited = false;  ///< It is DT_RPATH, which serves the libraries' needs too.
  std::vector<NeededVersion> needed_versions;
  bool executable_stack = false;
  int x86_level = 1;  ///< The x86-64-vN level that its notes say it needs.

  // PE only.
  bool aslr = false;
  bool dep = false;
  std::string windows_version;  ///< The oldest Windows that will load it: "6.1" is Windows 7.
};

/// True for the start of an ELF or PE file.
bool is_binary(std::string_view bytes);
/// The error is the reason why the file is truncated or malformed.
std::expected<Binary, std::string> parse_binary(std::string_view bytes);
/// Throws what parse_binary() returns as an error.
Binary read_binary(std::string_view bytes);

}  // namespace ship
