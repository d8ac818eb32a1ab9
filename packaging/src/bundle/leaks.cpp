#include "bundle/leaks.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "binary/binary.hpp"

namespace ship {
namespace {

constexpr std::size_t key_sample_length = 40;
constexpr std::size_t min_searchable_size = 12;  // A shorter file could match by chance.
constexpr std::size_t max_key_header_length = 200;
constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Much faster than std::string_view::find on large files.
std::size_t find_bytes(std::string_view bytes, std::string_view pattern, std::size_t start = 0) {
  const void* found = start >= bytes.size() ? nullptr
                                            : memmem(bytes.data() + start, bytes.size() - start,
                                                     pattern.data(), pattern.size());
  return found == nullptr
             ? std::string_view::npos
             : static_cast<std::size_t>(static_cast<const char*>(found) - bytes.data());
}

bool is_credentials_file(const std::string& path) {
  static const Strings patterns = split(
      "*/.env */.env.* */.envrc */.netrc */_netrc */.git-credentials */.npmrc */.pypirc */.pgpass "
      "*/.htpasswd */.ssh */.gnupg */.aws */.docker/config.json */credentials.json "
      "*/client_secret*.json */butler_creds */ssfn[0-9]* *.p12 *.pfx *.jks *.keystore *.kdbx",
      " ");
  const std::string name = "/" + lower_case(path);
  return matches_any(name, patterns) && !matches_any(name, {"*.example", "*.sample", "*.template"});
}

/// The start of the first private key's data. A TLS library has the headers, with no key after
/// them.
std::string_view find_private_key(std::string_view bytes) {
  for (const std::string_view header :
       {" PRIVATE KEY-----", " PRIVATE KEY BLOCK-----",
        "untrusted comment: minisign encrypted secret key", "\nPrivate-Lines: "}) {
    for (auto at = find_bytes(bytes, header); at != std::string_view::npos;
         at = find_bytes(bytes, header, at + 1)) {
      std::string_view body = bytes.substr(at + header.size(), max_key_header_length);
      body = body.substr(0, std::min(body.find('\0'), body.find("-----")));
      while (body.size() >= key_sample_length) {
        const auto length = std::min(body.find_first_not_of(base64_digits), body.size());
        if (length >= key_sample_length) {
          return body.substr(1, key_sample_length - 1);  // JSON's \n puts an n before the key.
        }
        body.remove_prefix(length + 1);
      }
    }
  }
  return {};
}

/// The first string that names a file below `directory`.
std::string_view find_path_below(std::string_view bytes, const fs::path& directory) {
  const std::string prefix = directory / "";
  const bool is_top_level = directory.parent_path() == "/";
  for (auto at = find_bytes(bytes, prefix); at != std::string_view::npos;
       at = find_bytes(bytes, prefix, at + 1)) {
    // /game/ is also the end of many other paths.
    if (!is_top_level || at == 0 || std::isgraph(static_cast<unsigned char>(bytes[at - 1])) == 0) {
      const std::string_view text = bytes.substr(at, prefix.size() + max_key_header_length);
      return text.substr(0, text.find_first_of(std::string_view("\0\n\"", 3)));
    }
  }
  return {};
}

class LeakInspector {
 public:
  explicit LeakInspector(const GameBuild& game) : game_(game), sources_(game.read_sources()) {
    for (const auto& [path, entry] : sources_.entries) {
      if (entry.is_included && fs::is_regular_file(sources_.root / path)) {
        included_files_.push_back(sources_.root / path);
      } else if (entry.kind == SourceEntry::Kind::file && is_credentials_file(path)) {
        forbid_contents(sources_.root / path, "is a credentials file");
      }
    }
    // A preset builds in the work tree itself, where install rules and ship_embed see these too.
    for (const auto& path : game.has_source_copy() ? Strings() : sources_.omitted_paths) {
      for (const auto& name :
           path.ends_with('/') ? list_files(sources_.root / path) : Strings{""}) {
        const fs::path file = sources_.root / (path + name);
        ignored_files_.emplace(file.filename(), file);
        if (!game.settings.embedded_data.empty() &&
            is_within(file, game.resolve(game.settings.embedded_data))) {
          forbid_contents(file, "git ignores");
        }
      }
    }
  }

  void inspect(const std::string& path, std::string_view bytes) const {
    inspect_secrets(path, bytes);
    inspect_paths(path, bytes);
    for (const auto& [file, reason] : forbidden_contents_) {
      if (find_bytes(bytes, MappedFile(file).bytes()) != std::string_view::npos) {
        throw Error(
            "{} holds the contents of {}, which {}; move that file, or name it in include "
            "in ship.toml",
            path, file.string(), reason);
      }
    }
    const auto [first, last] = ignored_files_.equal_range(fs::path(path).filename());
    for (const auto& [name, file] : std::ranges::subrange(first, last)) {
      if (!bytes.empty() && holds(file, bytes)) {
        throw Error(
            "{} would be packed, but git ignores {}; name it in include in ship.toml, or "
            "use `ship release`, which leaves it out",
            path, file.string());
      }
    }
  }

 private:
  /// For a file that may have been embedded or renamed.
  void forbid_contents(const fs::path& file, std::string_view reason) {
    if (fs::is_regular_file(file) && fs::file_size(file) >= min_searchable_size) {
      forbidden_contents_.emplace(file, reason);
    }
  }

  void inspect_secrets(const std::string& path, std::string_view bytes) const {
    const std::string_view key = find_private_key(bytes);
    if (key.empty() && !is_credentials_file(path)) {
      return;
    }
    if (std::ranges::none_of(included_files_, [&](const fs::path& file) {
          return key.empty() ? holds(file, bytes) : MappedFile(file).bytes().contains(key);
        })) {
      throw Error(
          "{} {}, and would reach players. Remove it, or add it to exclude in ship.toml; if "
          "it is public, name its source file in include.",
          path, key.empty() ? "is a credentials file" : "holds a private key");
    }
  }

  // A data file that a maintainer wrote is theirs to word; only what the build put in it counts.
  void inspect_paths(const std::string& path, std::string_view bytes) const {
    const std::vector<fs::path> directories =
        is_binary(bytes)          ? std::vector{sources_.root, game_.binary_dir, cache_folder()}
        : game_.has_source_copy() ? std::vector{game_.binary_dir.parent_path()}
                                  : std::vector{game_.binary_dir};
    for (const fs::path& directory : directories) {
      if (const std::string_view found = find_path_below(bytes, directory); !found.empty()) {
        throw Error(
            "{} holds a path of this machine, which no player has:\n  {}\nIt usually comes "
            "from CMAKE_SOURCE_DIR or CMAKE_BINARY_DIR in a definition or a configured "
            "file. Find data with SDL_GetBasePath(), or use a relative path and set "
            "working_folder in ship.toml.",
            path, found);
      }
    }
  }

  const GameBuild& game_;
  SourceTree sources_;
  std::vector<fs::path> included_files_;
  std::multimap<std::string, fs::path> ignored_files_;
  std::map<fs::path, std::string_view> forbidden_contents_;
};

}  // namespace

void refuse_leaks(const GameBuild& game, const fs::path& directory) {
  const LeakInspector inspector(game);
  for (const auto& path : list_files(directory)) {
    inspector.inspect(path, MappedFile(directory / path).bytes());
  }
}

}  // namespace ship
