#include "audit/audit.hpp"

#include <array>
#include <format>

#include "audit/checks.hpp"

namespace ship {
namespace {

/// `anything` needs no target; the rest are not run without one.
enum class Scope : std::uint8_t { anything, any_target, gnu_linux, linux_32_bit, windows };

struct Rule {
  std::string_view id;
  std::string_view title;
  Scope scope;
  Verdict (*check)(const Subject&);
};

Verdict check_paths(const Subject& subject) {
  Verdict verdict = check_runpaths(subject);
  std::ranges::move(check_build_paths(subject).findings, std::back_inserter(verdict.findings));
  return verdict;
}

constexpr std::array<Rule, 15> rules{{
    {"A1", "every library is there", Scope::any_target, check_libraries_present},
    {"A2", "one architecture", Scope::anything, check_architecture},
    {"A3", "bundled libraries have every symbol", Scope::any_target, check_symbols_present},
    {"A4", "imports suit the oldest Windows", Scope::windows, check_windows_floor},
    {"A5", "symbol versions are within the floor", Scope::gnu_linux, check_symbol_versions},
    {"A6", "libpthread, libdl and librt are named", Scope::gnu_linux, check_split_libraries},
    {"A7", "no system library is bundled", Scope::gnu_linux, check_system_libraries_left_out},
    {"A8", "paths in binaries are portable", Scope::any_target, check_paths},
    {"A9", "entries unpack safely and can start", Scope::anything, check_entries},
    {"A10", "memory protection is on", Scope::any_target, check_hardening},
    {"A11", "large-file support", Scope::linux_32_bit, check_large_files},
    {"A12", "back ends and codecs are built in", Scope::any_target, check_features},
    {"A13", "nothing beyond SSE2 is plainly unguarded", Scope::any_target, check_instructions},
    {"A14", "names, stray files and licences", Scope::anything, check_names_and_licenses},
    {"A15", "files and embedded data are whole", Scope::anything, check_data},
}};

bool applies(Scope scope, const Target& target) {
  switch (scope) {
    case Scope::gnu_linux:
      return target.is_linux();
    case Scope::linux_32_bit:
      return target.is_linux() && target.bits == 32;
    case Scope::windows:
      return !target.is_linux();
    default:
      return true;
  }
}

Check apply(const Rule& rule, const Subject& subject) {
  Verdict verdict = subject.target || rule.scope == Scope::anything
                        ? rule.check(subject)
                        : Verdict{.detail = "it has no binary for any target", .ran = false};
  const Status status = !verdict.findings.empty() ? Status::failed
                        : verdict.ran             ? Status::passed
                                                  : Status::not_run;
  return {std::string(rule.id), std::string(rule.title), status, std::move(verdict.detail),
          std::move(verdict.findings)};
}

}  // namespace

std::string first_few(const Strings& names) {
  constexpr std::ptrdiff_t shown = 6;
  return std::ssize(names) <= shown
             ? join(names, ", ")
             : std::format("{} and {} more", join({names.begin(), names.begin() + shown}, ", "),
                           std::ssize(names) - shown);
}

Audit audit(const fs::path& archive_or_folder) {
  const Subject subject(archive_or_folder);
  Audit result{.target = subject.target, .manifest = subject.manifest};
  result.report.subject = name_of(archive_or_folder);
  result.report.target = subject.target ? subject.target->name : "";
  for (const Item* program : subject.programs) {
    result.programs.push_back(program->path);
  }
  for (const Rule& rule : rules) {
    if (!subject.target || applies(rule.scope, *subject.target)) {
      result.report.checks.push_back(apply(rule, subject));
    }
  }
  return result;
}

}  // namespace ship
