#include "bundle/license_files.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace ship {
namespace {

constexpr std::uintmax_t max_license_size = 2 << 20;

Strings split_file_name(const fs::path& file) {
  return split(lower_case(file.filename().string()), "-_. ");
}

bool is_terms_keyword(const std::string& word) {
  return matches_any(word, {"licen[cs]e", "licen[cs]es", "licen[cs]e[0-9]*", "licen[cs]ing",
                            "unlicen[cs]e", "copying", "copying[0-9v]*", "eula", "ofl"});
}

bool is_license_keyword(const std::string& word) {
  return is_terms_keyword(word) || matches_any(word, {"copyright", "notice", "notices", "legal"});
}

// legal_words.txt and notice_board.txt are a game's data.
bool has_license_name(const fs::path& file) {
  const Strings words = split_file_name(file.stem());
  const auto is_qualifier = [](const std::string& word) {
    return is_license_keyword(word) ||
           matches_any(word, {"third*", "3rd*", "party", "info*", "and", "open*", "source", "oss"});
  };
  return std::ranges::any_of(split_file_name(file), is_terms_keyword) ||
         (std::ranges::any_of(words, is_license_keyword) &&
          (std::ranges::all_of(words, is_qualifier) || std::ranges::contains(words, "copyright") ||
           file.filename().string().contains("NOTICE")));
}

// COPYING.LESSER, LICENSE-2.0 and COPYING.Music have a suffix that is not a file type.
bool has_text_extension(const fs::path& file) {
  const std::string name = file.filename();
  const std::string extension = lower_case(file.extension().string());
  if (matches_any(extension, {"", ".txt", ".text", ".md", ".markdown", ".rst", ".adoc", ".htm",
                              ".html", ".rtf", ".[0-9]*", ".mit", ".bsd*", ".*gpl*", ".apache*",
                              ".zlib", ".lesser", ".lib"})) {
    return !name.ends_with('~');
  }
  const bool has_upper_case_stem = matches_any(name, {"LICEN[CS]E.*", "COPYING*", "COPYRIGHT.*"});
  return has_upper_case_stem &&
         !matches_any(
             extension,
             {".?",     ".??",   ".[chi]pp", ".[ch]xx", ".[ch]++", ".inl",  ".inc",  ".asm",
              ".cmake", ".lua",  ".bat",     ".cmd",    ".ps1",    ".java", ".json", ".xml",
              ".y*ml",  ".toml", ".ini",     ".cfg",    ".conf",   ".dat",  ".lic",  ".pem",
              ".bak",   ".orig", ".rej",     ".sw?",    ".pdf",    ".svg",  ".*~"});
}

bool is_prose_file(const fs::path& file) {
  // Such a file belongs to a game's activation code, or to its tools.
  const auto is_tooling_word = [](const std::string& word) {
    return matches_any(word, {"key", "keys", "keygen", "serial*", "secret*", "token*", "private",
                              "server", "check*", "header", "template", "cmakelists"});
  };
  if (!has_text_extension(file) || std::ranges::any_of(split_file_name(file), is_tooling_word) ||
      file.filename().string().starts_with('.') || !fs::is_regular_file(file) ||
      fs::file_size(file) > max_license_size) {
    return false;
  }
  const std::string text = "\n" + read_license_text(file);
  return !trim(text).empty() && !text.contains('\0') && !text.starts_with("\n#!") &&
         !text.contains("\n#include") && !text.contains("PRIVATE KEY-----");
}

Paths list_directory(const fs::path& directory) {
  std::error_code error;  // A directory that cannot be read has no terms to offer.
  Paths paths(fs::directory_iterator(directory, error), {});
  std::ranges::sort(paths);
  return paths;
}

bool is_directory_named(const fs::path& path, const Strings& patterns) {
  return matches_any(lower_case(path.filename().string()), patterns) && fs::is_directory(path);
}

}  // namespace

Paths find_license_files(const fs::path& directory) {
  Paths files;
  for (const fs::path& path : list_directory(directory)) {
    if (is_directory_named(path, {"licen[cs]e", "licen[cs]es", "legal"})) {
      // A directory of this name that holds code is a module of the game.
      const Strings names = list_files(path);
      const bool has_code = std::ranges::any_of(names, [](const std::string& name) {
        return matches_any(name, {"*.[ch]", "*.[ch]pp", "*.cc", "*.cxx"});
      });
      for (const auto& name : names) {
        if ((!has_code || std::ranges::any_of(split_file_name(name), is_license_keyword)) &&
            is_prose_file(path / name)) {
          files.push_back(path / name);
        }
      }
    } else if (has_license_name(path) && is_prose_file(path)) {
      files.push_back(path);
    }
  }
  return files;
}

Paths find_project_license_files(const fs::path& directory) {
  Paths files = find_license_files(directory);
  for (const char* pattern : {"doc", "docs", "documentation", "debian"}) {
    for (const fs::path& path : list_directory(directory)) {
      if (is_directory_named(path, {pattern}) && !has_license_terms(files)) {
        files.append_range(find_license_files(path));
      }
    }
  }
  return files;
}

bool is_third_party_list(const fs::path& file) {
  return matches_any(lower_case(file.filename().string()),
                     {"*third*", "*3rd*", "ofl", "ofl[-_.]*", "*[-_.]ofl", "*[-_.]ofl.*"});
}

bool has_license_terms(const Paths& files) {
  return std::ranges::any_of(files, [](const fs::path& file) {
    return !is_third_party_list(file) &&
           !matches_any(lower_case(file.filename().string()), {"*notice*", "copyright*"});
  });
}

std::string read_license_text(const fs::path& file) {
  std::string bytes = read_file(file);
  if (!bytes.starts_with("\xff\xfe")) {
    return bytes;
  }
  std::u16string units((bytes.size() / 2) - 1, u'\0');
  std::memcpy(units.data(), &bytes[2], units.size() * 2);
  try {
    return fs::path(units).string();
  } catch (const fs::filesystem_error&) {
    return bytes;  // It only starts like UTF-16.
  }
}

Strings read_license_texts(const Paths& files) {
  return {std::from_range, files | std::views::transform(read_license_text)};
}

std::string join_license_texts(const Strings& texts) {
  std::string result;
  for (const auto& text : texts) {
    if (!result.contains(text)) {
      result += (result.empty() ? "" : "\n\n") + text;
    }
  }
  return result;
}

}  // namespace ship
