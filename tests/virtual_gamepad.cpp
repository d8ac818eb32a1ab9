// Preloaded into the game. Each frame it obeys one line from the pipe "pad": "plug", or a button's
// name and 1 or 0.
#include <SDL.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <string>

namespace {

void obey_one_line() {
  static const int commands = open("pad", O_RDONLY | O_NONBLOCK);
  static SDL_Joystick* pad = nullptr;
  std::string line;
  for (char next = 0; read(commands, &next, 1) == 1 && next != '\n';) {
    line += next;
  }
  if (line == "plug") {
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
  } else if (!line.empty()) {
    const std::string name = line.substr(0, line.find(' '));
    SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(name.c_str()),
                                 line.back() == '1' ? SDL_PRESSED : SDL_RELEASED);
  }
}

}  // namespace

extern "C" int SDL_PollEvent(SDL_Event* event) {
  static const auto real = reinterpret_cast<int (*)(SDL_Event*)>(dlsym(RTLD_NEXT, "SDL_PollEvent"));
  const int found = real(event);
  if (found == 0) {
    obey_one_line();
  }
  return found;
}
