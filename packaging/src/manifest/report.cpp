#include "manifest/report.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace ship {

NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::not_run, "not run"},
                                      {Status::passed, "passed"},
                                      {Status::failed, "failed"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, file, cause, remedy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Check, id, title, status, detail, findings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, subject, target, checks, check_output, screenshot)

std::string to_text(Status status) { return nlohmann::json(status); }

namespace {

std::string to_text(const Check& check) {
  const std::string status =
      check.status == Status::failed ? "FAILED" : ship::to_text(check.status);
  std::string text = std::format("  {:<8} {:<11} {}{}{}\n", status, check.id, check.title,
                                 check.detail.empty() ? "" : ": ", check.detail);
  for (const Finding& finding : check.findings) {
    text += std::format("      {}: {}\n        remedy: {}\n", finding.file, finding.cause,
                        finding.remedy);
  }
  return printable(text);
}

}  // namespace

int Report::count(Status status) const {
  return static_cast<int>(std::ranges::count(checks, status, &Check::status));
}

std::string to_text(const Report& report) {
  std::string text = printable(std::format(
      "{} ({})\n", report.subject, report.target.empty() ? "target unknown" : report.target));
  for (const Check& check : report.checks) {
    text += to_text(check);
  }
  return text + std::format("  {} passed, {} failed, {} not run\n", report.count(Status::passed),
                            report.count(Status::failed), report.count(Status::not_run));
}

std::string shortcomings(const Report& report) {
  std::string text;
  for (const Check& check : report.checks) {
    text += check.status == Status::passed ? "" : to_text(check);
  }
  return text;
}

std::string to_json_text(const std::vector<Report>& reports) {
  return nlohmann::json(reports).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) +
         "\n";
}

std::vector<Report> parse_reports(std::string_view json_text) {
  return nlohmann::json::parse(json_text).get<std::vector<Report>>();
}

}  // namespace ship
