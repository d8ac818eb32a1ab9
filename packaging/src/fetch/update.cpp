#include "fetch/update.hpp"

#include <unistd.h>

#include <algorithm>
#include <print>
#include <ranges>

#include "base/error.hpp"
#include "base/toml_fields.hpp"
#include "fetch/control.hpp"
#include "fetch/debian_source.hpp"
#include "fetch/package_set.hpp"

namespace ship {
namespace {

/// Changes values in a TOML file's text, and keeps every other byte.
class TomlEditor {
 public:
  explicit TomlEditor(const fs::path& file) : text_(read_file(file)) {}

  void replace_value(const toml::node& node, std::string value) {
    const std::size_t begin = get_offset(node.source().begin);
    edits_[begin] = {get_offset(node.source().end) - begin, std::move(value)};
  }

  /// Adds `assignment` to `table`, after its member `previous_key`.
  void insert_member(const toml::table& table, std::string_view previous_key,
                     const std::string& assignment) {
    const auto previous = table.find(previous_key);
    const std::size_t value_end = get_offset(previous->second.source().end);
    if (table.is_inline()) {
      edits_[value_end].inserted_text += ", " + assignment;
      return;
    }
    // The prefix is the indentation, and the table's name if the key is dotted.
    const toml::source_position key = previous->first.source().begin;
    const std::size_t line_begin = get_offset({key.line, 1});
    const std::size_t line_end = std::min(text_.find_first_of("\r\n", value_end), text_.size());
    edits_[line_end].inserted_text +=
        std::format("{}{}{}", text_.contains("\r\n") ? "\r\n" : "\n",
                    text_.substr(line_begin, get_offset(key) - line_begin), assignment);
  }

  bool has_edits() const { return !edits_.empty(); }

  std::string get_edited_text() const {
    std::string text = text_;
    for (const auto& [offset, edit] : edits_ | std::views::reverse) {
      text.replace(offset, edit.removed_size, edit.inserted_text);
    }
    return text;
  }

 private:
  struct Edit {
    std::size_t removed_size = 0;
    std::string inserted_text;
  };

  /// toml++ counts columns in code points, after any byte order mark.
  std::size_t get_offset(toml::source_position position) const {
    std::size_t offset = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (toml::source_index line = 1; line < position.line; ++line) {
      offset = text_.find('\n', offset) + 1;
    }
    for (toml::source_index column = 1; column < position.column && offset < text_.size();) {
      column += (static_cast<unsigned char>(text_[++offset]) & 0xC0U) == 0x80U ? 0U : 1U;
    }
    return offset;
  }

  std::string text_;
  std::map<std::size_t, Edit> edits_;
};

std::string quote_toml(std::string_view text) {
  return std::format("\"{}\"", replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""));
}

/// The value for an entry's `sha256`. `previous` stays if it is that of one of the package's files.
std::string choose_entry_hash(std::string_view paragraph, const std::string& previous) {
  std::string hash(get_control_field(paragraph, "SHA256"));
  for (const auto& file : parse_checksums(get_control_field(paragraph, "Checksums-Sha256"))) {
    if (file.sha256 == lower_case(previous)) {
      return previous;
    }
    hash = is_main_tarball(file.name) ? file.sha256 : hash;
  }
  return hash;
}

class LockUpdater {
 public:
  explicit LockUpdater(const fs::path& share_directory)
      : own_lock_(parse_toml(share_directory / "lock.toml")) {}

  /// Returns true if `file` changed.
  bool update_entries(const fs::path& file, const Strings& names) {
    const toml::table document = parse_toml(file);
    TomlEditor editor(file);
    for (const Field& entry : Field{"", document}.members()) {
      if (entry.node.is_table() && std::ranges::contains(names, entry.key)) {
        update_entry(entry, editor);
      }
    }
    if (editor.has_edits()) {
      const fs::perms permissions = fs::status(file).permissions();
      write_file(fs::canonical(file), editor.get_edited_text());
      fs::permissions(file, permissions);
    }
    return editor.has_edits();
  }

 private:
  void update_entry(const Field& entry, TomlEditor& editor) {
    const toml::table& table = *entry.node.as_table();
    if (table.contains("url") || table.contains("file") || !table["version"].is_string()) {
      return;
    }
    // A project's entry may override only the version of one of Ship's.
    const toml::node_view<const toml::node> origin =
        table.contains("debian") || table.contains("debian_binary")
            ? toml::node_view<const toml::node>(table)
            : std::as_const(own_lock_)[entry.key];
    const bool is_source = origin["debian"].is_string();
    const std::string package = origin[is_source ? "debian" : "debian_binary"].value_or("");
    if (package.empty()) {
      return;
    }
    const DebianIndex& index =
        get_index(is_source ? Source::Kind::debian_source : Source::Kind::debian_binary);
    const std::string_view paragraph = index.find_package(package);
    if (paragraph.empty()) {
      throw entry.error(
          std::format("Debian {} has no package \"{}\"; correct the name", source_suite, package));
    }
    const LockedPackage current = parse_index_paragraph(paragraph);
    const std::string version = table["version"].value_or("");
    if (std::is_lt(compare_debian_versions(current.version, version))) {
      throw entry.error(
          std::format("the lock has {}, but the mirror only {}; name a current one with --mirror",
                      version, current.version));
    }
    if (current.version != version) {
      editor.replace_value(*table.get("version"), quote_toml(current.version));
      std::println("{}: {} -> {}", printable(entry.key), printable(version), current.version);
    }
    update_hashes(entry, paragraph, index.get_lock_date(), editor);
  }

  static void update_hashes(const Field& entry, std::string_view paragraph, const std::string& date,
                            TomlEditor& editor) {
    const toml::table& table = *entry.node.as_table();
    const std::string previous_hash = table["sha256"].value_or("");
    const std::string hash = choose_entry_hash(paragraph, previous_hash);
    const bool has_hash = table.contains("sha256");
    if (hash != previous_hash) {
      std::println("{}: sha256 is now {}", printable(entry.key), hash);
      if (has_hash) {
        editor.replace_value(*table.get("sha256"), quote_toml(hash));
      } else {
        editor.insert_member(table, "version", "sha256 = " + quote_toml(hash));
      }
    }
    const LockedPackage current = parse_index_paragraph(paragraph);
    if (table["pin"]["path"] == current.pool_path && table["pin"]["sha256"] == current.sha256) {
      return;
    }
    const std::string pin =
        std::format("{{ path = {}, sha256 = {}, date = {} }}", quote_toml(current.pool_path),
                    quote_toml(current.sha256), quote_toml(date));
    if (!table.contains("pin")) {
      editor.insert_member(table, has_hash ? "sha256" : "version", "pin = " + pin);
    } else if (table["pin"].is_table() && table["pin"].as_table()->is_inline()) {
      editor.replace_value(*table.get("pin"), pin);
    } else {
      throw entry.error("pin is not an inline table; delete it, and run `ship update` again");
    }
  }

  const DebianIndex& get_index(Source::Kind kind) {
    auto& index = indexes_[kind];
    if (!index) {
      index = download_source_index(kind);
    }
    return *index;
  }

  toml::table own_lock_;
  std::map<Source::Kind, std::shared_ptr<const DebianIndex>> indexes_;
};

Strings list_entry_names(const fs::path& lock_file) {
  Strings names;
  if (fs::exists(lock_file)) {
    for (const auto& [key, node] : parse_toml(lock_file)) {
      names.emplace_back(key.str());
    }
  }
  return names;
}

Strings list_set_names(const fs::path& directory) {
  Strings names;
  for (const auto& file : list_files(directory)) {
    if (file.ends_with(".toml")) {
      names.push_back(fs::path(file).stem());
    }
  }
  return names;
}

}  // namespace

void update_locks(const fs::path& project_directory, const Strings& names,
                  const fs::path& share_directory) {
  if (!fs::is_directory(project_directory)) {
    throw UsageError("--project {} is not a directory", project_directory.string());
  }
  const fs::path project_lock = project_directory / "ship.lock";
  const Strings set_names = list_set_names(share_directory / "packages");
  const Strings project_names = list_entry_names(project_lock);
  Strings known_names = set_names;
  known_names.append_range(list_entry_names(share_directory / "lock.toml"));
  known_names.append_range(project_names);
  const bool is_share_writable = access(share_directory.c_str(), W_OK) == 0;
  for (const auto& name : names) {
    if (!std::ranges::contains(known_names, name)) {
      throw UsageError("no package set or lock entry is called \"{}\"; {}", name,
                       suggestion(name, known_names));
    }
    if (!is_share_writable && !std::ranges::contains(project_names, name)) {
      throw Error("cannot update {}: {} is read-only; install a newer Ship", name,
                  share_directory.string());
    }
  }

  const Strings& selected_names = names.empty() ? known_names : names;
  int changed_count = 0;
  LockUpdater updater(share_directory);
  if (fs::exists(project_lock)) {
    changed_count += updater.update_entries(project_lock, selected_names) ? 1 : 0;
  }
  if (is_share_writable) {
    changed_count += updater.update_entries(share_directory / "lock.toml", selected_names) ? 1 : 0;
    for (const auto& name : set_names) {
      if (std::ranges::contains(selected_names, name)) {
        changed_count += PackageSet(name, share_directory / "packages").update_lock() ? 1 : 0;
      }
    }
  } else {
    std::println("Ship's own locks were skipped: {} is read-only",
                 printable(share_directory.string()));
  }
  std::println("Updated {} lock file{}", changed_count, changed_count == 1 ? "" : "s");
}

}  // namespace ship
