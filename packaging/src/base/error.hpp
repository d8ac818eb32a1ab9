#pragma once

#include <format>
#include <stdexcept>
#include <utility>

namespace ship {

/// A failure that the user can act on: exit status 1. The message names the cause and the remedy.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(std::format_string<Args...> format, Args&&... args)
      : std::runtime_error(std::format(format, std::forward<Args>(args)...)) {}
};

/// A wrong command line: exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace ship
