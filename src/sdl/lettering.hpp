#pragma once

#include <SDL_ttf.h>

#include <vector>

#include "base/files.hpp"
#include "sdl/handles.hpp"

namespace cliffhop::sdl {

// Text in white, to be tinted. Lengths are in the window's own pixels.
struct Text {
  std::string words;
  int size = 0;
  int widest = 0;
  bool wraps = false;  // Otherwise what is too wide is made smaller, and then cut short.
  bool centred = false;
  bool outlined = false;
  bool operator==(const Text&) const = default;
};

// Renders text, and keeps it for as long as every frame asks for it.
class Lettering {
 public:
  struct Label {
    SDL_Texture* texture = nullptr;  // Null for blank text.
    int width = 0;
    int height = 0;
  };

  Lettering(SDL_Renderer& renderer, const FileSource& assets);

  // The texture lasts until the end of the frame.
  Label label(const Text& text);
  void end_frame();

  std::size_t times_rendered() const { return times_rendered_; }
  std::size_t labels_kept() const { return kept_.size(); }

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { TTF_Quit(); }
  };

  struct Kept {
    Text text;
    Texture texture;
    Label label;
    bool is_used = false;
  };

  std::string fitted(const Text& text);
  Surface render(const Text& text);

  SDL_Renderer& renderer_;
  Library library_;
  std::string font_file_;
  std::unique_ptr<TTF_Font, Release<TTF_CloseFont>> font_;
  std::vector<Kept> kept_;
  std::size_t times_rendered_ = 0;
};

}  // namespace cliffhop::sdl
