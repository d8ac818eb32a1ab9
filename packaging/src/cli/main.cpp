// The command line. Exit status: 0 fine, 1 the input or a check failed, 2 wrong usage.
#include <malloc.h>
#include <sched.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <print>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "fetch/substitution.hpp"
#include "fetch/update.hpp"
#include "game/resources.hpp"
#include "release/release.hpp"
#include "release/steps.hpp"

namespace ship {
namespace {

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// What the options of all commands fill in.
struct Arguments {
  std::string project =
      environment_value("SHIP_PROJECT").value_or(".");  // scripts/release sets it.
  Strings targets;
  Strings paths;
  std::string out;
  std::string key;
  std::string mirror;
  std::string binary_dir;
  std::string host_libraries;
  std::string scope;
  std::string name;
  std::string version;
  std::string description;
  std::string archive;
  std::string pieces;
  std::string moment;
  Strings link_command;
  int jobs = usable_cores();
  bool setup = false;
  bool embed = false;
  bool no_run = false;
  bool strict = false;
  bool json = false;
  bool check_reproducible = false;
  bool downloads = false;

  std::vector<fs::path> as_paths() const { return {paths.begin(), paths.end()}; }
  PublishOptions publishing() const { return {out, key, strict}; }

  std::vector<Target> chosen_targets() const {
    std::vector<Target> named;
    for (const auto& target : targets) {
      named.push_back(target_named(target));
    }
    std::vector<Target> chosen;
    std::ranges::copy_if(all_targets, std::back_inserter(chosen), [&](const Target& target) {
      return named.empty() || std::ranges::contains(named, target);
    });
    return chosen;
  }
};

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "ship " SHIP_VERSION);
    app_.require_subcommand(0, 1);  // Or a misspelt command would not be named.
    add_release();
    add_verify();
    add_merge();
    add_upkeep();
    add_internal();
  }

  int run(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw UsageError("{}; see --help", error.what());
    }
    if (app_.get_subcommands().empty()) {
      throw UsageError("name a command, such as release; see --help");
    }
    if (!given_.mirror.empty()) {
      setenv("SHIP_MIRROR", given_.mirror.c_str(), 1);
    }
    if (given_.strict) {
      refuse_substitutions();
    }
    return actions_.at(app_.get_subcommands().at(0))();
  }

 private:
  CLI::App& command(const char* name, const char* summary, std::function<int()> action) {
    CLI::App* added = app_.add_subcommand(name, summary);
    actions_[added] = std::move(action);
    return *added;
  }

  void add_project(CLI::App& c) {
    c.add_option("--project", given_.project, "The game's folder")->type_name("DIR");
  }
  void add_setup(CLI::App& c) {
    c.add_flag("--setup", given_.setup,
               "In a checkout, first install the Debian packages that building Ship takes");
  }
  void add_mirror(CLI::App& c) {
    c.add_option("--mirror", given_.mirror, "The Debian mirror; the host's by default")
        ->type_name("URL");
  }
  void add_targets(CLI::App& c) {
    c.add_option("--target", given_.targets, "linux-x86, linux-x64, win32 or win64; all by default")
        ->type_name("T")
        ->delimiter(',');
  }
  void add_publishing(CLI::App& c) {
    c.add_option("--out", given_.out, "Where the archives go; dist/ by default")->type_name("DIR");
    c.add_option("--sign", given_.key, "Sign SHA256SUMS with this minisign secret key")
        ->type_name("KEY");
    c.add_flag("--strict", given_.strict,
               "Refuse a dirty or untagged tree, a changed source revision or a check not run");
  }

  void add_release() {
    CLI::App& c = command("release", "Build, package and verify a game's archives", [this] {
      ReleaseOptions options{given_.project,      {},
                             given_.publishing(), given_.jobs,
                             !given_.no_run,      given_.check_reproducible};
      for (const Target& target : given_.chosen_targets()) {
        options.variants.push_back({target, given_.embed});
      }
      release(options);
      return 0;
    });
    add_setup(c);
    add_targets(c);
    c.add_flag("--embed", given_.embed, "Make the program one file: data and libraries inside it");
    add_project(c);
    add_publishing(c);
    c.add_flag("--no-run", given_.no_run, "Audit the archives, but do not start them");
    c.add_flag("--check-reproducible", given_.check_reproducible,
               "Build twice, and name what differs");
    c.add_option("-j,--jobs", given_.jobs, "How many cores to use")
        ->type_name("N")
        ->check(CLI::Range(1, 4096));
    add_mirror(c);
    c.footer("SHIP_CACHE moves the cache of sources and libraries.");
  }

  void add_verify() {
    CLI::App& c = command("verify", "Audit, then run, any archive or unpacked folder", [this] {
      return verify_paths(
          {given_.as_paths(), given_.out, given_.no_run, given_.json, given_.strict});
    });
    c.add_option("PATH", given_.paths, "Archives or folders")->required();
    c.add_flag("--static", given_.no_run, "Only audit: execute nothing");
    c.add_flag("--json", given_.json, "Print the reports as JSON");
    c.add_flag("--strict", given_.strict, "Fail if a check could not run");
    c.add_option("--report", given_.out, "Keep screenshots and logs here")->type_name("DIR");
    add_setup(c);
    add_mirror(c);
  }

  void add_merge() {
    CLI::App& c =
        command("merge", "Make one release of the parts that several machines built", [this] {
          given_.out = given_.out.empty() ? "dist" : given_.out;
          merge(given_.as_paths(), given_.publishing());
          return 0;
        });
    c.add_option("DIR", given_.paths, "The parts' dist folders")->required();
    add_setup(c);
    add_publishing(c);
    add_mirror(c);
  }

  void add_upkeep() {
    add_project(command("init", "Write a commented ship.toml",
                        [this] { return init_project(given_.project); }));

    CLI::App& check = command("doctor", "Say what this machine lacks", [this] {
      return doctor(given_.chosen_targets(), given_.as_paths(), given_.setup);
    });
    add_targets(check);
    add_setup(check);
    check.add_option("--packages", given_.paths, "Check the Debian packages in this list instead")
        ->type_name("FILE");

    CLI::App& update = command("update", "Move the locks to Debian's current revisions", [this] {
      update_locks(given_.project, given_.paths);
      return 0;
    });
    update.add_option("NAME", given_.paths, "Package sets or lock entries; all by default");
    add_project(update);
    add_mirror(update);

    command("clean", "Empty the cache", [this] {
      return clean_cache(given_.downloads);
    }).add_flag("--downloads", given_.downloads, "Remove the downloaded sources too");
  }

  // Toolchain files, Ninja, CMake and CPack call these. An empty group hides them from --help.
  void add_internal() {
    CLI::App& supply = command("provide", "Build a toolchain file's dependencies", [this] {
      if (given_.targets.empty()) {
        provide_for_host(given_.project, split(given_.host_libraries, ";"), given_.binary_dir,
                         given_.jobs);
      } else {
        provide(given_.project, {target_named(given_.targets[0]), given_.embed}, given_.binary_dir,
                given_.jobs);
      }
      return 0;
    });
    supply.group("");
    add_project(supply);
    add_targets(supply);
    supply.add_flag("--embed", given_.embed);
    supply.add_option("--host", given_.host_libraries);
    supply.add_option("--binary-dir", given_.binary_dir)->required();

    CLI::App& step = command("step", "Run one step of a release",
                             [this] { return run_named_step(given_.scope, given_.name); });
    step.group("");
    step.add_option("SCOPE", given_.scope)->required();
    step.add_option("NAME", given_.name)->required();

    CLI::App& hook = command("hook", "Do Ship's part of configuring or packaging", [this] {
      if (given_.moment == "link") {
        const Project project = load_project(given_.project);
        return link_with_resources({project, variant_named(given_.scope), given_.binary_dir},
                                   given_.link_command);
      }
      return run_hook(
          {given_.moment,
           given_.project,
           given_.scope,
           given_.binary_dir,
           {.name = given_.name, .version = given_.version, .description = given_.description},
           given_.out,
           given_.archive,
           {given_.jobs, given_.pieces}});
    });
    hook.group("");
    add_project(hook);
    hook.add_option("MOMENT", given_.moment)->required();
    hook.add_option("LINK_COMMAND", given_.link_command);
    hook.add_option("--variant", given_.scope);
    hook.add_option("--binary-dir", given_.binary_dir);
    hook.add_option("--name", given_.name);
    hook.add_option("--project-version", given_.version);
    hook.add_option("--description", given_.description);
    hook.add_option("--folder", given_.out);
    hook.add_option("--archive", given_.archive);
    hook.add_option("--jobs", given_.jobs);
    hook.add_option("--pieces", given_.pieces);
  }

  CLI::App app_{"Releases a CMake + SDL2 game for Linux and Windows, and proves each archive.",
                "ship"};
  Arguments given_;
  std::map<const CLI::App*, std::function<int()>> actions_;
};

int fail(const std::exception& error, int status) {
  std::fflush(stdout);
  std::println(stderr, "error: {}", printable(error.what()));
  return status;
}

}  // namespace
}  // namespace ship

int main(int count, char** words) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // Packing takes and frees megabytes for each file. Reusing them spares the kernel's page faults.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  try {
    return ship::CommandLine().run(count, words);
  } catch (const ship::UsageError& error) {
    return ship::fail(error, 2);
  } catch (const std::exception& error) {
    return ship::fail(error, 1);
  }
}
