#pragma once

#include <string_view>

namespace cliffhop::app {

// Results, on standard output.
void print(std::string_view text);

// One line on standard error. It may quote a file, so control characters are made harmless.
void report(std::string_view kind, std::string_view message);
inline void warn(std::string_view message) { report("warning", message); }

// While one exists, reports wait, so that they do not spoil a screen drawn in the terminal.
class HeldReports {
 public:
  HeldReports();
  HeldReports(const HeldReports&) = delete;
  HeldReports& operator=(const HeldReports&) = delete;
  ~HeldReports();
};

}  // namespace cliffhop::app
