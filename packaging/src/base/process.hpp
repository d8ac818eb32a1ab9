#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace ship {

using Environment = std::map<std::string, std::string>;

Environment current_environment();
/// An empty value counts as unset.
std::optional<std::string> environment_value(const char* name);
std::optional<fs::path> find_program(std::string_view name);

/// No shell is involved: each argument arrives as it is.
struct Command {
  Strings arguments;
  fs::path folder;                         ///< The working folder; ours if empty.
  std::optional<Environment> environment;  ///< All of it; ours if absent.
};

/// A running program. It ends with its owner, and with the thread that started it.
class Process {
 public:
  enum class Output {
    shared,   ///< It uses our standard input, output and error.
    captured  ///< It has no input and its own process group; we keep what it prints.
  };

  Process(const Command& command, Output output);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// The exit status (128 + N for signal N), or nothing if it is still running at the limit.
  std::optional<int> wait_for(std::chrono::milliseconds limit);
  int wait();
  /// Reaches a captured program's children too.
  void send(int signal) const;
  pid_t id() const { return id_; }
  /// What a captured program has printed so far.
  std::string output() const;
  std::string errors() const;

 private:
  pid_t id_ = 0;
  int output_ = -1;
  int errors_ = -1;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

Outcome capture(const Command& command);
/// Standard output; throws with what the program said if it fails.
std::string output_of(const Command& command);
/// Prints the command and lets it print; throws if it fails.
void run(const Command& command);

}  // namespace ship
