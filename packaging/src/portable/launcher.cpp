// bin/ship in the portable archive. It starts the real program through the bundled dynamic loader,
// because an ELF interpreter's path cannot be relative to the program.
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "base/bundled_runtime.hpp"

namespace {

int report_failure(const std::string& action, const char* remedy) {
  const std::string reason = std::strerror(errno);
  std::fputs(("error: cannot " + action + ": " + reason + "; " + remedy + "\n").c_str(), stderr);
  return 1;
}

}  // namespace

int main(int argument_count, char** argument_values) {
  std::array<char, PATH_MAX> buffer{};
  if (readlink("/proc/self/exe", buffer.data(), buffer.size() - 1) < 0) {
    return report_failure("read /proc/self/exe", "mount /proc");
  }
  std::string launcher = buffer.data();
  const std::string directory = launcher.substr(0, launcher.rfind('/')) + "/../lib/ship/";
  // Options, unlike LD_LIBRARY_PATH, do not reach child processes. The loader expands $ORIGIN after
  // it splits the list, so the directory's name may contain a colon.
  std::array<std::string, 7> loader_arguments{directory + std::string(ship::bundled_loader_name),
                                              "--inhibit-cache",
                                              "--library-path",
                                              "$ORIGIN",
                                              "--argv0",
                                              launcher,
                                              directory + "ship"};
  std::vector<char*> arguments;
  arguments.reserve(loader_arguments.size() + static_cast<std::size_t>(argument_count));
  for (std::string& argument : loader_arguments) {
    arguments.push_back(argument.data());
  }
  if (argument_count > 1) {
    arguments.append_range(std::span(argument_values + 1, argument_values + argument_count));
  }
  arguments.push_back(nullptr);
  execv(arguments[0], arguments.data());
  return report_failure("run " + loader_arguments[0],
                        "unpack the whole archive, and link to bin/ship instead of copying it");
}
