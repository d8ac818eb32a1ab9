#include "app/console.hpp"

#include "base/error.hpp"
#include "base/os.hpp"

namespace cliffhop::app {
namespace {

std::optional<std::string> held_reports;

}  // namespace

void print(std::string_view text) {
  if (!os::print(os::Stream::output, text)) {
    throw Error("cannot write to standard output. Check where it leads, and the free space.");
  }
}

void report(std::string_view kind, std::string_view message) {
  const std::string line = join("cliffhop: ", kind, ": ", printable(message), "\n");
  if (held_reports) {
    *held_reports += line;
  } else {
    os::print(os::Stream::errors, line);
  }
}

HeldReports::HeldReports() { held_reports.emplace(); }

HeldReports::~HeldReports() {
  os::print(os::Stream::errors, *held_reports);
  held_reports.reset();
}

}  // namespace cliffhop::app
