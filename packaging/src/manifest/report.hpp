#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ship {

struct Finding {
  std::string file;
  std::string cause;
  std::string remedy;
};

enum class Status : std::uint8_t { passed, failed, not_run };

/// "passed", "failed" or "not run".
std::string to_text(Status status);

struct Check {
  std::string id;  ///< "A1", "old-glibc", ...
  std::string title;
  Status status = Status::not_run;
  std::string detail;  ///< What was seen, or why it was not run.
  std::vector<Finding> findings;
};

/// All that is known of one archive or folder.
struct Report {
  std::string subject;
  std::string target;  ///< Empty if its binaries do not tell.
  std::vector<Check> checks;
  std::string check_output;  ///< What the project's check command printed, if it ran.
  std::string screenshot;    ///< The name of a PNG in the evidence folder, if one was taken.

  int count(Status status) const;
};

/// For a terminal: a line a check, and each finding with its file, cause and remedy.
std::string to_text(const Report& report);
/// Only the checks that failed or did not run.
std::string shortcomings(const Report& report);
std::string to_json_text(const std::vector<Report>& reports);
std::vector<Report> parse_reports(std::string_view json_text);

}  // namespace ship
