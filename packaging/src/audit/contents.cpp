#include "audit/contents.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "manifest/manifest.hpp"

namespace ship {
namespace {

constexpr std::uint64_t most_kept_bytes = std::uint64_t{2} << 30;
constexpr std::uint64_t most_script_bytes = 64 << 10;
constexpr std::uint64_t most_manifest_bytes = 64 << 20;
constexpr int most_links_in_a_path = 40;

std::string_view folder_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

bool is_named_like_windows_binary(const Item& item) {
  const std::string name = lower_case(item.name());
  return name.ends_with(".exe") || name.ends_with(".dll");
}

void read_as_binary(Item& item) {
  // Data may begin with "MZ" by chance; nothing begins with ELF's four bytes by chance.
  const bool must_be_binary = is_named_like_windows_binary(item) || item.bytes.starts_with('\177');
  if (auto binary = parse_binary(item.bytes)) {
    item.binary = std::move(*binary);
  } else if (must_be_binary) {
    item.damage = std::move(binary.error());
  }
}

class Collector {
 public:
  explicit Collector(const fs::path& source) : source_(source) {}

  void add(const Entry& entry, const NextPiece& next) {
    if (escapes({.path = entry.path})) {
      contents_.outsiders.push_back(entry.path);
      return;
    }
    Item item{entry};
    if (entry.kind == Entry::Kind::file) {
      read_bytes(item, next);
    } else if (entry.kind == Entry::Kind::hard_link) {
      const auto original = contents_.items.find(entry.link);
      if (original == contents_.items.end()) {
        contents_.outsiders.push_back(entry.path);
        return;
      }
      count_kept(original->second.bytes.size());
      item = original->second;
      item.path = entry.path;
    }
    add_folders_above(entry.path);
    const auto [place, is_new] = contents_.items.try_emplace(entry.path, std::move(item));
    if (!is_new && (entry.kind != Entry::Kind::folder || place->second.kind != entry.kind)) {
      contents_.repeated.push_back(entry.path);
    }
  }

  Contents take() && { return std::move(contents_); }

 private:
  void read_bytes(Item& item, const NextPiece& next) {
    auto piece = next();
    const bool binary = is_binary(piece);
    const std::uint64_t keep = binary                              ? most_kept_bytes + 1
                               : item.name() == manifest_file_name ? most_manifest_bytes
                               : piece.starts_with("#!")           ? most_script_bytes
                                                                   : 0;
    Sha256 hash;
    for (; !piece.empty(); piece = next()) {
      hash.add(piece);
      item.size += piece.size();
      const auto kept = piece.substr(0, keep - item.bytes.size());
      count_kept(kept.size());
      item.bytes += kept;
    }
    item.sha256 = hash.finish();
    if (binary || is_named_like_windows_binary(item)) {
      read_as_binary(item);
    }
  }

  void count_kept(std::uint64_t size) {
    kept_ += size;
    if (kept_ > most_kept_bytes) {
      throw Error("{} is past the limit of {} bytes of programs and libraries", source_.string(),
                  with_commas(most_kept_bytes));
    }
  }

  void add_folders_above(std::string_view path) {
    for (path = folder_of(path); !path.empty(); path = folder_of(path)) {
      const Entry folder{.path = std::string(path), .kind = Entry::Kind::folder};
      const auto [place, is_new] = contents_.items.try_emplace(folder.path, Item{folder});
      if (!is_new) {
        if (place->second.kind != Entry::Kind::folder) {
          contents_.repeated.push_back(folder.path);
        }
        break;
      }
    }
    if (contents_.items.size() > ArchiveLimits().entries) {
      throw Error("{} is past the limit of {} entries", source_.string(),
                  with_commas(ArchiveLimits().entries));
    }
  }

  fs::path source_;
  Contents contents_;
  std::uint64_t kept_ = 0;
};

/// The folder that holds our manifest, or else the only thing at the top. Other people's archives
/// often have no top folder, and that is no fault.
std::string top_folder(const Contents& contents) {
  if (contents.items.contains(manifest_file_name)) {
    return "";
  }
  std::vector<const Item*> tops;
  for (const auto& [path, item] : contents.items) {
    if (item.folder().empty()) {
      if (contents.items.contains(std::format("{}/{}", path, manifest_file_name))) {
        return path;
      }
      tops.push_back(&item);
    }
  }
  return tops.size() == 1 && tops[0]->kind == Entry::Kind::folder ? tops[0]->path : "";
}

void enter_top_folder(Contents& contents) {
  contents.top = top_folder(contents);
  if (contents.top.empty()) {
    return;
  }
  const std::string prefix = contents.top + "/";
  for (auto& [path, item] : std::exchange(contents.items, {})) {
    if (path.starts_with(prefix)) {
      item.path = path.substr(prefix.size());
      contents.items.emplace(path.substr(prefix.size()), std::move(item));
    } else if (path != contents.top && item.folder().empty()) {
      contents.outsiders.push_back(path);
    }
  }
}

}  // namespace

std::string_view Item::name() const { return std::string_view(path).substr(path.rfind('/') + 1); }

std::string Item::folder() const { return std::string(folder_of(path)); }

const Item* Contents::open(std::string_view path) const {
  Strings to_walk;  // The next part is last.
  const auto push = [&](std::string_view more) {
    std::ranges::reverse_copy(split(more, "/"), std::back_inserter(to_walk));
  };
  push(path);
  std::string here;
  for (int links = 0; !to_walk.empty();) {
    const std::string part = std::move(to_walk.back());
    to_walk.pop_back();
    if (part == ".") {
      continue;
    }
    if (part == ".." && !here.empty()) {
      here.resize(folder_of(here).size());
      continue;
    }
    const auto found = items.find(here.empty() ? part : here + "/" + part);
    if (found == items.end()) {
      return nullptr;
    }
    if (found->second.kind != Entry::Kind::symbolic_link) {
      here = found->first;
    } else if (++links > most_links_in_a_path || found->second.link.starts_with('/')) {
      return nullptr;
    } else {
      push(found->second.link);
    }
  }
  static const Item top_item{{.kind = Entry::Kind::folder}};
  return here.empty() ? &top_item : &items.at(here);
}

Contents read_contents(const fs::path& archive_or_folder) {
  Collector collector(archive_or_folder);
  const auto add = std::bind_front(&Collector::add, &collector);
  if (fs::is_directory(archive_or_folder)) {
    visit_folder(archive_or_folder, add);
    return std::move(collector).take();
  }
  visit_archive(archive_or_folder, add);
  Contents contents = std::move(collector).take();
  contents.zip = is_zip(archive_or_folder);
  enter_top_folder(contents);
  return contents;
}

}  // namespace ship
