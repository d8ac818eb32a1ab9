#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "prove/layer.hpp"

namespace ship {

struct Sandbox {
  fs::path bubblewrap;
  Layers layers;  ///< Merged into the root directory. Each is also mounted at its own path.
  std::vector<fs::path> writable;
  std::vector<fs::path> read_only;  ///< For root too. They may be inside writable directories.
};

/// The path of a bwrap that can create a sandbox on this host: the locked one, or else the host's.
/// The error is the locked one's message.
std::expected<fs::path, std::string> find_bubblewrap();
/// The host's bwrap, if it can create a sandbox. It may be setuid, or have an AppArmor profile.
std::optional<fs::path> find_host_bubblewrap();

/// The command inside bubblewrap: no network, no sound or graphics device, no files but those
/// named, and no process left once it ends.
Command sandboxed(Command command, const Sandbox& sandbox);

/// A scratch folder that goes away even if we are interrupted or killed.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const fs::path& path() const { return folder_->path(); }

 private:
  std::optional<ScratchFolder> folder_;
  Process sweeper_;
};

}  // namespace ship
