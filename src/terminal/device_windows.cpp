// A Windows console. Its own calls tell real key state, and work where escape sequences do not:
// before Windows 10, and under Wine.
#ifdef _WIN32  // Lets tools that read every source on Linux pass over this one.

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "base/error.hpp"
#include "terminal/device.hpp"

namespace cliffhop::terminal {
namespace {

using app::Key;

std::atomic<bool> is_closing = false;

// Windows ends the program when this returns, so it waits for the game to end first.
BOOL WINAPI note_closing(DWORD /*event*/) {
  is_closing = true;
  Sleep(4000);
  return TRUE;
}

std::optional<Key> key_of(const KEY_EVENT_RECORD& event) {
  // Modifiers go by their USB numbers.
  const bool is_right = (event.dwControlKeyState & ENHANCED_KEY) != 0;
  constexpr WORD right_shift = 0x36;
  switch (event.wVirtualKeyCode) {
    case VK_LEFT:
      return Key::left;
    case VK_RIGHT:
      return Key::right;
    case VK_UP:
      return Key::up;
    case VK_DOWN:
      return Key::down;
    case VK_RETURN:
      return Key::enter;
    case VK_ESCAPE:
      return Key::escape;
    case VK_BACK:
      return Key::backspace;
    case VK_TAB:
      return Key::tab;
    case VK_SPACE:
      return Key::space;
    case VK_F1:
      return Key::f1;
    case VK_CONTROL:
      return static_cast<Key>(is_right ? 228 : 224);
    case VK_SHIFT:
      return static_cast<Key>(event.wVirtualScanCode == right_shift ? 229 : 225);
    default:
      break;
  }
  // What an American keyboard has at each scan code, so that keys go by position.
  constexpr std::string_view layout = "  1234567890-=  qwertyuiop[]  asdfghjkl;'` \\zxcvbnm,./";
  const char character =
      event.wVirtualScanCode < layout.size() ? layout[event.wVirtualScanCode] : ' ';
  return character == ' ' ? std::nullopt : app::key_typing(character);
}

// Only alphabets and symbols that a console draws one column wide.
WCHAR narrow_glyph(char32_t glyph) {
  const bool is_narrow = glyph < 0x300 || (glyph >= 0x370 && glyph < 0x483) ||
                         (glyph >= 0x2010 && glyph < 0x2028) || (glyph >= 0x2190 && glyph < 0x2700);
  return is_narrow ? static_cast<WCHAR>(glyph) : L'?';
}

WORD attributes_of(Ink ink, bool has_colour) {
  const auto hue = static_cast<unsigned>(has_colour ? ink.hue : Hue::white);
  const unsigned colour =
      ((hue & 1U) != 0 ? FOREGROUND_RED : 0U) | ((hue & 2U) != 0 ? FOREGROUND_GREEN : 0U) |
      ((hue & 4U) != 0 ? FOREGROUND_BLUE : 0U) |
      (ink.bright && (has_colour || ink.hue != Hue::black) ? FOREGROUND_INTENSITY : 0U);
  return static_cast<WORD>(ink.inverse ? colour << 4U : colour);
}

// A GUI program's shell does not wait for it, and would fight it for the keys of a shared console.
class OwnConsole {
 public:
  OwnConsole() {
    std::ranges::transform(streams, former_.begin(), GetStdHandle);
    FreeConsole();
    if (AllocConsole() == 0) {
      throw Error(join("cannot open a console (Windows error ", GetLastError(), ")."));
    }
  }
  OwnConsole(const OwnConsole&) = delete;
  OwnConsole& operator=(const OwnConsole&) = delete;
  ~OwnConsole() {
    FreeConsole();
    for (std::size_t index = 0; index < streams.size(); ++index) {
      SetStdHandle(streams[index], former_[index]);
    }
  }

 private:
  static constexpr std::array streams{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  std::array<HANDLE, streams.size()> former_{};
};

struct CloseEnd {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using End = std::unique_ptr<void, CloseEnd>;

End open_end(const wchar_t* name) {
  const HANDLE handle =
      CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                  OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    throw Error(join("cannot use the console (Windows error ", GetLastError(), ")."));
  }
  return End(handle);
}

class Console final : public Device {
 public:
  Console() {
    SetConsoleTitleW(L"Cliffhop");
    SetConsoleCtrlHandler(note_closing, TRUE);
    // Without quick edit, in which a click would freeze the game.
    SetConsoleMode(input_.get(), ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS);
    const CONSOLE_CURSOR_INFO hidden{1, FALSE};
    SetConsoleCursorInfo(output_.get(), &hidden);
    measure();
  }

  Format format() const override { return format_; }
  bool has_releases() const override { return true; }
  bool is_ready() const override { return true; }
  bool needs_frame() const override { return !shown_; }

  std::vector<Input> wait(double seconds) override {
    std::vector<Input> inputs;
    std::array<INPUT_RECORD, 64> records{};
    DWORD count = 0;
    const auto milliseconds = static_cast<DWORD>(std::ceil(seconds * 1000));
    if (WaitForSingleObject(input_.get(), milliseconds) != WAIT_TIMEOUT &&
        (GetNumberOfConsoleInputEvents(input_.get(), &count) == 0 ||
         (count > 0 &&
          ReadConsoleInputW(input_.get(), records.data(), records.size(), &count) == 0))) {
      return {Report::quit};
    }
    for (DWORD index = 0; index < count; ++index) {
      read(records[index], inputs);
    }
    // Dragging the window's lower edge sends no event.
    if (GetTickCount() - measured_at_ > 250) {
      measure();
    }
    if (is_closing) {
      inputs.emplace_back(Report::quit);
    }
    return inputs;
  }

  std::size_t show(const Canvas& canvas) override {
    std::vector<CHAR_INFO> row(static_cast<std::size_t>(canvas.width()));
    for (Spot spot; spot.y < canvas.height(); ++spot.y) {
      bool differs = !shown_;
      spot.x = 0;
      for (CHAR_INFO& character : row) {
        const Cell& cell = canvas.at(spot);
        differs = differs || shown_->at(spot) != cell;
        character = {{narrow_glyph(cell.glyph)}, attributes_of(cell.ink, has_colour_)};
        ++spot.x;
      }
      if (differs) {
        const auto y = static_cast<SHORT>(window_.Top + spot.y);
        SMALL_RECT area{window_.Left, y, window_.Right, y};
        WriteConsoleOutputW(output_.get(), row.data(), {static_cast<SHORT>(row.size()), 1}, {0, 0},
                            &area);
      }
    }
    shown_ = canvas;
    return 0;
  }

 private:
  void read(const INPUT_RECORD& record, std::vector<Input>& inputs) {
    if (record.EventType == WINDOW_BUFFER_SIZE_EVENT) {
      shown_.reset();
      measure();
    } else if (record.EventType == FOCUS_EVENT && record.Event.FocusEvent.bSetFocus == 0) {
      inputs.emplace_back(Report::focus_lost);
    } else if (record.EventType == KEY_EVENT) {
      const KEY_EVENT_RECORD& event = record.Event.KeyEvent;
      constexpr WCHAR control_c = 3;
      if (event.uChar.UnicodeChar == control_c) {
        inputs.emplace_back(Report::quit);
      } else if (const auto key = key_of(event)) {
        inputs.emplace_back(KeyEvent{*key, event.bKeyDown != 0 ? Motion::down : Motion::up});
      }
    }
  }

  // The frame goes wherever in the buffer the window is.
  void measure() {
    measured_at_ = GetTickCount();
    CONSOLE_SCREEN_BUFFER_INFO info{};
    if (GetConsoleScreenBufferInfo(output_.get(), &info) == 0) {
      return;
    }
    const SMALL_RECT window = info.srWindow;
    const Format format{window.Right - window.Left + 1, window.Bottom - window.Top + 1, true};
    if (format != format_ || window.Left != window_.Left || window.Top != window_.Top) {
      shown_.reset();
    }
    format_ = format;
    window_ = window;
  }

  OwnConsole console_;
  End input_ = open_end(L"CONIN$");
  End output_ = open_end(L"CONOUT$");
  bool has_colour_ = wants_colour();
  Format format_;
  SMALL_RECT window_{0, 0, 79, 23};
  DWORD measured_at_ = 0;
  std::optional<Canvas> shown_;
};

}  // namespace

void require_terminal() {}

std::unique_ptr<Device> open_device() { return std::make_unique<Console>(); }

}  // namespace cliffhop::terminal

#endif
