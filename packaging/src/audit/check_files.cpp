
#include <algorithm>
#include <cwchar>
#include <cwctype>
#include <format>
#include <ranges>
#include <set>

#include "archive/utf8_locale.hpp"
#include "audit/checks.hpp"
#include "base/hash.hpp"

namespace ship {
namespace {

void check_link(const Subject& subject, const Item& link, Verdict& verdict) {
  const std::string remedy = "put the file itself in its place";
  if (escapes(link)) {
    verdict.add(link.path, std::format("it links to {}, outside the top folder", link.link),
                remedy);
  } else if (subject.contents.zip) {
    verdict.add(link.path, "it is a symbolic link, which most tools unpack from a zip as text",
                remedy);
  } else if (subject.contents.open(link.path) == nullptr) {
    verdict.add(link.path, std::format("it links to {}, which is not there", link.link), remedy);
  }
}

bool is_started_by_players(const Subject& subject, const Item& item) {
  const bool is_launcher =
      subject.manifest ? item.path == subject.manifest->start
                       : item.is_script() && item.name() == item.path && item.path.ends_with(".sh");
  return is_launcher || std::ranges::contains(subject.programs, &item);
}

/// Empty if Windows can make a file of this name.
std::string windows_objection(std::string_view name) {
  static const Patterns devices{{"con", "prn", "aux", "nul", "com[1-9]", "lpt[1-9]"}};
  if (devices.match(lower_case(trim(name.substr(0, name.find('.')))))) {
    return "it is a device's name";
  }
  if (name.ends_with('.') || name.ends_with(' ')) {
    return "it ends in a dot or a space";
  }
  const auto forbidden = std::ranges::find_if(name, [](char c) {
    return static_cast<unsigned char>(c) < ' ' || std::string_view(R"(<>:"\|?*)").contains(c);
  });
  return forbidden == name.end() ? "" : std::format("it has the character {}", *forbidden);
}

/// As Windows compares names; nothing if it is not UTF-8.
std::optional<std::wstring> folded(const std::string& path) {
  const Utf8Locale locale;
  std::wstring wide(path.size(), L'\0');
  const std::size_t size = std::mbstowcs(wide.data(), path.c_str(), wide.size());
  if (size > wide.size()) {
    return std::nullopt;
  }
  wide.resize(size);
  for (wchar_t& c : wide) {
    c = static_cast<wchar_t>(std::towupper(static_cast<wint_t>(c)));
  }
  return wide;
}

void check_windows_names(const Contents& contents, Verdict& verdict) {
  const auto object = [&](const std::string& path, const std::string& objection) {
    if (!objection.empty()) {
      verdict.add(path, "Windows cannot unpack this name: " + objection, "rename it");
    }
  };
  object(contents.top, windows_objection(contents.top));
  std::map<std::wstring, std::string_view> seen;
  for (const auto& [path, item] : contents.items) {
    object(path, windows_objection(item.name()));
    if (const auto key = folded(path); !key) {
      object(path, "it is not UTF-8");
    } else if (const auto [other, is_new] = seen.emplace(*key, path); !is_new) {
      object(path, std::format("it differs only in case from {}", other->second));
    }
  }
}

void check_licenses(const Subject& subject, Verdict& verdict) {
  std::set<std::string> of_components;
  if (subject.manifest) {
    for (const Component& component : subject.manifest->components) {
      const Item* text = subject.contents.open(component.license_file);
      if (!component.license_file.empty() && (text == nullptr || text->size == 0)) {
        verdict.add(component.license_file,
                    std::format("the licence of {} is missing or empty", component.name),
                    "release again, so that it is copied in");
      }
      if (component.name != subject.manifest->name) {
        of_components.insert(component.license_file);
      }
    }
  } else {
    verdict.detail = "licences of libraries are not checked, as " + subject.why_no_manifest();
  }
  if (subject.manifest && !subject.manifest->has_game_license) {
    verdict.detail = "the game has no licence file; only its components' notices were checked";
    return;
  }
  const auto is_own_license = [&](const Item& item) {
    return item.size > 0 && !of_components.contains(item.path) &&
           std::ranges::any_of(split(lower_case(item.path), "/"), [&](const std::string& part) {
             return subject.policy.license_files.match(part);
           });
  };
  if (std::ranges::none_of(subject.contents.items | std::views::values, is_own_license)) {
    verdict.add(".", "the game's own licence is missing", "add it, as LICENSE or in licenses/");
  }
}

void check_listed_files(const Subject& subject, Verdict& verdict) {
  const std::string remedy = "release or download it again";
  for (const auto& [path, record] : subject.manifest->files) {
    const Item* item = subject.contents.open(path);
    if (item == nullptr) {
      const bool is_ascii = std::ranges::all_of(path, [](unsigned char c) { return c < 0x80; });
      verdict.add(
          path, "it is missing",
          is_ascii ? remedy : "make each accent in its name one character (NFC), or " + remedy);
    } else if (item->size < record.size) {
      verdict.add(path,
                  std::format("it is cut short: {} of {} bytes", with_commas(item->size),
                              with_commas(record.size)),
                  remedy);
    } else if (item->sha256 != record.sha256) {
      verdict.add(path, "it has changed since the manifest was written", remedy);
    }
  }
  for (const auto& [path, item] : subject.contents.items) {
    if (item.kind != Entry::Kind::folder && path != manifest_file_name &&
        !subject.manifest->files.contains(path)) {
      verdict.add(path, "it is not in the manifest", "remove it, or install it and release again");
    }
  }
}

void check_embedded_files(const Subject& subject, Verdict& verdict) {
  const Item* program = subject.contents.open(subject.manifest->program);
  const std::string_view bytes = program == nullptr ? std::string_view() : program->bytes;
  for (const auto& [name, record] : subject.manifest->embedded_files) {
    if (record.offset > bytes.size() ||
        sha256(bytes.substr(record.offset, record.size)) != record.sha256) {
      verdict.add(subject.manifest->program,
                  std::format("its copy of {} is stale or missing", name),
                  "rebuild the program after its data has changed");
    }
  }
}

}  // namespace

Verdict check_entries(const Subject& subject) {
  Verdict verdict;
  for (const std::string& path : subject.contents.outsiders) {
    verdict.add(path, "it escapes the top folder", "pack one folder, with relative names");
  }
  for (const std::string& path : subject.contents.repeated) {
    verdict.add(path, "it is in the archive twice", "pack it once");
  }
  const bool on_linux = subject.target && subject.target->is_linux();
  for (const auto& [path, item] : subject.contents.items) {
    if (item.kind == Entry::Kind::symbolic_link) {
      check_link(subject, item, verdict);
    } else if (item.kind == Entry::Kind::special) {
      verdict.add(path, "it is a device, pipe or socket", "leave it out");
    } else if (on_linux && !item.executable && is_started_by_players(subject, item)) {
      verdict.add(path, "it has no execute bit", "chmod +x it, and pack it as .tar.gz");
    }
  }
  return verdict;
}

Verdict check_names_and_licenses(const Subject& subject) {
  Verdict verdict;
  if (!subject.target || !subject.target->is_linux()) {
    check_windows_names(subject.contents, verdict);
  }
  for (const auto& [path, item] : subject.contents.items) {
    if (subject.policy.stray_files.match(lower_case(item.name()))) {
      verdict.add(path, "it is a stray file of a build or an editor, of no use to players",
                  "leave it out of the install rules, or add it to `exclude` in ship.toml");
    }
  }
  check_licenses(subject, verdict);
  return verdict;
}

Verdict check_data(const Subject& subject) {
  Verdict verdict;
  for (const auto& [path, item] : subject.contents.items) {
    if (!item.damage.empty()) {
      verdict.add(path, item.damage, "build or download it again");
    }
  }
  if (!subject.manifest_damage.empty()) {
    verdict.add(std::string(manifest_file_name), subject.manifest_damage,
                "release or download it again");
  }
  if (!subject.manifest) {
    verdict.detail = subject.why_no_manifest();
    verdict.ran = false;
    return verdict;
  }
  verdict.detail = std::format("{} files, {} embedded", subject.manifest->files.size(),
                               subject.manifest->embedded_files.size());
  check_listed_files(subject, verdict);
  check_embedded_files(subject, verdict);
  return verdict;
}

}  // namespace ship
