#include "release/dependency_steps.hpp"

#include <algorithm>
#include <format>

#include "deps/build.hpp"
#include "deps/glibc_pin.hpp"
#include "deps/prefix.hpp"
#include "deps/sysroot.hpp"

namespace ship {
namespace {

std::string step_name(const CacheEntry& entry) {
  return entry.path().parent_path().filename().string() + "-" + entry.id();
}

Step cache_step(const CacheEntry& entry, std::string title, const std::string& scope, Strings needs,
                const std::function<void()>& make) {
  return {.name = step_name(entry),
          .title = std::move(title),
          .scope = scope,
          .needs = std::move(needs),
          .action =
              [=] {
                make();
                return entry.id();
              },
          .is_current = [=] { return entry.intact(); },
          .cached = true,
          .compiles = true};
}

/// Adds the steps that install `toolchain`, unless `steps` has them, and returns their names.
Strings add_toolchain_steps(const Toolchain& toolchain, const std::string& scope, Steps& steps) {
  Strings names;
  const auto add_step = [&](const CacheEntry& entry, const std::string& title,
                            const std::function<void()>& make) {
    if (!std::ranges::contains(steps, step_name(entry), &Step::name)) {
      steps.push_back(cache_step(entry, title + " for " + toolchain.name(), scope, names, make));
    }
    names.push_back(step_name(entry));
  };
  if (toolchain.compiler) {
    add_step(toolchain.compiler->get_entry(), "unpack the compiler",
             [&] { toolchain.compiler->install(); });
  }
  if (toolchain.sysroot) {
    add_step(*toolchain.sysroot, "make the sysroot",
             [&] { make_sysroot(*toolchain.compiler, toolchain.glibc); });
  }
  return names;
}

}  // namespace

std::function<std::string(const std::string&)> floor_explainer(const Toolchain& toolchain) {
  return [&toolchain](const std::string& log) {
    return toolchain.sysroot ? explain_floor(log, *toolchain.target, toolchain.glibc) : "";
  };
}

Steps stack_steps(const Pipeline& pipeline, const Stack& stack, const std::string& scope,
                  Strings& results) {
  Steps steps;
  const Toolchain& toolchain = stack.toolchain;
  results.append_range(add_toolchain_steps(toolchain, scope, steps));
  for (const Recipe* recipe : stack.recipes()) {
    steps.push_back(cache_step(unpacked_entry(recipe->source), "unpack " + recipe->source.name,
                               scope, {}, [recipe] { unpack(recipe->source); }));
    if (std::ranges::contains(stack.sources, recipe)) {
      results.push_back(steps.back().name);
    }
  }

  Strings libraries;
  for (const Dependency& dependency : stack.dependencies) {
    Strings needs = add_toolchain_steps(dependency.toolchain, scope, steps);
    needs.push_back(step_name(unpacked_entry(dependency.recipe->source)));
    for (const Dependency& need : dependency.needs) {
      needs.push_back(step_name(need.entry));
    }
    steps.push_back(cache_step(
        dependency.entry,
        std::format("build {} for {}", dependency.name(),
                    dependency.recipe->portable ? "all targets" : dependency.toolchain.name()),
        scope, needs, [&] { build_dependency(dependency, pipeline.jobs_per_step()); }));
    steps.back().explain = floor_explainer(dependency.toolchain);
    libraries.push_back(steps.back().name);
  }
  steps.push_back(cache_step(stack.prefix, "gather the libraries for " + toolchain.name(), scope,
                             libraries, [&] { make_prefix(stack); }));
  results.push_back(steps.back().name);
  return steps;
}

}  // namespace ship
