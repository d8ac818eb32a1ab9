#pragma once

#include "base/error.hpp"
#include "base/target.hpp"
#include "base/text.hpp"

namespace ship {

/// A sentence for each part of a target's runtime tests that this host's kernel does not allow.
/// Downloads nothing.
Strings host_limits(const Target& target);

/// Why a check cannot be made here. The check is then listed as not run.
class CannotRun : public Error {
 public:
  using Error::Error;
};

bool kernel_runs_programs(const Target& target);
/// Throws CannotRun unless kernel_runs_programs(target).
void require_program_support(const Target& target);

/// The limit that host_limits() reports if no sandbox can be created, because of `cause`.
std::string describe_missing_sandbox(const Target& target, std::string_view cause);

}  // namespace ship
