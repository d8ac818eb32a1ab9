#include "game/resources.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/process.hpp"
#include "game/diagnostics.hpp"
#include "game/icon.hpp"

namespace ship {
namespace {

fs::path get_resource_directory(const GameBuild& game) { return game.own_folder() / "resources"; }

std::string read_resource_template(const char* name) {
  return read_file(share_folder() / "templates" / name);
}

std::string escape_rc_string(const std::string& text) {
  return replace_all(replace_all(text, "\\", "\\\\"), "\"", "\"\"");
}

/// `inputs` are the files that `script` names. Programs link in parallel, hence the own directory.
void compile_resource_script(const GameBuild& game, const std::string& script, const Table& inputs,
                             const fs::path& object_file) {
  fs::create_directories(get_resource_directory(game));
  const ScratchFolder work_directory(get_resource_directory(game));
  write_file(work_directory.path() / "script.rc", script);
  for (const auto& [name, bytes] : inputs) {
    write_file(work_directory.path() / name, bytes);
  }
  output_of({{game.stack.toolchain.get_program_path("windres"), "--preprocessor=cat",
              "--codepage=65001", "script.rc", "script.o"},
             work_directory.path()});
  write_if_changed(object_file, read_file(work_directory.path() / "script.o"));
}

}  // namespace

std::string format_numeric_version(std::string_view version) {
  version.remove_prefix(std::min(version.find_first_of("0123456789"), version.size()));
  Strings numbers = split(version.substr(0, version.find_first_not_of("0123456789.")), ".");
  numbers.resize(4);
  for (auto& number : numbers) {
    number = std::to_string(std::min(std::strtoul(number.c_str(), nullptr, 10), 65535UL));
  }
  return join(numbers, ",");
}

void compile_resources(const GameBuild& game, const Identity& identity) {
  const fs::path directory = get_resource_directory(game);
  compile_resource_script(game, "1 ICON \"icon.ico\"\n",
                          {{"icon.ico", convert_png_to_ico(game.icon())}}, directory / "icon.o");
  const std::string manifest = fill_template(
      read_resource_template("program.manifest"),
      {{"dpi_awareness", game.settings.dpi_aware ? read_resource_template("dpi.manifest") : ""}});
  compile_resource_script(game, "1 24 \"program.manifest\"\n", {{"program.manifest", manifest}},
                          directory / "manifest.o");
  write_if_changed(directory / "version.rc",
                   fill_template(read_resource_template("version.rc"),
                                 {{"numbers", format_numeric_version(identity.version)},
                                  {"name", escape_rc_string(identity.name)},
                                  {"version", escape_rc_string(identity.version)},
                                  {"title", escape_rc_string(identity.title)}}));
}

Strings create_resource_objects(const GameBuild& game, const std::string& file_name,
                                const ResourceTypes& present_types) {
  const fs::path directory = get_resource_directory(game);
  Strings objects;
  if (!present_types.contains(ResourceType::icon)) {
    objects.push_back(directory / "icon.o");
  }
  if (!present_types.contains(ResourceType::manifest)) {
    objects.push_back(directory / "manifest.o");
  } else if (game.settings.dpi_aware) {
    add_note(game, std::format("dpi_aware does not apply to {}, which has a manifest of its own; "
                               "declare DPI awareness there",
                               file_name));
  }
  if (!present_types.contains(ResourceType::version)) {
    objects.push_back(directory / (file_name + "-version.o"));
    compile_resource_script(game,
                            fill_template(read_file(directory / "version.rc"),
                                          {{"file_name", escape_rc_string(file_name)}}),
                            {}, objects.back());
  }
  return objects;
}

int link_with_resources(const GameBuild& game, Strings link_command) {
  const auto output_option = std::ranges::find(link_command, "-o");
  if (link_command.end() - output_option < 2) {
    throw UsageError("the link command has no -o FILE: {}", join(link_command, " "));
  }
  const fs::path program = output_option[1];
  link_command.append_range(
      create_resource_objects(game, program.filename(), find_linked_resource_types(link_command)));
  return Process({link_command}, Process::Output::shared).wait();
}

}  // namespace ship
