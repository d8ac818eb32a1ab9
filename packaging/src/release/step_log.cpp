#include "release/step_log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace ship {

OutputToFile::OutputToFile(const fs::path& file)
    : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)),
      errors_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  write_file(file, "");
  const int log = open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  close(log);
}

OutputToFile::~OutputToFile() {
  std::fflush(nullptr);
  dup2(output_, STDOUT_FILENO);
  dup2(errors_, STDERR_FILENO);
  close(output_);
  close(errors_);
}

std::string relevant_lines(const std::string& log) {
  constexpr std::size_t most = 30;
  constexpr std::size_t longest = 400;
  const Strings signs{"*error:*",
                      "*CMake Error*",
                      "*CPack Error*",
                      "*undefined reference*",
                      "*multiple definition*",
                      "*: cannot find *",
                      "*No space left*"};

  Strings lines = split(log, "\r\n");
  Strings chosen;
  bool explaining = false;  // Compilers and CMake indent what explains an error.
  for (const auto& line : lines) {
    explaining = matches_any(line, signs) || (explaining && line.starts_with(' '));
    if (explaining && chosen.size() < most) {
      chosen.push_back(line);
    }
  }
  if (chosen.empty()) {
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("$ "); });
    chosen.assign(lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), most / 2)),
                  lines.end());
  }
  std::string text;
  for (const auto& line : chosen) {
    text += "  " + line.substr(0, longest) + "\n";
  }
  return text;
}

}  // namespace ship
