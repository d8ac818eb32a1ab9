#include "audit/subject.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>
#include <tuple>

#include "base/error.hpp"

namespace ship {
namespace {

bool uses_sdl(const Item& item) {
  return std::ranges::any_of(item.binary->needed,
                             [](const std::string& name) { return name.contains("SDL2"); });
}

void add_runpath_folders(const Item& item, Strings& folders) {
  for (const std::string& entry : runpath_entries(*item.binary)) {
    if (const auto folder = folder_from_origin(item, entry)) {
      folders.push_back(*folder);
    }
  }
}

}  // namespace

Subject::Subject(const fs::path& archive_or_folder) : contents(read_contents(archive_or_folder)) {
  read_manifest();
  find_binaries();
  // With no target only the checks of names and hashes run, and any policy serves those.
  policy = load_policy(target.value_or(all_targets[0]));
  for (const Item& item : contents.items | std::views::values) {
    items_by_name_.emplace(name_key(item.name()), &item);
    launcher_sets_library_path_ |=
        !manifest && item.is_script() && item.bytes.contains("LD_LIBRARY_PATH");
  }
}

void Subject::read_manifest() {
  if (const Item* item = contents.open(manifest_file_name)) {
    try {
      manifest = parse_manifest(item->bytes);
    } catch (const Error& error) {
      manifest_damage = error.what();
    }
  }
}

void Subject::find_binaries() {
  for (const Item& item : contents.items | std::views::values) {
    if (item.binary && item.binary->target &&
        (item.binary->is_program || item.binary->is_library)) {
      binaries.push_back(&item);
    }
  }
  // A game is told from its tools and uninstaller by its use of SDL, then by its place and size.
  const auto likelihood = [&](const Item* item) {
    return std::tuple(item->binary->is_program, manifest && item->path == manifest->program,
                      uses_sdl(*item), -std::ranges::count(item->path, '/'), item->size,
                      std::string_view(item->path));
  };
  if (binaries.empty()) {
    return;
  }
  target = std::ranges::max(binaries, {}, likelihood)->binary->target;
  std::erase_if(binaries, [&](const Item* item) { return item->binary->target != target; });
  std::ranges::copy_if(binaries, std::back_inserter(programs),
                       [](const Item* item) { return item->binary->is_program; });
  std::ranges::sort(programs, std::greater(), likelihood);
}

std::string Subject::glibc_floor() const {
  return manifest && !manifest->glibc.empty() ? manifest->glibc : policy.glibc;
}

std::string Subject::why_no_manifest() const {
  return std::format("it has no {}{}", manifest_damage.empty() ? "" : "readable ",
                     manifest_file_name);
}

std::string Subject::name_key(std::string_view name) const {
  return policy.target.is_linux() ? std::string(name) : lower_case(name);
}

Strings Subject::search_folders(const Item& user) const {
  Strings folders;
  if (policy.target.is_linux()) {
    add_runpath_folders(user, folders);
  } else {
    folders.push_back(user.folder());
  }
  if (user.binary->is_library) {
    for (const Item* program : programs) {
      if (!policy.target.is_linux()) {
        folders.push_back(program->folder());
      } else if (program->binary->runpath_is_inherited &&
                 (user.binary->runpath.empty() || user.binary->runpath_is_inherited)) {
        add_runpath_folders(*program, folders);
      }
    }
  }
  return folders;
}

Need Subject::find_library(const Item& user, const std::string& name) const {
  const auto [first, last] = items_by_name_.equal_range(name_key(name));
  const Strings folders = search_folders(user);
  Need need{name};
  for (const auto& [key, item] : std::ranges::subrange(first, last)) {
    const Item* file = contents.open(item->path);
    if (file == nullptr || file->kind != Entry::Kind::file) {
      continue;
    }
    const Item* home = contents.open(item->folder());
    if (std::ranges::any_of(folders,
                            [&](const auto& path) { return contents.open(path) == home; })) {
      return {name, file, true};
    }
    need = {name, file, launcher_sets_library_path_};
  }
  return need;
}

std::vector<Need> Subject::load_order(const Item& start) const {
  std::vector<Need> order;
  std::set<std::string> seen;
  const auto add_needs_of = [&](const Item* user) {
    if (user == nullptr || !user->binary) {
      return;
    }
    for (const std::string& name : user->binary->needed) {
      if (seen.insert(name_key(name)).second) {
        order.push_back(find_library(*user, name));
      }
    }
  };
  add_needs_of(&start);
  for (std::size_t done = 0; done < order.size();) {
    add_needs_of(order[done++].bundled);
  }
  return order;
}

Strings runpath_entries(const Binary& binary) {
  Strings entries;
  for (const auto entry : std::views::split(binary.runpath, ':')) {
    entries.emplace_back(entry.begin(), entry.end());
  }
  return entries;
}

std::optional<std::string> folder_from_origin(const Item& item, std::string_view entry) {
  const std::string_view start = top_of(entry);
  if (start != "$ORIGIN" && start != "${ORIGIN}") {
    return std::nullopt;
  }
  const fs::path folder = std::format("./{}/{}", item.folder(), entry.substr(start.size()));
  return folder.lexically_normal().string();
}

}  // namespace ship
