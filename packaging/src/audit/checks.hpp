#pragma once

#include <string>
#include <vector>

#include "audit/subject.hpp"
#include "manifest/report.hpp"

namespace ship {

/// What one check saw. Any finding fails it, even if it could not run in full.
struct Verdict {
  std::string detail;
  std::vector<Finding> findings;
  bool ran = true;

  void add(std::string file, std::string cause, std::string remedy) {
    findings.push_back({std::move(file), std::move(cause), std::move(remedy)});
  }
};

/// "a, b, c and 12 more".
std::string first_few(const Strings& names);

// check_libraries.cpp: what the loader finds.
Verdict check_libraries_present(const Subject& subject);
Verdict check_architecture(const Subject& subject);
Verdict check_symbols_present(const Subject& subject);
Verdict check_system_libraries_left_out(const Subject& subject);
Verdict check_runpaths(const Subject& subject);

// check_floors.cpp: what the oldest system offers.
Verdict check_windows_floor(const Subject& subject);
Verdict check_symbol_versions(const Subject& subject);
Verdict check_split_libraries(const Subject& subject);
Verdict check_large_files(const Subject& subject);

// check_code.cpp: how the binaries were built.
Verdict check_build_paths(const Subject& subject);
Verdict check_hardening(const Subject& subject);
Verdict check_features(const Subject& subject);
Verdict check_instructions(const Subject& subject);

// check_files.cpp: names, modes and hashes.
Verdict check_entries(const Subject& subject);
Verdict check_names_and_licenses(const Subject& subject);
Verdict check_data(const Subject& subject);

}  // namespace ship
