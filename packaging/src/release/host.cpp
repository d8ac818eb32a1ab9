#include "release/host.hpp"

#include <unistd.h>

#include <cstring>
#include <print>
#include <set>

#include "base/error.hpp"
#include "base/process.hpp"

namespace ship {
namespace {

Strings find_missing_packages(const Strings& packages) {
  // One line a package, with the names that it provides.
  const std::string format = "${db:Status-Status} ${Package}, ${Provides}\n";
  std::set<std::string> missing(std::from_range, packages);
  for (const auto& line : split(output_of({{"dpkg-query", "-W", "-f", format}}), "\n")) {
    if (line.starts_with("installed ")) {
      for (const auto& name : split(line, " ,")) {
        missing.erase(name);
      }
    }
  }
  // For a package such as git, any build of the program of that name will do.
  std::erase_if(missing, [](const std::string& name) { return find_program(name).has_value(); });
  return {std::from_range, missing};
}

std::vector<Strings> get_install_commands(const Strings& packages) {
  std::vector<Strings> commands{{"apt-get", "update"},
                                {"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install",
                                 "-y", "--no-install-recommends"}};
  commands.back().append_range(packages);
  if (geteuid() != 0) {
    for (Strings& command : commands) {
      command.insert(command.begin(), "sudo");
    }
  }
  return commands;
}

/// The third word of what `program --version` prints; absent if it does not run.
std::optional<std::string> query_program_version(const std::string& program) {
  if (!find_program(program)) {
    return std::nullopt;
  }
  const Outcome outcome = capture({{program, "--version"}});
  const Strings words = split(outcome.output, " \n");
  return outcome.status == 0 && words.size() > 2 ? std::optional(words[2]) : std::nullopt;
}

bool is_in_git_repository(fs::path directory) {
  for (directory = fs::weakly_canonical(fs::absolute(directory)); !fs::exists(directory / ".git");
       directory = directory.parent_path()) {
    if (!directory.has_relative_path()) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::expected<std::string, std::string> check_cmake_version() {
  const auto version = query_program_version("cmake");
  if (version && strverscmp(version->c_str(), "4.4") >= 0) {
    return *version;
  }
  return std::unexpected(std::format(
      "Ship needs CMake 4.4 or later, but {}. Unpack it from https://cmake.org/download/, or "
      "install conda-forge's cmake, and put its bin directory first on PATH",
      version ? std::format("the cmake on PATH is {}", printable(*version))
              : "PATH has no cmake that runs"));
}

std::expected<std::string, std::string> check_git_version() {
  if (const auto version = query_program_version("git")) {
    return *version;
  }
  return std::unexpected(
      "Ship needs git for a project in a git repository, but PATH has no git that runs. Install "
      "your system's git package");
}

void require_host_programs(const fs::path& project_directory) {
  auto version = check_cmake_version();
  if (version && is_in_git_repository(project_directory)) {
    version = check_git_version();
  }
  if (!version) {
    throw Error("{}", version.error());
  }
}

void require_packages(const Strings& packages, bool setup) {
  if (!find_program("dpkg-query") || !find_program("apt-get")) {
    std::println("This host has no apt, so these Debian packages were not checked: {}",
                 printable(join(packages, " ")));
    return;
  }
  const Strings missing = find_missing_packages(packages);
  if (missing.empty()) {
    return;
  }
  const auto commands = get_install_commands(missing);
  if (!setup) {
    throw Error("this machine lacks {}.\nAdd --setup, or run:\n  {} && {}", join(missing, ", "),
                join(commands.front(), " "), join(commands.back(), " "));
  }
  std::println("Installing: {}", printable(join(missing, " ")));
  for (const Strings& command : commands) {
    run({command});
  }
}

}  // namespace ship
