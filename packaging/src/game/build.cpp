#include "game/build.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "fetch/tools.hpp"
#include "game/build_environment.hpp"
#include "game/external_inputs.hpp"
#include "game/legacy_cmake.hpp"
#include "game/resources.hpp"
#include "sources/source_copy.hpp"

namespace ship {
namespace {

/// How CMake and CPack call back into Ship, as a CMake list.
std::string hook_command(const GameBuild& game) {
  return join(
      {"env", "SHIP_CACHE=" + cache_folder().string(), this_program(), "hook", "--project",
       game.project.folder, "--variant", game.variant.name(), "--binary-dir", game.binary_dir},
      ";");
}

/// Files below the build folder, by name.
using GeneratedFiles = Table;

// Named by its contents, so that under a preset a change to it changes the commands that use it.
std::string add_response_file(GeneratedFiles& files, const Strings& options) {
  std::string text;
  for (const auto& option : options) {
    text += '"' + replace_all(replace_all(option, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
  }
  std::string name = std::format("ship/options-{}.rsp", sha256(text).substr(0, 12));
  files[name] = text;
  return name;
}

// A file of the source gets a copy under the other name; anything else is a header to include.
void add_aliases(const GameBuild& game, GeneratedFiles& files) {
  for (const auto& [alias, real] : game.settings.aliases) {
    if (alias.starts_with('/') || ("/" + alias).contains("/../")) {
      throw Error("ship.toml: the alias \"{}\" leaves its folder; use a patch instead", alias);
    }
    files["ship/aliases/" + alias] = fs::is_regular_file(game.source() / real)
                                         ? read_file(game.source() / real)
                                         : std::format("#include <{}>\n", real);
  }
}

std::string settings_text(const Table& variables) {
  std::string text;
  for (const auto& [name, value] : variables) {
    text += std::format("set({} {} CACHE STRING \"\" FORCE)\n", cmake_quoted(name),
                        cmake_quoted(value));
  }
  return text;
}

GeneratedFiles generated_files(const GameBuild& game) {
  const Settings& settings = game.settings;
  GeneratedFiles files;
  add_aliases(game, files);

  Strings cxx_flags = settings.flags;
  Strings c_flags = settings.flags;
  if (!settings.standard.empty()) {
    (settings.standard.contains("++") ? cxx_flags : c_flags).push_back("-std=" + settings.standard);
  }
  Strings libraries = settings.libraries;
  for (auto& library : libraries) {
    library.insert(0, library.starts_with('-') ? "" : "-l");
  }
  Strings inputs{this_program(), game.icon(), game.project.folder / "ship.toml",
                 game.project.folder / "ship.lock"};
  std::erase_if(inputs, [](const std::string& file) { return !fs::exists(file); });

  Table variables = game.stack.toolchain.cmake_variables(game.stack.prefix.path());
  variables.insert({
      {"SHIP_EMBEDDED", game.variant.embedded ? "ON" : "OFF"},
      {"SHIP_HOOK", hook_command(game)},
      {"SHIP_INPUTS", join(inputs, ";")},
      {"SHIP_C_FLAGS", game.binary_dir / add_response_file(files, c_flags)},
      {"SHIP_CXX_FLAGS", game.binary_dir / add_response_file(files, cxx_flags)},
      {"SHIP_LIBRARIES", add_response_file(files, libraries)},
      {"SHIP_WORK_TREE", game.get_tree_directory()},
      {"SHIP_TREE_CONTAINER", game.has_source_copy() ? game.get_tree_container() : ""},
      {"SHIP_SUBSYSTEM", settings.subsystem},
      {"SHIP_ALIASES", settings.aliases.empty() ? "" : game.own_folder() / "aliases"},
      {"CMAKE_PROJECT_INCLUDE", share_folder() / "cmake/Game.cmake"},
      {"Ship_DIR", share_folder() / "cmake"},
      {"CMAKE_INSTALL_PREFIX", std::string(game_prefix)},
  });
  for (auto [content, entry] : std::vector<std::pair<std::string, std::string>>(
           settings.fetch_content.begin(), settings.fetch_content.end())) {
    std::ranges::transform(content, content.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    variables["FETCHCONTENT_SOURCE_DIR_" + content] = game.resolve(entry + ":.").parent_path();
  }
  variables.insert(settings.cmake.begin(), settings.cmake.end());
  variables.insert({{"CMAKE_BUILD_TYPE", "Release"},
                    {"CMAKE_INSTALL_LIBDIR", "lib"},
                    {"CMAKE_INSTALL_RPATH", game.variant.embedded ? "" : "$ORIGIN/lib"},
                    {"CMAKE_POLICY_VERSION_MINIMUM", "3.5"},
                    {"BUILD_TESTING", "OFF"}});
  if (game.has_source_copy()) {
    variables["CMAKE_SUPPRESS_REGENERATION"] = "ON";
    for (const char* launcher : {"CMAKE_C_COMPILER_LAUNCHER", "CMAKE_CXX_COMPILER_LAUNCHER"}) {
      variables.emplace(launcher, environment_value(launcher).value_or(get_tool_path("ccache")));
    }
  }
  files[settings_file("")] = settings_text(variables);
  return files;
}

void copy_game_sources(const GameBuild& game, const SourceTree& sources, std::int64_t epoch) {
  const fs::path copy_root = get_copy_root(sources, game.get_tree_container());
  for (const fs::path& directory :
       {game.binary_dir, game.get_tree_container(), game.binary_dir.parent_path() / "locked"}) {
    remove_tree(directory);
  }
  copy_sources(sources, copy_root, epoch);
  game.set_source_copy(sources, copy_root);
  if (!game.project.source.empty()) {
    fs::create_directories(game.source());
    fs::copy(unpacked_entry(game.project.recipes.at(game.project.source).source).path(),
             game.source(), fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    assign_file_times(game.source(), list_files(game.source()), epoch);
  }
  apply_patches(game.settings.patches, game.source());
  update_legacy_cmake_files(game);
}

}  // namespace

fs::path settings_file(const fs::path& binary_dir) { return binary_dir / "ship/settings.cmake"; }

void write_settings(const fs::path& binary_dir, const Table& variables) {
  write_if_changed(settings_file(binary_dir), settings_text(variables));
}

void write_settings(const GameBuild& game) {
  for (const auto& [name, text] : generated_files(game)) {
    write_if_changed(game.binary_dir / name, text);
  }
}

void build_game(const GameBuild& game, const SourceTree& sources, std::int64_t epoch, int jobs) {
  copy_game_sources(game, sources, epoch);
  const ParentLinks parent_links(sources.root, game.get_tree_directory());
  if (!fs::exists(game.cmake_source() / "CMakeLists.txt")) {
    throw Error("{} has no CMakeLists.txt; if it is in a folder below, set subfolder in ship.toml",
                game.cmake_source().string());
  }
  write_settings(game);
  Environment environment = create_build_environment(game);
  configure_ccache(game, sources, environment);
  const fs::path ninja = get_tool_path("ninja");
  run({{"cmake", "-G", "Ninja", "-Wno-author", "-Wno-deprecated", "-Wno-unused-cli", "-S",
        game.cmake_source(), "-B", game.binary_dir, "--toolchain", game.stack.toolchain.file(),
        "-C", settings_file(game.binary_dir), "-DCMAKE_MAKE_PROGRAM=" + ninja.string(),
        "-DSHIP_REVISION:STRING=" + sources.format_revision(), "--trace-expand",
        "--trace-format=json-v1", "--trace-redirect=" + get_trace_file(game).string()},
       game.binary_dir,
       environment});
  run({{ninja, "-j", std::to_string(jobs)}, game.binary_dir, environment});
}

void finish_configuring(const GameBuild& game, const Identity& from_cmake) {
  const Identity identity = settle_identity(game, from_cmake);
  if (!game.target().is_linux()) {
    compile_resources(game, identity);
  }
  const Table variables{
      {"CPACK_GENERATOR", "External"},
      {"CPACK_EXTERNAL_ENABLE_STAGING", "ON"},
      {"CPACK_PACKAGE_NAME", identity.name},
      {"CPACK_PACKAGE_VERSION", identity.version},
      {"CPACK_PACKAGE_DESCRIPTION", identity.title},
      {"CPACK_PACKAGE_FILE_NAME", identity.stem(game.variant)},
      {"CPACK_TOPLEVEL_TAG", game.variant.name()},
      {"CPACK_INSTALL_SCRIPT", share_folder() / "cmake/CPackBundle.cmake"},
      {"CPACK_EXTERNAL_PACKAGE_SCRIPT", share_folder() / "cmake/CPackArchive.cmake"},
      {"CPACK_SHIP_ARCHIVE", identity.archive(game.variant)},
      {"CPACK_SHIP_HOOK", hook_command(game)},
  };
  std::string text;
  for (const auto& [name, value] : variables) {
    text += std::format("set({} {})\n", name, cmake_quoted(value));
  }
  write_if_changed(game.binary_dir / "CPackConfig.cmake", text);
}

}  // namespace ship
