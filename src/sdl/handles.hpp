#pragma once

#include <SDL.h>

#include <memory>

#include "base/error.hpp"

namespace cliffhop::sdl {

// A deleter that calls one of SDL's functions.
template <auto release>
struct Release {
  template <class Object>
  void operator()(Object* object) const {
    release(object);
  }
};

using Surface = std::unique_ptr<SDL_Surface, Release<SDL_FreeSurface>>;
using Texture = std::unique_ptr<SDL_Texture, Release<SDL_DestroyTexture>>;
using Renderer = std::unique_ptr<SDL_Renderer, Release<SDL_DestroyRenderer>>;
using Window = std::unique_ptr<SDL_Window, Release<SDL_DestroyWindow>>;
using Gamepad = std::unique_ptr<SDL_GameController, Release<SDL_GameControllerClose>>;

// Passes on what SDL made, or throws SDL's reason for failing to.
template <class Object>
Object* made(Object* object, std::string_view what) {
  if (object == nullptr) {
    throw Error(join("cannot create ", what, " (", SDL_GetError(), ")."));
  }
  return object;
}

template <class Object>
Object* decoded(Object* object, std::string_view path) {
  if (object == nullptr) {
    Place{path}.fail("cannot decode it (", SDL_GetError(), "). Replace it with an intact copy.");
  }
  return object;
}

// For SDL's loaders to read and close. `bytes` must outlive it.
inline SDL_RWops* stream_of(std::string_view bytes) {
  return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

class Subsystem {
 public:
  explicit Subsystem(Uint32 flags) : flags_(SDL_InitSubSystem(flags) == 0 ? flags : 0) {}
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;
  ~Subsystem() { SDL_QuitSubSystem(flags_); }
  bool started() const { return flags_ != 0; }

 private:
  Uint32 flags_;
};

}  // namespace cliffhop::sdl
