#pragma once

#include <string>

#include "base/files.hpp"

namespace ship {

/// While it lives, all that this process and its children print goes to the file.
class OutputToFile {
 public:
  explicit OutputToFile(const fs::path& file);
  ~OutputToFile();
  OutputToFile(const OutputToFile&) = delete;
  OutputToFile& operator=(const OutputToFile&) = delete;

 private:
  int output_;
  int errors_;
};

/// The first errors in a failed step's log, each with the lines that explain it; else its end.
std::string relevant_lines(const std::string& log);

}  // namespace ship
