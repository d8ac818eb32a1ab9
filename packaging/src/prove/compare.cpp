
#include <algorithm>
#include <format>
#include <sstream>

#include "prove/proof.hpp"
#include "prove/verify.hpp"

namespace ship {
namespace {

Check check_command_of(const Report& report) {
  const auto found = std::ranges::find(report.checks, "check", &Check::id);
  return found == report.checks.end() ? Check{} : *found;
}

Check compare_with_others(const Report& report, const std::vector<Report>& reports) {
  Check check{"R9", "its check command prints the same on every target"};
  if (const Check own = check_command_of(report); own.status != Status::passed) {
    check.detail = own.status == Status::failed ? "its check command failed" : own.detail;
    return check;
  }
  Strings others;
  for (const Report& other : reports) {
    if (&other == &report || check_command_of(other).status != Status::passed) {
      continue;
    }
    others.push_back(other.target);
    if (const auto difference = first_difference(report.check_output, other.check_output)) {
      check.findings.push_back(
          {report.subject, std::format("{} as on {}", *difference, other.target),
           "print only what is the same everywhere; for floating point, use SSE2, "
           "-ffp-contract=off and no libm function but sqrt"});
    }
  }
  if (check.findings.empty() && report.check_output.empty()) {
    check.detail = "its check command prints nothing on standard output to compare";
    return check;
  }
  if (others.empty()) {
    check.detail = "no other archive's check command ran to success";
    return check;
  }
  check.status = check.findings.empty() ? Status::passed : Status::failed;
  check.detail = "compared with " + join(others, ", ");
  return check;
}

}  // namespace

std::optional<std::string> first_difference(std::string_view ours, std::string_view theirs) {
  std::istringstream our_lines(replace_all(ours, "\r\n", "\n"));
  std::istringstream their_lines(replace_all(theirs, "\r\n", "\n"));
  const auto next = [](std::istream& lines) {
    std::string line;
    return std::getline(lines, line) ? std::format("\"{}\"", line) : "absent";
  };
  for (int number = 1; our_lines || their_lines; ++number) {
    const std::string our_line = next(our_lines);
    const std::string their_line = next(their_lines);
    if (our_line != their_line) {
      return std::format("line {} is {}, not {}", number, our_line, their_line);
    }
  }
  return std::nullopt;
}

void compare_check_outputs(std::vector<Report>& reports) {
  for (Report& report : reports) {
    if (reports.size() > 1 && !check_command_of(report).id.empty()) {
      report.checks.push_back(compare_with_others(report, reports));
    }
  }
}

}  // namespace ship
