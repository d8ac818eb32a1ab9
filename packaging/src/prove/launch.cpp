#include "prove/launch.hpp"

#include <unistd.h>

#include <csignal>
#include <cstring>
#include <format>

#include "base/error.hpp"
#include "prove/copy_tree.hpp"
#include "prove/sandbox.hpp"
#include "prove/test_system.hpp"
#include "prove/wine.hpp"

namespace ship {
namespace {

// No Windows code page but UTF-8 has all of these letters.
constexpr std::string_view odd_name = "Zoë Łoś 游戏";
constexpr std::chrono::milliseconds poll_interval{25};
constexpr std::size_t last_words_size = 600;

void forbid_writing(const fs::path& folder) {
  const auto forbid = [](const fs::path& path) {
    fs::permissions(path, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                    fs::perm_options::remove);
  };
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink()) {
      forbid(entry.path());
    }
  }
  forbid(folder);
}

// qemu does not follow a launcher into the program, so a script takes the program's place.
void put_behind_emulator(const fs::path& program, const Strings& emulator) {
  const fs::path binary = fs::path(program) += ".emulated";
  fs::rename(program, binary);
  std::string script = "#!/bin/sh\nexec";
  for (const auto& word : emulator) {
    script += " " + shell_quoted(word);
  }
  write_file(program,
             std::format("{} -0 \"$0\" {} \"$@\"\n", script, shell_quoted(binary.string())));
  fs::permissions(program, fs::perms::owner_exec, fs::perm_options::add);
}

void install(const Game& game, const Setting& setting, const Layers& layers,
             const fs::path& folder) {
  const bool read_only = setting.hardships.contains(Hardship::read_only);
  // Hard links are quick, and safe where the sandbox keeps the game from writing through them.
  copy_tree(game.files, folder,
            read_only && game.is_sandboxed() ? CopyMode::hard_links : CopyMode::contents);
  if (!game.is_sandboxed() && game.target.is_linux()) {
    relocate_game(folder, game.target, layers);
  }
  if (!setting.emulator.empty()) {
    put_behind_emulator(folder / game.manifest.program, setting.emulator);
  }
  if (read_only && !game.is_sandboxed()) {
    forbid_writing(folder);
  }
}

/// Writes the layer with the files that an installer creates and no package contains.
void write_account_layer(const fs::path& layer, const std::string& user, const fs::path& home) {
  write_file(layer / "etc/passwd",
             std::format("{}:x:{}:{}::{}:/bin/sh\n", user, getuid(), getgid(), home.string()));
  write_file(layer / "etc/group", std::format("{}:x:{}:\n", user, getgid()));
  write_file(layer / "etc/hosts", "127.0.0.1 localhost\n::1 localhost\n");
}

/// Without a sandbox the root directory is the host's, so variables must name the layers.
Environment get_unsandboxed_environment(const Target& target, const Layers& layers) {
  Environment environment = get_layer_environment(layers, target.bits);
  environment["PATH"] = ensure_layer("shell") / "usr/bin";
  if (!target.is_linux()) {  // A Linux game has these directories in its RPATH.
    environment["LD_LIBRARY_PATH"] = join(list_library_directories(layers, target.bits), ":");
  }
  return environment;
}

Environment game_variables(const Setting& setting) {
  Environment variables = setting.variables;
  // Like a real driver with no device, "disk" starts, and then cannot open anything.
  variables["SDL_AUDIODRIVER"] = setting.hardships.contains(Hardship::no_audio) ? "disk" : "dummy";
  variables["SDL_DISKAUDIOFILE"] = "/no/audio/device";
  if (setting.hardships.contains(Hardship::no_opengl)) {
    variables["__EGL_VENDOR_LIBRARY_FILENAMES"] = "/no/egl";
  }
  return variables;
}

}  // namespace

Launch::Launch(const Game& game, const Setting& setting)
    : game_(game), name_(setting.name), folder_(game.scratch) {
  const auto suffers = [&](Hardship hardship) { return setting.hardships.contains(hardship); };
  const fs::path& top = folder_.path();
  const std::string user(suffers(Hardship::odd_names) ? odd_name : "player");
  const fs::path home = top / "home" / user;
  const fs::path installed = top / "games" / user / game.files.filename();
  const Layers layers =
      setting.layers.empty() ? ensure_test_system(game.target, false) : setting.layers;
  install(game, setting, layers, installed);
  for (const auto& folder : {home, top / "tmp", top / "elsewhere"}) {
    fs::create_directories(folder);
  }

  Environment environment = game_variables(setting);
  if (game.target.is_linux()) {
    environment["TMPDIR"] = top / "tmp";  // Not for Wine: that of Debian 13 crashes if it is set.
  } else {
    environment.merge(make_wine_prefix(game, top / "wine", environment));
  }
  if (!game.is_sandboxed()) {
    environment.merge(get_unsandboxed_environment(game.target, layers));
  }
  environment.insert(
      {{"PATH", "/usr/bin:/bin"}, {"HOME", home}, {"USER", user}, {"LANG", "C.UTF-8"}});
  if (suffers(Hardship::decimal_comma)) {
    environment["LC_NUMERIC"] = "comma";  // The base layer has this locale.
  }

  fs::path start = installed / game.manifest.start;
  if (suffers(Hardship::started_elsewhere) && game.target.is_linux()) {
    const fs::path link = home / start.filename();
    fs::create_symlink(start, link);
    start = link;
  }
  Command command{
      game.target.is_linux() ? Strings{start} : Strings{get_wine_path(game.target), start},
      suffers(Hardship::started_elsewhere) ? top / "elsewhere" : installed, environment};
  command.arguments.append_range(setting.arguments);
  if (game.is_sandboxed()) {
    Sandbox sandbox{game.bubblewrap, layers, setting.shared};
    write_account_layer(sandbox.layers.emplace_back(top / "account"), user, home);
    sandbox.writable.push_back(top);
    if (suffers(Hardship::read_only)) {
      sandbox.read_only.push_back(installed);
    }
    command = sandboxed(command, sandbox);
  }
  if (!setting.terminal.empty()) {
    command.arguments.insert(command.arguments.begin(),
                             {"/bin/sh", "-c", R"(exec "$@" <>"$0" >&0)", setting.terminal});
  }
  process_.emplace(command, Process::Output::captured);
}

Launch::~Launch() {
  kill(-process_->id(), SIGKILL);  // The whole group, even if its leader has ended.
  if (!game_.is_sandboxed() && !game_.target.is_linux()) {
    stop_wine(game_.target, folder_.path() / "wine");
  }
}

std::string Launch::ending() {
  const int status = process_->wait();
  const int signal = status - 128;
  const std::string how = signal > 0 && signal < SIGRTMIN && game_.target.is_linux()
                              ? std::format("it was killed by SIG{}", sigabbrev_np(signal))
                              : std::format("it ended with status {}", status);
  const std::string errors = process_->errors();
  const std::string said(trim(errors.empty() ? process_->output() : errors));
  const std::size_t cut = said.size() > last_words_size ? said.size() - last_words_size : 0;
  return said.empty() ? how
                      : std::format("{}, saying: {}{}", how, cut > 0 ? "..." : "",
                                    join(split(said.substr(cut), "\r\n"), " | "));
}

void Launch::keep_log() const {
  write_file(game_.evidence_file(std::format("-{}.log", name_)),
             std::format("--- standard output\n{}\n--- standard error\n{}", process_->output(),
                         process_->errors()));
}

bool poll_until(Process& process, std::chrono::milliseconds limit,
                const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (process.wait_for(poll_interval) || std::chrono::steady_clock::now() > deadline) {
      return false;
    }
  }
  return true;
}

std::string in_seconds(std::chrono::milliseconds time) {
  return std::format("{:g} s", std::chrono::duration<double>(time).count());
}

}  // namespace ship
