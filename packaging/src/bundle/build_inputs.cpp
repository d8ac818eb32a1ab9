#include "bundle/build_inputs.hpp"

#include <algorithm>
#include <map>

#include "base/process.hpp"
#include "binary/binary.hpp"
#include "fetch/tools.hpp"
#include "game/stage.hpp"

namespace ship {
namespace {

Strings run_ninja_tool(const GameBuild& game, const Strings& arguments) {
  Command command{{get_tool_path("ninja"), "-t"}, game.binary_dir};
  command.arguments.append_range(arguments);
  return split(output_of(command), "\n");
}

/// A shared library may be staged under another of its names: libx.so.1 for libx.so.1.2.
std::string get_unversioned_name(const fs::path& file) {
  const std::string name = file.filename();
  return name.substr(0, name.find(".so."));
}

/// Every link output, if none has the name of `program`: an install rule has renamed it.
Strings list_shipped_link_outputs(const GameBuild& game, const fs::path& staging_directory,
                                  const std::string& program) {
  std::set<std::string> staged_names;
  for (const auto& name : binaries_in(staging_directory)) {
    staged_names.insert(get_unversioned_name(name));
  }
  Strings outputs;
  for (const auto& line : run_ninja_tool(game, {"targets", "all"})) {
    if (matches_any(line, {"*: *_EXECUTABLE_LINKER__*", "*: *_SHARED_LIBRARY_LINKER__*",
                           "*: *_MODULE_LIBRARY_LINKER__*"})) {
      outputs.push_back(line.substr(0, line.rfind(": ")));
    }
  }
  if (std::ranges::contains(outputs, get_unversioned_name(program), get_unversioned_name)) {
    std::erase_if(outputs, [&](const std::string& output) {
      return !staged_names.contains(get_unversioned_name(output));
    });
  }
  return outputs;
}

std::string remove_shell_quotes(const std::string& word) {
  return word.starts_with('\'') ? replace_all(word.substr(1, word.size() - 2), R"('\'')", "'")
                                : word;
}

bool holds_no_sources(const fs::path& directory) {
  return directory.filename() == ".git" || directory.string().ends_with("/build/ship") ||
         fs::exists(directory / "CMakeCache.txt");
}

/// For two files of one name. Data may be gigabytes, and a staged binary has been stripped.
bool is_staged_copy(const fs::path& original_file, const fs::path& staged_file) {
  constexpr std::size_t compared_size = 4096;
  const MappedFile original(original_file);
  const MappedFile staged(staged_file);
  if (is_binary(original.bytes())) {
    return is_binary(staged.bytes());
  }
  return !staged.bytes().empty() && original.bytes().size() == staged.bytes().size() &&
         original.bytes().starts_with(staged.bytes().substr(0, compared_size));
}

}  // namespace

std::set<fs::path> list_build_inputs(const GameBuild& game, const fs::path& staging_directory,
                                     const std::string& program) {
  Strings arguments = list_shipped_link_outputs(game, staging_directory, program);
  std::set<std::string> nodes(std::from_range, arguments);
  arguments.insert(arguments.begin(), {"inputs", "--"});
  for (const auto& line : run_ninja_tool(game, arguments)) {
    nodes.insert(remove_shell_quotes(line));
  }

  // Each output's line is followed by what the compiler or the linker read for it, indented.
  std::set<std::string> paths = nodes;
  bool is_shipped = false;
  for (const auto& line : run_ninja_tool(game, {"deps"})) {
    if (!line.starts_with(' ')) {
      is_shipped = nodes.contains(line.substr(0, line.rfind(": #deps")));
    } else if (is_shipped) {
      paths.emplace(trim(line));
    }
  }
  std::set<fs::path> files;
  for (const auto& path : paths) {
    if (fs::path file = (game.binary_dir / path).lexically_normal(); fs::is_regular_file(file)) {
      files.insert(std::move(file));
    }
  }
  return files;
}

std::set<fs::path> find_staged_originals(const fs::path& staging_directory,
                                         const Paths& directories,
                                         const std::set<fs::path>& known_files) {
  std::multimap<std::string, fs::path> staged_files;
  for (const auto& name : list_files(staging_directory)) {
    staged_files.emplace(get_unversioned_name(name), staging_directory / name);
  }
  // A project may hold a prebuilt SDL2.dll that is not the bundled one, or a second copy of the
  // GPL.
  for (const fs::path& file : known_files) {
    staged_files.erase(get_unversioned_name(file));
  }
  std::erase_if(staged_files, [](const auto& entry) {
    return matches_any(lower_case(entry.first), {"licen[cs]e*", "copying*"});
  });

  std::set<fs::path> originals;
  for (const fs::path& directory : directories) {
    std::error_code error;  // A download's directory may have been removed.
    for (auto entry = fs::recursive_directory_iterator(
             directory, fs::directory_options::skip_permission_denied, error);
         entry != fs::recursive_directory_iterator(); ++entry) {
      const fs::path& path = entry->path();
      const auto [first, last] = staged_files.equal_range(get_unversioned_name(path));
      if (entry->is_directory() && holds_no_sources(path)) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() && std::any_of(first, last, [&](const auto& staged) {
                   return is_staged_copy(path, staged.second);
                 })) {
        originals.insert(path);
      }
    }
  }
  return originals;
}

}  // namespace ship
