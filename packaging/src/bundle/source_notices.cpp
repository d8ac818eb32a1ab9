#include "bundle/source_notices.hpp"

#include <algorithm>
#include <cctype>

namespace ship {
namespace {

/// The offset after the first `terminator` from `offset`, or else the end of `text`.
std::size_t find_end(std::string_view text, std::size_t offset, std::string_view terminator) {
  const std::size_t found = text.find(terminator, offset);
  return found == std::string_view::npos ? text.size() : found + terminator.size();
}

std::size_t skip_string_literal(std::string_view text, std::size_t offset) {
  const char quote = text[offset];
  for (++offset; offset < text.size() && text[offset] != quote && text[offset] != '\n'; ++offset) {
    offset += text[offset] == '\\' ? 1U : 0U;
  }
  return offset + 1;
}

/// Comments on consecutive lines count as one.
std::vector<std::string_view> list_c_comments(std::string_view text) {
  std::vector<std::string_view> comments;
  std::size_t block_begin = 0;
  std::size_t block_end = 0;
  for (std::size_t offset = 0; (offset = text.find_first_of("/\"'", offset)) < text.size();) {
    const std::string_view opening = text.substr(offset, 2);
    if (opening != "/*" && opening != "//") {
      offset = opening[0] == '/' ? offset + 1 : skip_string_literal(text, offset);
      continue;
    }
    const std::string_view gap = text.substr(block_end, offset - block_end);
    if (comments.empty() || !trim(gap).empty() || std::ranges::count(gap, '\n') > 1) {
      comments.emplace_back();
      block_begin = offset;
    }
    offset = block_end = opening == "/*" ? find_end(text, offset + 2, "*/")
                                         : std::min(text.find('\n', offset), text.size());
    comments.back() = text.substr(block_begin, block_end - block_begin);
  }
  return comments;
}

/// Wayland's protocol files have an element for the notice.
std::vector<std::string_view> list_xml_comments(std::string_view text) {
  std::vector<std::string_view> comments;
  for (const auto& [opening, closing] :
       {std::pair{"<copyright>", "</copyright>"}, {"<!--", "-->"}}) {
    for (std::size_t offset = 0; (offset = find_end(text, offset, opening)) < text.size();) {
      comments.push_back(text.substr(offset, text.find(closing, offset) - offset));
    }
  }
  return comments;
}

bool contains_phrase(std::string_view text, const Strings& phrases) {
  const std::string words = normalize_prose(text);
  return std::ranges::any_of(phrases, [&](const auto& phrase) { return words.contains(phrase); });
}

}  // namespace

std::string normalize_prose(std::string_view text) {
  std::string words;
  for (const char character : text) {
    if (const auto byte = static_cast<unsigned char>(character);
        std::isalpha(byte) != 0 || byte >= 0x80) {
      words += static_cast<char>(std::tolower(byte));
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  return std::string(trim(words));
}

bool grants_license(std::string_view notice) {
  static const Strings phrases{"permission is hereby granted",
                               "permission is granted to",
                               "permission to use",
                               "redistribution and use in",
                               "spdx license identifier",
                               "licensed under",
                               "is free software",
                               "subject to the terms of the",
                               "boost software license",
                               "mit license",
                               "mit licence",
                               "bsd license",
                               "zlib license",
                               "into the public domain",
                               "is in the public domain"};
  return contains_phrase(notice, phrases);
}

Strings extract_notices(std::string_view source_text) {
  const auto comments = trim(source_text).starts_with('<') ? list_xml_comments(source_text)
                                                           : list_c_comments(source_text);
  Strings notices;
  std::string_view first_claim;
  for (std::size_t index = 0; index < comments.size(); ++index) {
    const std::string_view comment = comments[index];
    if (grants_license(comment)) {
      // The copyright line may be a comment of its own, just above the terms.
      const bool is_split = index > 0 && comments[index - 1].data() == first_claim.data();
      notices.push_back((is_split ? std::string(first_claim) + "\n" : "") +
                        std::string(trim(comment)) + "\n");
    } else if (first_claim.empty() &&
               contains_phrase(comment, {"copyright", "public domain", "©"})) {
      first_claim = comment;
    }
  }
  if (notices.empty() && !first_claim.empty()) {
    notices.push_back(std::string(trim(first_claim)) + "\n");
  }
  return notices;
}

Strings read_notices(const fs::path& source_file) {
  const MappedFile file(source_file);
  return file.bytes().contains('\0') ? Strings() : extract_notices(file.bytes());
}

std::string find_copyright_holder(std::string_view notice) {
  for (const auto& line : split(lower_case(notice), "\r\n")) {
    const std::size_t claim = std::min({line.find("copyright"), line.find("(c)"), line.find("©")});
    const bool is_claim = claim != std::string::npos &&
                          matches_any(line, {"*[12][09][0-9][0-9]*", "*copyright (c)*", "*©*"});
    if (!is_claim) {
      continue;
    }
    // What follows the name is an address, or a formula.
    const std::string rest = replace_all(line.substr(claim), "©", " ");
    Strings words = split(
        normalize_prose(rest.substr(0, std::min(rest.find('<'), rest.find("all rights")))), " ");
    std::erase_if(words, [](const std::string& word) {
      return matches_any(word, {"copyright*", "c", "by", "present"});
    });
    words.resize(std::min<std::size_t>(words.size(), 2));
    if (!words.empty()) {
      return join(words, " ");
    }
  }
  return "";
}

std::string find_spdx_tag(std::string_view notice) {
  notice.remove_prefix(find_end(notice, 0, "SPDX-License-Identifier:"));
  return std::string(trim(notice.substr(0, notice.find_first_of("\r\n*"))));
}

}  // namespace ship
