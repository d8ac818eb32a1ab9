#include "game/external_inputs.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "base/process.hpp"
#include "fetch/tools.hpp"
#include "sources/source_tree.hpp"

namespace ship {
namespace {

struct TracedCommand {
  std::string name;
  Strings arguments;  ///< With lists expanded.
  fs::path directory;
};

/// The commands that can read a file or start a program.
bool can_read_inputs(const std::string& command) {
  static const std::set<std::string> names{
      std::from_range,
      split("add_custom_command add_custom_target add_executable add_subdirectory configure_file "
            "cpmaddpackage elseif exec_program execute_process externalproject_add "
            "fetchcontent_declare "
            "fetchcontent_populate file if include install",
            " ")};
  return names.contains(command);
}

std::string_view find_json_string(std::string_view line, std::string_view opening) {
  const auto start = line.rfind(opening);
  line.remove_prefix(start == std::string_view::npos ? line.size() : start + opening.size());
  return line.substr(0, line.find('"'));
}

class InputInspector {
 public:
  explicit InputInspector(const GameBuild& game)
      : game_(game),
        project_directories_{game.get_tree_directory(), game.source(), game.binary_dir},
        hashed_directories_(project_directories_) {
    hashed_directories_.append_range(
        std::vector<fs::path>{cache_folder(), share_folder(), game_prefix, "/dev/null"});
    for (const auto& line : split(read_file(game.binary_dir / "CMakeCache.txt"), "\n")) {
      if (line.starts_with("CMAKE_ROOT:") || line.starts_with("CMAKE_COMMAND:")) {
        hashed_directories_.emplace_back(line.substr(line.find('=') + 1));
      }
    }
  }

  ExternalInputs inspect() && {
    const std::vector<TracedCommand> commands = read_project_commands();
    for (const TracedCommand& command : commands) {
      if (command.name == "add_executable") {
        own_programs_.insert(command.arguments.at(0));
      }
    }
    for (const TracedCommand& command : commands) {
      inspect_command(command);
    }
    inspect_build_graph();
    inspect_configured_paths();
    return std::move(inputs_);
  }

 private:
  // Most of the trace is CMake's own modules, so only the lines that matter are parsed.
  std::vector<TracedCommand> read_project_commands() {
    std::vector<TracedCommand> commands;
    std::map<std::string, fs::path, std::less<>> files;
    std::ifstream trace(get_trace_file(game_));
    for (std::string line; std::getline(trace, line);) {
      const std::string_view escaped_file = find_json_string(line, R"("file":")");
      auto file = files.find(escaped_file);
      if (file == files.end()) {
        const auto text =
            nlohmann::json::parse(std::format("\"{}\"", escaped_file), nullptr, false);
        file = files
                   .emplace(escaped_file,
                            text.is_string() ? text.get<std::string>() : std::string(escaped_file))
                   .first;
        inspect_path(file->second, game_.binary_dir);
      }
      const std::string name = lower_case(find_json_string(line, R"("cmd":")"));
      if (!can_read_inputs(name) || !is_within_any(file->second, project_directories_)) {
        continue;
      }
      const auto record = nlohmann::json::parse(line, nullptr, false);
      if (record.is_discarded()) {
        inputs_.descriptions.insert(std::format("an argument of {}() is not UTF-8", name));
      } else if (Strings arguments = split(join(record.at("args").get<Strings>(), ";"), ";");
                 !arguments.empty()) {
        commands.push_back({name, std::move(arguments), file->second.parent_path()});
      }
    }
    return commands;
  }

  static bool is_within_any(const fs::path& path, const std::vector<fs::path>& directories) {
    return std::ranges::any_of(
        directories, [&](const fs::path& directory) { return is_within(path, directory); });
  }

  void inspect_path(const std::string& text, const fs::path& base, bool is_read = true) {
    if (!text.starts_with('/') && !text.contains("..")) {
      return;
    }
    const fs::path path = (base / text / "").lexically_normal().parent_path();
    if (is_within_any(path, hashed_directories_)) {
      return;
    }
    inputs_.descriptions.insert("it reads " + path.string());
    std::error_code unreadable;
    if (is_read && is_within(path, game_.get_tree_container()) &&
        !is_within(project_directories_.front(), path) && fs::exists(path, unreadable)) {
      inputs_.neighboring_paths.insert(path.lexically_relative(game_.get_project_directory()));
    }
  }

  void inspect_command(const TracedCommand& command) {
    const Strings& arguments = command.arguments;
    if (command.name.starts_with("exec") ||
        (command.name == "install" && (arguments[0] == "CODE" || arguments[0] == "SCRIPT"))) {
      inputs_.descriptions.insert(std::format("it runs {}({} ...)", command.name, arguments[0]));
    }
    const bool is_condition = command.name.ends_with("if");
    const bool is_replaced = command.name.starts_with("fetchcontent") &&
                             std::ranges::contains(game_.settings.fetch_content | std::views::keys,
                                                   lower_case(arguments[0]), lower_case);
    if (is_replaced ||
        (command.name == "file" &&
         (arguments[0] == "CONFIGURE" || arguments[0] == "WRITE" || arguments[0] == "APPEND"))) {
      return;
    }
    if (command.name.starts_with("fetchcontent") || command.name == "externalproject_add" ||
        command.name == "cpmaddpackage" || (command.name == "file" && arguments[0] == "DOWNLOAD")) {
      inputs_.descriptions.insert(
          std::format("it downloads with {}({} ...)", command.name, arguments[0]));
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      const std::string& argument = arguments[index];
      const std::string previous = index == 0 ? "" : arguments[index - 1];
      if (is_condition && previous != "EXISTS" && !previous.starts_with("IS_")) {
        continue;
      }
      // The first word of add_custom_target's command needs no COMMAND before it.
      const bool is_program =
          previous == "COMMAND" ||
          (command.name == "add_custom_target" && (index == 1 || previous == "ALL") &&
           argument.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") != std::string::npos);
      if (is_program && !is_transparent_program(std::span(arguments).subspan(index), command)) {
        inputs_.descriptions.insert("it runs " + argument);
      }
      const auto value_start = argument.starts_with('-') ? argument.find('=') + 1 : 0;
      inspect_path(
          argument.substr(value_start), command.directory,
          !is_condition && previous != "DESTINATION" && command.name != "add_custom_target");
    }
  }

  /// True if the sources or the lock define the program, and its arguments name what it reads.
  bool is_transparent_program(std::span<const std::string> words,
                              const TracedCommand& command) const {
    if (fs::path(words[0]).filename() != "cmake") {
      return own_programs_.contains(words[0]) || words[0].starts_with("$<TARGET_FILE:") ||
             is_within(words[0], cache_folder());
    }
    const auto mode =
        std::ranges::find_if(words, [](const auto& word) { return word == "-E" || word == "-P"; });
    if (words.end() - mode < 2) {
      return false;
    }
    if (*mode == "-E") {
      return !std::ranges::contains(Strings{"chdir", "env", "time"}, mode[1]);
    }
    const fs::path script = command.directory / mode[1];
    const std::string text = fs::is_regular_file(script) ? lower_case(read_file(script)) : "..";
    return std::ranges::none_of(Strings{"..", "exec", "download", "include("},
                                [&](const std::string& word) { return text.contains(word); });
  }

  void inspect_build_graph() {
    const auto query_ninja = [&](const char* tool, const Strings& more) {
      Command command{{get_tool_path("ninja"), "-t", tool}, game_.binary_dir};
      command.arguments.append_range(more);
      return split(output_of(command), "\n");
    };
    std::set<std::string> paths(std::from_range, query_ninja("targets", {"rule"}));
    for (const auto& line : query_ninja("deps", {})) {
      if (line.starts_with(' ')) {
        paths.emplace(trim(line));
      }
    }
    for (const auto& path : paths) {
      inspect_path(path, game_.binary_dir);
    }
  }

  void inspect_configured_paths() {
    Strings paths = game_.project.license_files;
    paths.append_range(game_.settings.files | std::views::keys);
    paths.append_range(Strings{game_.project.icon, game_.project.readme});
    for (const auto& path : paths) {
      inspect_path(game_.resolve(path), "/");
    }
    for (const auto& path : game_.settings.aliases | std::views::values) {
      inspect_path(path, game_.source());
    }
  }

  const GameBuild& game_;
  std::vector<fs::path> project_directories_;
  std::vector<fs::path> hashed_directories_;
  std::set<std::string> own_programs_;
  ExternalInputs inputs_;
};

}  // namespace

ExternalInputs find_external_inputs(const GameBuild& game) {
  return InputInspector(game).inspect();
}

}  // namespace ship
