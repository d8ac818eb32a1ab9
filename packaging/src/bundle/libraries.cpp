#include "bundle/libraries.hpp"

#include "audit/policy.hpp"
#include "base/error.hpp"
#include "base/process.hpp"
#include "binary/binary.hpp"
#include "fetch/tools.hpp"
#include "game/stage.hpp"

namespace ship {
namespace {

class LibraryFinder {
 public:
  LibraryFinder(const GameBuild& game, const fs::path& folder) : target_(game.target()) {
    for (const fs::path& root : {folder, game.stack.prefix.path(), game.binary_dir,
                                 game.stack.toolchain.get_shared_runtime_directory()}) {
      for (const auto& name : list_files(root)) {
        if (matches_any(lower_case(name), {"*.so", "*.so.*", "*.dll"}) &&
            !matches_any(name, {"_CPack_Packages", "ship"})) {
          known_.emplace(key_of(fs::path(name).filename()), root / name);
        }
      }
    }
  }

  std::optional<fs::path> find(const std::string& name) const {
    if (const auto known = known_.find(key_of(name)); known != known_.end()) {
      return known->second;
    }
    return std::nullopt;
  }

  std::string key_of(const std::string& name) const {
    return target_.is_linux() ? name : lower_case(name);
  }

 private:
  Target target_;
  std::map<std::string, fs::path> known_;
};

}  // namespace

std::set<fs::path> gather_libraries(const GameBuild& game, const fs::path& folder,
                                    const std::string& program) {
  const Policy policy = load_policy(game.target());
  const LibraryFinder finder(game, folder);
  const fs::path home =
      game.target().is_linux() ? folder / "lib" : (folder / program).parent_path();

  struct Need {
    std::string library;
    std::string user;
  };
  std::vector<Need> pending;
  const auto add_needs_of = [&](const fs::path& file) {
    for (const auto& library : read_binary(MappedFile(file).bytes()).needed) {
      pending.push_back({library, file.filename()});
    }
  };
  for (const auto& name : binaries_in(folder)) {
    add_needs_of(folder / name);
  }
  for (const auto& library : game.settings.dlopen) {
    pending.push_back({library, "dlopen in ship.toml"});
  }

  std::set<std::string> seen;
  std::set<fs::path> origins;
  while (!pending.empty()) {
    const Need need = pending.back();
    pending.pop_back();
    // A Windows plug-in may import from the program that loads it.
    if (policy.is_system_library(need.library) || lower_case(need.library).ends_with(".exe") ||
        !seen.insert(finder.key_of(need.library)).second) {
      continue;
    }
    const auto origin = finder.find(need.library);
    if (!origin) {
      throw Error(
          "{} needs {}, which players do not have and this build did not make; add its source to "
          "ship.lock and its name to dependencies in ship.toml",
          need.user, need.library);
    }
    const fs::path place = home / origin->filename();
    if (*origin != place) {
      copy_into_place(*origin, place);
      if (origin->string().starts_with((folder / "").string())) {
        fs::remove(*origin);
      }
    }
    origins.insert(*origin);
    add_needs_of(place);
  }
  return origins;
}

void set_search_paths(const fs::path& folder) {
  const bool has_libraries =
      fs::is_directory(folder / "lib") && !binaries_in(folder / "lib").empty();
  for (const auto& name : binaries_in(folder)) {
    const fs::path file = folder / name;
    const std::string way = (folder / "lib").lexically_relative(file.parent_path());
    const std::string wanted = !has_libraries ? "" : way == "." ? "$ORIGIN" : "$ORIGIN/" + way;
    if (read_binary(MappedFile(file).bytes()).runpath != wanted) {
      const fs::path patchelf = get_tool_path("patchelf");
      output_of({wanted.empty() ? Strings{patchelf, "--remove-rpath", file}
                                : Strings{patchelf, "--set-rpath", wanted, file}});
    }
  }
}

}  // namespace ship
