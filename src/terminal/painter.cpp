#include "terminal/painter.hpp"

#include <curses.h>
#include <langinfo.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <cstring>
#include <cwchar>

#include "base/error.hpp"
#include "terminal/device.hpp"

namespace cliffhop::terminal {
namespace {

constexpr short hues = 8;

// glibc 2.17 has no wrapper for this call.
std::FILE* open_memory_file() {
  std::FILE* const file = fdopen(static_cast<int>(syscall(SYS_memfd_create, "frame", 0)), "w+");
  if (file == nullptr) {
    throw Error(join("cannot set up the terminal's output (", std::strerror(errno), ")."));
  }
  return file;
}

}  // namespace

void Painter::Close::operator()(std::FILE* file) const { std::fclose(file); }
void Painter::Close::operator()(screen* curses) const { delscreen(curses); }

Painter::Painter() : output_(open_memory_file()) {
  std::setlocale(LC_CTYPE, "");
  has_unicode_ = std::string_view(nl_langinfo(CODESET)) == "UTF-8";

  screen_.reset(newterm(nullptr, output_.get(), output_.get()));
  if (!screen_) {
    // Over SSH the far end has often never heard of the player's terminal. Nearly all act as this.
    screen_.reset(newterm("xterm-256color", output_.get(), output_.get()));
  }
  if (!screen_ || tigetstr("cup") == nullptr) {
    throw Error(
        "this terminal cannot move its cursor, by what TERM says. Set TERM to its real kind, such "
        "as xterm-256color.");
  }
  if (wants_colour() && has_colors() && start_color() == OK) {
    colours_ = COLORS >= 2 * hues ? 2 * hues : hues;
    for (short colour = 0; colour < colours_; ++colour) {
      init_pair(static_cast<short>(colour + 1), colour, COLOR_BLACK);
    }
  }
  typeahead(-1);
  leaveok(stdscr, true);
  idlok(stdscr, true);
  curs_set(0);
}

std::string Painter::enter() {
  shown_.reset();
  werase(stdscr);
  clearok(stdscr, true);
  wrefresh(stdscr);
  return take_output();
}

std::string Painter::leave() {
  endwin();
  return take_output();
}

std::string Painter::leave_abruptly() {
  std::string bytes = "\x1b[m";
  for (const char* const name : {"cnorm", "rmcup"}) {
    const char* const sequence = tigetstr(name);
    bytes += sequence != nullptr ? sequence : "";
  }
  return bytes;
}

void Painter::put(Spot spot, Cell cell) const {
  const Ink ink = cell.ink;
  // With eight colours, bright is bold; bold black would not show on every terminal.
  const bool is_bold = ink.bright && colours_ <= hues && ink.hue != Hue::black;
  int colour = static_cast<int>(ink.hue) + (ink.bright && colours_ > hues ? hues : 0);
  colour = colour == COLOR_BLACK ? COLOR_WHITE : colour;
  const bool is_plain = colours_ == 0 || colour == COLOR_WHITE;

  // What is not one column wide would shift the rest of its row.
  const auto glyph = static_cast<wchar_t>(cell.glyph);
  const std::array<wchar_t, 2> text{wcwidth(glyph) == 1 ? glyph : L'?', L'\0'};
  cchar_t character{};
  setcchar(&character, text.data(),
           (is_bold ? A_BOLD : A_NORMAL) | (ink.inverse ? A_REVERSE : A_NORMAL),
           static_cast<short>(is_plain ? 0 : colour + 1), nullptr);
  wmove(stdscr, spot.y, spot.x);
  wadd_wchnstr(stdscr, &character, 1);
}

std::string Painter::paint(const Canvas& canvas) {
  if (shown_ == canvas) {
    return "";
  }
  if (!shown_ || shown_->format() != canvas.format()) {
    resize_term(canvas.height(), canvas.width());
    clearok(stdscr, true);
    shown_.reset();
  }
  for (Spot spot; spot.y < canvas.height(); ++spot.y) {
    for (spot.x = 0; spot.x < canvas.width(); ++spot.x) {
      const Cell& cell = canvas.at(spot);
      if (!shown_ || shown_->at(spot) != cell) {
        put(spot, cell);
      }
    }
  }
  wrefresh(stdscr);
  shown_ = canvas;
  return take_output();
}

std::string Painter::take_output() {
  std::fflush(output_.get());
  const int file = fileno(output_.get());
  std::string bytes(static_cast<std::size_t>(lseek(file, 0, SEEK_CUR)), '\0');
  if (pread(file, bytes.data(), bytes.size(), 0) < 0 || lseek(file, 0, SEEK_SET) != 0) {
    throw Error(join("cannot draw in the terminal (", std::strerror(errno), ")."));
  }
  return bytes;
}

}  // namespace cliffhop::terminal
