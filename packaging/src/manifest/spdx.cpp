#include "manifest/spdx.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"

namespace ship {
namespace {

bool is_known_identifier(const std::string& identifier) {
  static const std::set<std::string> identifiers = [] {
    std::set<std::string> words;
    for (const auto& line : split(read_file(share_folder() / "policy/licenses.txt"), "\n")) {
      words.insert_range(split(line.substr(0, line.find('#')), " "));
    }
    return words;
  }();
  return identifiers.contains(identifier) || identifier.starts_with("LicenseRef-");
}

bool names_copyleft_license(std::string_view text) {
  return matches_any(
      " " + replace_all(replace_all(lower_case(text), "/", " "), "cecill-b", ""),
      {"*gpl*", "*general public*", "* mpl*", "*mozilla public*", "* epl*", "*eclipse public*",
       "* cddl*", "* eupl*", "* osl-*", "* cpl-*", "* cecill*", "*gfdl*", "* ms-rl*", "* odbl*",
       "* lal-*", "*by[- ]sa*", "*by[- ]nc[- ]sa*", "*sharealike*", "*share[- ]alike*"});
}

/// Each parse function returns whether what it read is copyleft.
class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text)
      : tokens_(split(replace_all(replace_all(text, "(", " ( "), ")", " ) "), " ")) {
    is_copyleft = parse_disjunction();
    is_well_formed &= index_ == tokens_.size();
  }

  bool is_well_formed = true;
  bool has_unknown_identifier = false;
  bool is_copyleft = false;

 private:
  bool skip_token(std::string_view token) {
    const bool is_next = index_ < tokens_.size() && tokens_[index_] == token;
    index_ += is_next ? 1 : 0;
    return is_next;
  }

  std::string read_identifier() {
    if (index_ == tokens_.size()) {
      is_well_formed = false;
      return "";
    }
    std::string identifier = tokens_[index_++];
    has_unknown_identifier |=
        !is_known_identifier(identifier.substr(0, identifier.find_last_not_of('+') + 1));
    return identifier;
  }

  bool parse_operand() {
    if (skip_token("(")) {
      const bool result = parse_disjunction();
      is_well_formed &= skip_token(")");
      return result;
    }
    const bool result = names_copyleft_license(read_identifier());
    if (skip_token("WITH")) {
      read_identifier();
    }
    return result;
  }

  bool parse_conjunction() {
    bool result = parse_operand();
    while (skip_token("AND")) {
      result |= parse_operand();
    }
    return result;
  }

  bool parse_disjunction() {
    bool result = parse_conjunction();
    while (skip_token("OR")) {
      result &= parse_conjunction();
    }
    return result;
  }

  Strings tokens_;
  std::size_t index_ = 0;
};

}  // namespace

bool is_spdx_expression(std::string_view text) {
  const ExpressionParser parser(text);
  return parser.is_well_formed && !parser.has_unknown_identifier;
}

bool is_copyleft(std::string_view license) {
  const ExpressionParser parser(license);
  return parser.is_well_formed ? parser.is_copyleft : names_copyleft_license(license);
}

std::string combine_licenses(const Strings& licenses) {
  Strings operands;
  for (const auto& license : licenses) {
    const bool is_compound = license.contains(" OR ") || license.contains('(');
    for (const auto& operand : is_compound
                                   ? Strings{licenses.size() == 1 ? license : "(" + license + ")"}
                                   : split(replace_all(license, " AND ", "\n"), "\n")) {
      if (!std::ranges::contains(operands, operand)) {
        operands.push_back(operand);
      }
    }
  }
  return join(operands, " AND ");
}

}  // namespace ship
