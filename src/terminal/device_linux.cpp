// A Unix terminal: its modes, its signals, and the bytes to and from it.
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "terminal/device.hpp"
#include "terminal/key_decoder.hpp"
#include "terminal/link.hpp"
#include "terminal/painter.hpp"
#include "terminal/signals.hpp"

namespace cliffhop::terminal {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view report_focus = "\x1b[?1004h";
constexpr std::string_view stop_reporting_focus = "\x1b[?1004l";

// The kitty keyboard protocol. 15 asks for presses and releases of all keys, with their positions.
constexpr std::string_view ask_for_kitty = "\x1b[?u";
constexpr std::string_view start_kitty = "\x1b[>15u";
constexpr std::string_view end_kitty = "\x1b[<u";

class Tty final : public Device {
 public:
  Tty() { enter(); }
  Tty(const Tty&) = delete;
  Tty& operator=(const Tty&) = delete;
  ~Tty() override { leave(); }

  Format format() const override { return format_; }
  bool has_releases() const override { return decoder_.has_releases(); }
  bool is_ready() const override { return link_.is_ready(); }
  bool needs_frame() const override { return needs_frame_; }

  std::size_t show(const Canvas& canvas) override {
    const std::string bytes = painter_.paint(canvas);
    link_.send(bytes);
    link_.flush(STDOUT_FILENO);
    needs_frame_ = false;
    return bytes.size();
  }

  std::vector<Input> wait(double seconds) override {
    std::vector<Input> inputs;
    for (const Input& input : exchange(static_cast<int>(std::ceil(seconds * 1000)))) {
      const auto* const report = std::get_if<Report>(&input);
      if (report == nullptr || !act_on(*report)) {
        inputs.push_back(input == Input(Report::suspend) ? Report::focus_lost : input);
      }
    }
    if (Signals::take(SIGTSTP)) {
      suspend(false);
      inputs.emplace_back(Report::focus_lost);
    } else if (Signals::take(SIGCONT)) {
      take_over();  // After SIGSTOP, the shell has had the terminal.
    }
    if (Signals::take(SIGWINCH)) {
      repaint();
    }
    if (is_gone_ ||
        std::ranges::any_of(std::array{SIGINT, SIGTERM, SIGHUP, SIGQUIT}, Signals::take)) {
      inputs.emplace_back(Report::quit);
    }
    return inputs;
  }

 private:
  // False if the game is to hear of it too.
  bool act_on(Report report) {
    switch (report) {
      case Report::offers_releases:
        if (!std::exchange(uses_kitty_, true)) {
          link_.send(join(start_kitty, ask_for_kitty));
          prepare_for_a_crash();
        }
        return true;
      case Report::sends_releases:
        needs_frame_ = true;
        return true;
      case Report::repaint:
        repaint();
        return true;
      case Report::answer:
        return true;
      case Report::suspend:
        suspend(true);
        break;
      case Report::quit:
      case Report::focus_lost:
        break;
    }
    return false;
  }

  // Writes what it can, and reads what comes within the time.
  std::vector<Input> exchange(int milliseconds) {
    const auto writable = static_cast<short>(link_.has_unsent() ? POLLOUT : 0);
    std::array<pollfd, 2> ends{{{STDIN_FILENO, POLLIN, 0}, {STDOUT_FILENO, writable, 0}}};
    poll(ends.data(), ends.size(), milliseconds);
    link_.flush(STDOUT_FILENO);

    std::vector<Input> inputs;
    if (ends[0].revents != 0) {
      std::array<char, 1024> bytes{};
      const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
      is_gone_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
      decoder_.feed({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))}, inputs);
      last_read_ = Link::Clock::now();
    } else if (decoder_.holds_escape() && Link::Clock::now() - last_read_ > 50ms) {
      decoder_.settle_escape(inputs);
    }
    for (auto count = std::ranges::count(inputs, Input(Report::answer)); count > 0; --count) {
      link_.note_answer();
    }
    return inputs;
  }

  void enter() {
    // In the background this stops the program, until it has the terminal to itself.
    tcdrain(STDIN_FILENO);
    tcgetattr(STDIN_FILENO, &former_mode_);
    take_over();
    prepare_for_a_crash();
    link_.send(join(report_focus, ask_for_kitty));
    link_.ask();
    link_.flush(STDOUT_FILENO);
  }

  void take_over() {
    termios raw = former_mode_;
    cfmakeraw(&raw);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    repaint();
  }

  void repaint() {
    constexpr int largest = 1000;
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    // A serial line reports no size.
    format_ = size.ws_col == 0 || size.ws_row == 0 ? Format{}
                                                   : Format{std::min<int>(size.ws_col, largest),
                                                            std::min<int>(size.ws_row, largest)};
    format_.unicode = painter_.has_unicode();
    link_.send(painter_.enter());
    needs_frame_ = true;
  }

  std::string modes_off() const { return join(uses_kitty_ ? end_kitty : "", stop_reporting_focus); }
  void prepare_for_a_crash() {
    Signals::on_crash(former_mode_, modes_off() + Painter::leave_abruptly());
  }

  void leave() {
    link_.send(modes_off() + painter_.leave());
    // Answers and key releases that are still on their way would be typed into the shell.
    if (link_.has_answered()) {
      link_.ask();
    }
    const auto deadline = Link::Clock::now() + 3s;
    while ((link_.has_unsent() || link_.awaits_answer()) && !is_gone_ &&
           Link::Clock::now() < deadline) {
      exchange(50);
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &former_mode_);
    Signals::on_crash(former_mode_, "");
    uses_kitty_ = false;
    decoder_.forget_releases();
  }

  void suspend(bool whole_job) {
    leave();
    Signals::stop(whole_job);
    enter();
  }

  Signals signals_;  // Before ncurses starts, which would otherwise handle some itself.
  Painter painter_;
  Link link_;
  KeyDecoder decoder_;
  termios former_mode_{};
  Format format_;
  Link::Clock::time_point last_read_;
  bool uses_kitty_ = false;
  bool needs_frame_ = true;
  bool is_gone_ = false;
};

}  // namespace

void require_terminal() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    throw Error(join("--terminal needs a terminal, and standard ",
                     isatty(STDIN_FILENO) == 0 ? "input" : "output",
                     " is not one. Start it in one, with no redirection; over SSH, use ssh -t."));
  }
}

std::unique_ptr<Device> open_device() { return std::make_unique<Tty>(); }

}  // namespace cliffhop::terminal
