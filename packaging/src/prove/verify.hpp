#pragma once

#include <vector>

#include "base/files.hpp"
#include "manifest/report.hpp"
#include "prove/game.hpp"
#include "prove/host.hpp"
#include "prove/smoke_step.hpp"
#include "prove/test_system.hpp"

namespace ship {

struct VerifyOptions {
  bool run = true;    ///< If false, the checks that start the program are listed as not run.
  fs::path evidence;  ///< Where screenshots and logs go; none are kept if it is empty.
  TimeLimits limits;
};

/// Audits an archive or folder, then runs it. Any number of threads and processes may do so at
/// once.
Report verify(const fs::path& archive_or_folder, const VerifyOptions& options);

/// Adds to each report a check that the check command printed the same on every target. The reports
/// are of one project.
void compare_check_outputs(std::vector<Report>& reports);

/// Verifies in parallel, and compares those of the same name and version.
std::vector<Report> verify_all(const std::vector<fs::path>& paths, const VerifyOptions& options);

}  // namespace ship
