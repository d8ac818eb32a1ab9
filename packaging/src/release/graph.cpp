#include "release/graph.hpp"

#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <format>
#include <future>
#include <print>

#include "base/error.hpp"
#include "fetch/tools.hpp"
#include "release/step_log.hpp"

namespace ship {
namespace {

// The Ninja file holds no user's text: the names of steps are plain, and paths are relative.
// No step creates its output file, so Ninja runs every edge, and compares no timestamps.
constexpr std::string_view ninja_rules = "rule step\n  command = exec ./ship step $step\n";

/// Adds the edges for a step and what it needs, by name. False if nothing need be done for it.
bool add_edges(const Steps& steps, const std::string& name, Table& edges) {
  if (edges.contains(name)) {
    return !edges[name].empty();
  }
  const Step& step = *std::ranges::find(steps, name, &Step::name);
  if (step.is_current()) {
    edges[name] = "";
    return false;
  }
  std::string inputs;
  for (const auto& need : step.needs) {
    inputs += add_edges(steps, need, edges) ? " step-" + need : "";
  }
  edges[name] =
      std::format("build step-{0}: step{1}\n  step = {2} {0}\n  description = {3}\n{4}", name,
                  inputs, step.scope, step.title, step.compiles ? "  pool = compiling\n" : "");
  return true;
}

// Side by side, since asking what is current is most of a release that has nothing to do.
std::string edges_for(const Steps& steps, const Strings& goals) {
  std::vector<std::future<Table>> parts;
  for (const auto& goal : goals) {
    parts.push_back(std::async(std::launch::async, [&steps, goal] {
      Table edges;
      add_edges(steps, goal, edges);
      return edges;
    }));
  }
  Table edges;
  for (auto& part : parts) {
    for (const auto& [name, edge] : part.get()) {
      // Another release may have filled a cache entry between two askings.
      edges[name] = edge.empty() ? edges[name] : edge;
    }
  }
  // In the order of the steps, which is the order in which Ninja starts them.
  std::string text;
  for (const Step& step : steps) {
    text += std::exchange(edges[step.name], "");
  }
  return text;
}

// A step keeps its locks until all that it started has ended, so that the next release never meets
// the remains of an interrupted one.
void stop_with_descendants(int /*signal*/) {
  kill(0, SIGTERM);  // Ninja gives each step a process group of its own.
  alarm(3);
  while (wait(nullptr) > 0) {
  }
  _exit(1);
}

void end_with_the_release() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  struct sigaction action{};
  action.sa_handler = stop_with_descendants;
  sigaddset(&action.sa_mask, SIGTERM);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    sigaction(signal, &action, nullptr);
  }
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

}  // namespace

void run_graph(const Pipeline& pipeline, const Steps& steps, const Strings& goals) {
  const std::string edges = edges_for(steps, goals);
  if (edges.empty()) {
    return;
  }
  write_if_changed(pipeline.folder / "build.ninja",
                   std::format("pool compiling\n  depth = {}\n{}{}", pipeline.compiling_steps(),
                               ninja_rules, edges));
  fs::remove(pipeline.folder / "ship");
  fs::create_symlink(this_program(), pipeline.folder / "ship");

  // The other steps often wait, for a disk or a game, so more of them run.
  Process ninja({{get_tool_path("ninja"), "-j", std::to_string(2 * pipeline.compiling_steps())},
                 pipeline.folder,
                 pipeline.environment()},
                Process::Output::shared);
  if (ninja.wait() != 0) {
    throw Error("stopped before publishing anything; each step's log is in {}",
                (pipeline.folder / "logs").string());
  }
}

int run_step(const Pipeline& pipeline, const Step& step) {
  end_with_the_release();
  const FileLock lock(pipeline.folder / "locks" / (step.cached ? step.name : step.scope));
  umask(022);
  const fs::path log = pipeline.folder / "logs" / (step.name + ".log");
  std::string failure;
  {
    const OutputToFile redirection(log);
    try {
      step.action();
      return 0;
    } catch (const std::exception& error) {
      failure = error.what();
    }
  }
  const std::string text = read_file(log);
  std::print(stderr, "{}",
             printable(std::format("{}error: could not {}: {}\n{}The whole log: {}\n",
                                   relevant_lines(text), step.title, failure,
                                   step.explain ? step.explain(text) : "", log.string())));
  return 1;
}

}  // namespace ship
