#include "bundle/launcher.hpp"

#include <format>

#include "base/error.hpp"
#include "base/process.hpp"
#include "game/resources.hpp"

namespace ship {
namespace {

/// At the start of a variable's value, it stands for the archive's folder.
constexpr std::string_view top_marker = "{top}";

void write_script(const Settings& settings, const std::string& program, const fs::path& launcher) {
  Strings setup;
  for (const auto& [name, value] : settings.environment) {
    const bool from_top = value.starts_with(top_marker);
    setup.push_back(std::format("export {}={}{}", name, from_top ? "\"$top\"" : "",
                                shell_quoted(value.substr(from_top ? top_marker.size() : 0))));
  }
  if (!settings.working_folder.empty()) {
    setup.push_back(std::format("cd \"$top\"/{} || exit", shell_quoted(settings.working_folder)));
  }
  write_file(launcher,
             fill_template(read_file(share_folder() / "templates/launcher.sh"),
                           {{"setup", join(setup, "\n")}, {"program", shell_quoted(program)}}));
  fs::permissions(launcher, fs::perms::owner_exec, fs::perm_options::add);
}

std::string wide_literal(const std::string& text) {
  std::string literal = "L\"";
  for (const char c : text) {
    literal += c == '"' || c == '\\' || (c >= 0 && c < ' ')
                   ? std::format("\\{:03o}", static_cast<int>(c))
                   : std::string(1, c);
  }
  return literal + '"';
}

// A program rather than a batch file, so that it has the game's icon and opens no console.
void compile_launcher(const GameBuild& game, const std::string& program, const fs::path& launcher) {
  const fs::path work = game.own_folder() / "launcher";
  std::string variables;
  for (const auto& [name, value] : game.settings.environment) {
    variables += std::format(" {}, {},", wide_literal(name), wide_literal(value));
  }
  write_file(
      work / "launcher.h",
      std::format("#define PROGRAM {}\n#define WORKING_FOLDER {}\n#define VARIABLES{}\n",
                  wide_literal(replace_all(program, "/", "\\")),
                  wide_literal(replace_all(game.settings.working_folder, "/", "\\")), variables));
  copy_into_place(share_folder() / "templates/launcher.c", work / "launcher.c");
  Command compile{
      {game.stack.toolchain.get_program_path("gcc"), "-Os", "-static", "-municode", "-mwindows",
       "-Wl,--dynamicbase,--nxcompat,--no-insert-timestamp", "launcher.c", "-o", launcher},
      work};
  compile.arguments.append_range(create_resource_objects(game, launcher.filename()));
  compile.arguments.emplace_back("-lshlwapi");
  output_of(compile);
}

}  // namespace

std::string add_launcher(const GameBuild& game, const Identity& identity, const fs::path& folder,
                         const std::string& program) {
  const Settings& settings = game.settings;
  if (!program.contains("/") && settings.working_folder.empty() && settings.environment.empty()) {
    return program;
  }
  if (!fs::is_directory(folder / settings.working_folder)) {
    throw Error("ship.toml: the working_folder \"{}\" is not in the archive",
                settings.working_folder);
  }
  std::string name = identity.name + std::string(game.target().program_extension());
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (lower_case(entry.path().filename().string()) == lower_case(name)) {
      name.insert(0, "play-");
      break;
    }
  }
  if (game.target().is_linux()) {
    write_script(settings, program, folder / name);
  } else {
    compile_launcher(game, program, folder / name);
  }
  return name;
}

}  // namespace ship
