#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/process.hpp"

namespace ship {

using Catch::Matchers::ContainsSubstring;

inline void write_shell_script(const fs::path& file, const std::string& body) {
  write_file(file, "#!/bin/sh\n" + body + "\n");
  fs::permissions(file, fs::perms::owner_all);
}

/// A PATH that holds only the programs that a test adds.
class MockHost {
 public:
  void add_mock(const std::string& name, const std::string& body) const {
    write_shell_script(get_directory() / "bin" / name, body);
  }

  void add_real_programs(const Strings& names) const {
    fs::create_directories(get_directory() / "bin");
    for (const std::string& name : names) {
      fs::create_symlink(find_program(name).value_or(name), get_directory() / "bin" / name);
    }
  }

  Outcome run_command(const Strings& arguments) const {
    return capture({arguments, get_directory(),
                    Environment{{"PATH", get_directory() / "bin"},
                                {"SHIP_CACHE", get_directory() / "cache"},
                                {"SHIP_SNAPSHOT_URL", ""}}});
  }

  const fs::path& get_directory() const { return directory_.path(); }

 private:
  ScratchFolder directory_;
};

}  // namespace ship
