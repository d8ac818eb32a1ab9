#include "game/resource_types.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

#include "base/files.hpp"

namespace ship {
namespace {

/// Bytes beyond the end read as zero, so a file of another format has no resources.
std::size_t read_coff_field(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::size_t value = 0;
  for (std::size_t index = 0; index < size && offset + index < bytes.size(); ++index) {
    value |= std::size_t{static_cast<unsigned char>(bytes[offset + index])} << (8 * index);
  }
  return value;
}

void add_object_resource_types(std::string_view object, ResourceTypes& types) {
  constexpr std::size_t file_header_size = 20;
  constexpr std::size_t section_header_size = 40;
  constexpr std::size_t directory_header_size = 16;
  constexpr std::size_t directory_entry_size = 8;
  const std::size_t sections_end =
      file_header_size + (section_header_size * read_coff_field(object, 2, 2));
  for (std::size_t section = file_header_size; section < std::min(sections_end, object.size());
       section += section_header_size) {
    // Microsoft's tools put the directory in .rsrc$01, and the data in .rsrc$02.
    const std::string_view name = object.substr(section, 8);
    if (name != std::string_view(".rsrc\0\0\0", 8) && name != ".rsrc$01") {
      continue;
    }
    const std::size_t root = read_coff_field(object, section + 20, 4);
    const std::size_t entry_count =
        read_coff_field(object, root + 12, 2) + read_coff_field(object, root + 14, 2);
    for (std::size_t index = 0; index < entry_count; ++index) {
      const std::size_t type =
          read_coff_field(object, root + directory_header_size + (index * directory_entry_size), 4);
      if (type <= UINT8_MAX) {
        types.insert(static_cast<ResourceType>(type));
      }
    }
  }
}

void add_archive_resource_types(std::string_view members, ResourceTypes& types) {
  constexpr std::size_t member_header_size = 60;
  while (members.size() > member_header_size) {
    std::size_t size = 0;
    std::from_chars(&members[48], &members[58], size);
    add_object_resource_types(members.substr(member_header_size, size), types);
    members.remove_prefix(std::min(members.size(), member_header_size + size + (size % 2)));
  }
}

Strings expand_response_files(const Strings& command) {
  Strings arguments;
  for (const auto& argument : command) {
    if (!argument.starts_with('@') || !fs::is_regular_file(argument.substr(1))) {
      arguments.push_back(argument);
      continue;
    }
    std::istringstream text(read_file(argument.substr(1)));
    for (std::string word;
         text >> std::ws && text >> std::quoted(word, text.peek() == '\'' ? '\'' : '"');) {
      arguments.push_back(word);
    }
  }
  return arguments;
}

}  // namespace

ResourceTypes find_linked_resource_types(const Strings& link_command) {
  constexpr std::string_view archive_magic = "!<arch>\n";
  ResourceTypes types;
  bool is_whole_archive = false;
  for (const auto& argument : expand_response_files(link_command)) {
    for (const auto& word :
         argument.starts_with("-Wl,") ? split(argument, ",") : Strings{argument}) {
      std::error_code error;  // An option may be too long for a file name.
      if (word.ends_with("-whole-archive")) {
        is_whole_archive = !word.ends_with("-no-whole-archive");
      } else if (fs::is_regular_file(word, error)) {
        const MappedFile file(word);
        if (!file.bytes().starts_with(archive_magic)) {
          add_object_resource_types(file.bytes(), types);
        } else if (is_whole_archive) {
          add_archive_resource_types(file.bytes().substr(archive_magic.size()), types);
        }
      }
    }
  }
  return types;
}

}  // namespace ship
