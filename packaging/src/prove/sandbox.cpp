#include "prove/sandbox.hpp"

#include <algorithm>
#include <csignal>
#include <map>

namespace ship {
namespace {

// IPC stays shared, because X clients hand their frames over in shared memory.
Strings make_isolation_arguments(const fs::path& bubblewrap) {
  Strings arguments{bubblewrap};
  arguments.append_range(
      split("--unshare-user-try --unshare-pid --unshare-net --cap-drop ALL --die-with-parent "
            "--new-session",
            " "));
  return arguments;
}

Outcome probe_bubblewrap(const fs::path& bubblewrap) {
  Command command{make_isolation_arguments(bubblewrap)};
  command.arguments.append_range(split("--ro-bind / / --dev /dev --proc /proc /bin/sh -c :", " "));
  return capture(command);
}

/// Appends the arguments that make `destination` the union of `directories`. It consists of
/// symlinks, which cost far less than mounts, and of real directories only where several of
/// `directories` have one or where one of `mount_points` is below.
void merge_directories(const std::vector<fs::path>& directories, const fs::path& destination,
                       const std::vector<fs::path>& mount_points, Strings& arguments) {
  std::map<fs::path, std::vector<fs::path>> sources_by_path;
  for (const fs::path& directory : directories) {
    for (const auto& entry : fs::directory_iterator(directory)) {
      sources_by_path[destination / entry.path().filename()].push_back(entry.path());
    }
  }
  const auto is_real_directory = [](const fs::path& path) {
    return fs::is_directory(fs::symlink_status(path));
  };
  for (auto& [path, sources] : sources_by_path) {
    const fs::path first = sources.front();
    const bool contains_mount = std::ranges::any_of(mount_points, [&](const fs::path& mount_point) {
      return (mount_point / "").native().starts_with((path / "").native());
    });
    if (is_real_directory(first) && (sources.size() > 1 || contains_mount)) {
      std::erase_if(sources, std::not_fn(is_real_directory));
      merge_directories(sources, path, mount_points, arguments);
    } else if (!contains_mount) {
      arguments.append_range(
          Strings{"--symlink", fs::is_symlink(first) ? fs::read_symlink(first) : first, path});
    }
  }
}

}  // namespace

std::optional<fs::path> find_host_bubblewrap() {
  const auto program = find_program("bwrap");
  return program && probe_bubblewrap(*program).status == 0 ? program : std::nullopt;
}

std::expected<fs::path, std::string> find_bubblewrap() {
  const fs::path locked = ensure_layer("base") / "usr/bin/bwrap";
  const Outcome probe = probe_bubblewrap(locked);
  if (const auto program = probe.status == 0 ? locked : find_host_bubblewrap()) {
    return *program;
  }
  return std::unexpected(std::string(trim(probe.errors)));
}

Command sandboxed(Command command, const Sandbox& sandbox) {
  std::vector<fs::path> read_only = sandbox.layers;
  read_only.append_range(sandbox.read_only);
  std::vector<fs::path> mount_points{"/dev", "/proc", "/sys", "/tmp"};
  mount_points.append_range(sandbox.writable);
  mount_points.append_range(read_only);

  Strings line = make_isolation_arguments(sandbox.bubblewrap);
  line.append_range(split("--dev /dev --proc /proc --ro-bind-try /sys /sys --tmpfs /tmp", " "));
  merge_directories(sandbox.layers, "/", mount_points, line);
  for (const auto& path : sandbox.writable) {
    line.append_range(Strings{"--bind", path, path});
  }
  for (const auto& path : read_only) {
    line.append_range(Strings{"--ro-bind", path, path});
  }
  line.append_range(Strings{"--chdir", command.folder.empty() ? "/" : command.folder, "--"});
  line.append_range(command.arguments);
  command.arguments = std::move(line);
  return command;
}

// The sweeper receives SIGTERM, its parent-death signal, only if this process dies. Its delay lets
// the other children exit first.
Workspace::Workspace()
    : folder_(std::in_place),
      sweeper_({{"/bin/sh", "-c",
                 R"(trap : TERM HUP; sleep 2147483647 & wait; trap '' TERM HUP; kill -9 $!
                    sleep 1; chmod -R u+w "$0"; rm -rf "$0")",
                 path()}},
               Process::Output::captured) {}

Workspace::~Workspace() {
  folder_.reset();
  sweeper_.send(SIGKILL);
}

}  // namespace ship
