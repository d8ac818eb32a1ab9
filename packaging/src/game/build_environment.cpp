#include "game/build_environment.hpp"

#include <algorithm>
#include <format>

#include "base/hash.hpp"

namespace ship {
namespace {

// In direct mode ccache does not notice a new header that hides another, or that __has_include
// finds. Only that mode hashes this variable, which C and C++ ignore, so after any file is added
// or any CMake file changes, the preprocessor's output decides.
constexpr const char* direct_mode_key_variable = "OBJCPLUS_INCLUDE_PATH";

std::string hash_include_candidates(const SourceTree& sources) {
  Sha256 hash;
  for (const auto& [path, entry] : sources.entries) {
    const bool may_create_files = path.ends_with("CMakeLists.txt") || path.ends_with(".cmake") ||
                                  path.ends_with("ship.toml") || path.ends_with(".patch");
    hash.add(path + '\0' + (may_create_files ? entry.content_id : ""));
  }
  return hash.finish();
}

// ccache refuses to cache a file that uses .incbin, but recognises only the usual spellings.
bool has_unusual_incbin(const GameBuild& game, const SourceTree& sources) {
  constexpr std::string_view directive = ".incbin";
  return std::ranges::any_of(sources.entries, [&](const auto& entry) {
    if (entry.second.kind > SourceEntry::Kind::executable ||
        !matches_any(lower_case(entry.first),
                     {"*.[chs]", "*.[ch]pp", "*.[ch]xx", "*.cc", "*.hh", "*.in", "*.in[cl]"}) ||
        !fs::exists(game.get_tree_directory() / entry.first)) {
      return false;
    }
    const MappedFile file(game.get_tree_directory() / entry.first);
    std::string_view text = file.bytes();
    for (auto at = text.find(directive); at != std::string_view::npos; at = text.find(directive)) {
      text.remove_prefix(at + directive.size());
      if (text.starts_with("\\t") || text.starts_with('\t') || text.starts_with("  ")) {
        return true;
      }
    }
    return false;
  });
}

}  // namespace

Environment create_build_environment(const GameBuild& game) {
  // Makefile-style rules may call pkg-config or sdl2-config while building, too.
  const fs::path prefix = game.stack.prefix.path();
  Environment environment = current_environment();
  environment["PATH"].insert(
      0, std::format("{}/bin:{}", prefix.string(), game.stack.toolchain.get_search_path()));
  environment["PKG_CONFIG_LIBDIR"] =
      std::format("{0}/lib/pkgconfig:{0}/share/pkgconfig", prefix.string());
  if (game.has_source_copy()) {
    environment["GIT_CEILING_DIRECTORIES"] = game.binary_dir.parent_path();
  }
  return environment;
}

void configure_ccache(const GameBuild& game, const SourceTree& sources, Environment& environment) {
  // Named and locked like a cache entry, so that `ship clean` finds it.
  const fs::path directory = CacheEntry("objects", "ccache", "").path();
  const FileLock lock(fs::path(directory) += ".lock");
  environment.emplace("CCACHE_DIR", directory);
  environment.emplace("HOME", directory);  // ccache stops where it can find no home directory.
  // These override the user's ccache.conf.
  for (const char* option : {"DEPEND", "HARDLINK", "INODECACHE"}) {
    environment.erase(std::format("CCACHE_{}", option));
    environment[std::format("CCACHE_NO{}", option)] = "1";
  }
  for (const char* option : {"SLOPPINESS", "BASEDIR", "IGNOREHEADERS", "IGNOREOPTIONS"}) {
    environment[std::format("CCACHE_{}", option)] = "";
  }
  environment["CCACHE_COMPILERCHECK"] =
      "string:" + game.stack.toolchain.key +
      (has_unusual_incbin(game, sources) ? sources.compute_hash() : "");
  environment[direct_mode_key_variable] = "/ship/" + hash_include_candidates(sources);
}

}  // namespace ship
