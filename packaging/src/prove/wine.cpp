#include "prove/wine.hpp"

#include <format>
#include <fstream>
#include <map>
#include <print>

#include "base/error.hpp"
#include "cache/entry.hpp"
#include "prove/sandbox.hpp"
#include "prove/test_system.hpp"

namespace ship {
namespace {

constexpr std::chrono::minutes boot_limit{10};

// These would offer downloads, write to the desktop's menus, or hold a crashed program open.
constexpr std::string_view unwanted_modules = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe";

fs::path ensure_wine_layer(const Target& target) {
  return ensure_layer(get_layer_name("wine", target));
}

fs::path get_wineserver_path(const Target& target) {
  return ensure_wine_layer(target) / "usr/lib/wine/wineserver";
}

std::multimap<std::uintmax_t, fs::path> index_libraries_by_size(const Target& target) {
  const fs::path directory =
      ensure_wine_layer(target) / get_library_directory(target.bits) / "wine";
  std::multimap<std::uintmax_t, fs::path> libraries;
  for (const auto& name : list_files(directory)) {
    libraries.emplace(fs::file_size(directory / name), directory / name);
  }
  return libraries;
}

// Nearly all of a prefix's 700 MB are copies of Wine's own libraries. With symlinks in their place,
// it is cheap enough to copy for every run.
void link_to_installed_libraries(const Target& target, const fs::path& drive) {
  const auto libraries = index_libraries_by_size(target);
  for (const auto& name : list_files(drive)) {
    const fs::path file = drive / name;
    if (fs::is_symlink(file)) {
      fs::remove(file);  // It leads to the home folder.
      continue;
    }
    const auto [first, last] = libraries.equal_range(fs::file_size(file));
    const auto same = std::find_if(first, last, [&](const auto& library) {
      return MappedFile(library.second).bytes() == MappedFile(file).bytes();
    });
    if (same != last) {
      fs::remove(file);
      fs::create_symlink(same->second, file);
    }
  }
}

void boot(const Game& game, const fs::path& out, const fs::path& work) {
  std::println(stderr, "Creating the Wine prefix for {}", game.target.name);
  // A new name, so that a Wine that outlived an interrupted attempt cannot write into it.
  const ScratchFolder home(work);
  const fs::path prefix = home.path() / "prefix";
  const Layers layers = ensure_test_system(game.target, false);
  Environment environment = get_layer_environment(layers, game.target.bits);
  environment.insert({{"HOME", home.path()},
                      {"USER", "player"},
                      {"LANG", "C.UTF-8"},
                      {"WINEPREFIX", prefix},
                      {"WINEDLLOVERRIDES", std::format("{}=", unwanted_modules)}});
  const Command command{{"/bin/sh", "-c", R"("$0" wineboot --init && "$1" -k; "$1" -w)",
                         get_wine_path(game.target), get_wineserver_path(game.target)},
                        home.path(),
                        environment};
  Process wine(
      game.is_sandboxed() ? sandboxed(command, {game.bubblewrap, layers, {home.path()}}) : command,
      Process::Output::captured);
  const auto status = wine.wait_for(boot_limit);
  if (!game.is_sandboxed()) {
    stop_wine(game.target, prefix);
  }
  if (status != 0 || !fs::exists(prefix / "user.reg") ||
      !fs::exists(prefix / "drive_c/windows/system32/kernel32.dll")) {
    throw Error("Wine could not make its prefix in {}, where it needs 0.8 GB for a moment:\n{}",
                work.string(), trim(wine.errors()));
  }
  link_to_installed_libraries(game.target, prefix / "drive_c");
  for (const char* name : {"drive_c", "dosdevices", "system.reg", "user.reg", "userdef.reg"}) {
    fs::rename(prefix / name, out / name);
  }
  write_file(out / ".update-timestamp", "disable\n");  // An update would write through the links.
}

}  // namespace

fs::path get_wine_path(const Target& target) {
  return ensure_wine_layer(target) / "usr/lib/wine" / (target.bits == 64 ? "wine64" : "wine");
}

Environment make_wine_prefix(const Game& game, const fs::path& prefix,
                             const Environment& variables) {
  const CacheEntry cached("wine", get_layer_name("prefix", game.target),
                          ensure_wine_layer(game.target).string());
  ensure_entry_once(cached,
                    [&](const fs::path& out, const fs::path& work) { boot(game, out, work); });
  fs::copy(cached.path(), prefix, fs::copy_options::recursive | fs::copy_options::copy_symlinks);

  // Through the registry, because Wine does not pass on all of its own environment.
  std::string registry = read_file(prefix / "user.reg") + "\n[Environment]\n";
  for (const auto& [name, value] : variables) {
    registry += std::format("\"{}\"=\"{}\"\n", name, value);
  }
  write_file(prefix / "user.reg", registry);

  // Starting Wine's services would double the time to start, and games use none.
  return {{"WINEPREFIX", prefix},
          {"WINEDEBUG", "-all,err+module"},
          {"WINEDLLOVERRIDES", std::format("{},services.exe=", unwanted_modules)}};
}

void stop_wine(const Target& target, const fs::path& prefix) {
  capture({{get_wineserver_path(target), "-k"}, {}, Environment{{"WINEPREFIX", prefix}}});
  // Debian's Wine notes here the folder that it made in /tmp for its socket.
  std::string name;
  std::ifstream(prefix / "wineserver") >> name;
  if (name.starts_with("wine-") && !name.contains("/")) {
    std::error_code ignored;
    fs::remove_all("/tmp/" + name, ignored);
  }
}

}  // namespace ship
