#include "sources/source_tree.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"

namespace ship {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceEntry, kind, content_id, size, converts_crlf, is_included)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceTree, root, project_directory, entries, omitted_paths,
                                   commit, tags, submodule_commits, changes)

std::string SourceTree::format_revision() const {
  Strings words{commit, changes.empty() ? "clean" : "dirty"};
  words.append_range(tags);
  return commit.empty() ? "" : join(words, " ");
}

std::string SourceTree::compute_hash() const {
  Sha256 hash;
  hash.add(commit);
  for (const auto& [path, entry] : entries) {
    hash.add(path + '\0' + static_cast<char>(entry.kind) + entry.content_id + '\0');
  }
  return hash.finish();
}

// CBOR, because JSON cannot hold a file name that is not UTF-8.
void write_source_index(const fs::path& file, const SourceTree& tree) {
  std::string bytes;
  nlohmann::json::to_cbor(tree, bytes);
  write_file(file, bytes);
}

SourceTree read_source_index(const fs::path& file) {
  return nlohmann::json::from_cbor(read_file(file)).get<SourceTree>();
}

bool is_within(const fs::path& path, const fs::path& directory) {
  return path.native().starts_with(directory.native()) &&
         (path.native().size() == directory.native().size() ||
          path.native()[directory.native().size()] == '/');
}

}  // namespace ship
