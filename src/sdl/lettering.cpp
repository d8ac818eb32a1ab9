#include "sdl/lettering.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "sdl/images.hpp"

namespace cliffhop::sdl {

Lettering::Library::Library() {
  if (TTF_Init() != 0) {
    throw Error(join("cannot start SDL_ttf (", SDL_GetError(), ")."));
  }
}

Lettering::Lettering(SDL_Renderer& renderer, const FileSource& assets)
    : renderer_(renderer),
      font_file_(assets.read("font.ttf")),
      font_(decoded(TTF_OpenFontRW(stream_of(font_file_), 1, 16), "font.ttf")) {
  // The releases' font has no hints, and every build should look the same.
  TTF_SetFontHinting(font_.get(), TTF_HINTING_NONE);
}

// Sets the font's size, and returns the words that fit at that size.
std::string Lettering::fitted(const Text& text) {
  TTF_SetFontSize(font_.get(), text.size);
  int width = 0;
  TTF_SizeUTF8(font_.get(), text.words.c_str(), &width, nullptr);
  if (width == 0) {
    return " ";  // SDL_ttf refuses text that has only marks of no width.
  }
  if (text.wraps || width <= text.widest) {
    return text.words;
  }
  const int size = std::max({text.size * text.widest * 24 / 25 / width, text.size * 3 / 5, 1});
  TTF_SetFontSize(font_.get(), size);
  TTF_SizeUTF8(font_.get(), text.words.c_str(), &width, nullptr);
  if (width <= text.widest) {
    return text.words;
  }
  int count = 0;
  TTF_MeasureUTF8(font_.get(), text.words.c_str(), text.widest - 2 * size, nullptr, &count);
  std::string kept;
  for (std::string_view rest = text.words; count > 0 && !rest.empty(); --count) {
    kept += take_character(rest);
  }
  return kept + "…";
}

Surface Lettering::render(const Text& text) {
  const std::string words = fitted(text);
  TTF_SetFontWrappedAlign(font_.get(),
                          text.centred ? TTF_WRAPPED_ALIGN_CENTER : TTF_WRAPPED_ALIGN_LEFT);
  const auto in_colour = [&](SDL_Color paint) {
    return Surface(made(text.wraps
                            ? TTF_RenderUTF8_Blended_Wrapped(font_.get(), words.c_str(), paint,
                                                             static_cast<Uint32>(text.widest))
                            : TTF_RenderUTF8_Blended(font_.get(), words.c_str(), paint),
                        "text"));
  };
  Surface letters = in_colour({255, 255, 255, 255});
  if (!text.outlined) {
    return letters;
  }
  // A ring of dark copies makes an outline that wraps exactly as the letters do.
  constexpr SDL_Color ink{31, 22, 51, 255};
  const int rim = std::max(text.size / 10, 1);
  const Surface shade = in_colour(ink);
  Surface whole = blank_surface(shade->w + 2 * rim, shade->h + 2 * rim);
  SDL_FillRect(whole.get(), nullptr, SDL_MapRGBA(whole->format, ink.r, ink.g, ink.b, 0));
  for (int step = 0; step < 12; ++step) {
    const double angle = step * std::numbers::pi / 6;
    SDL_Rect to{static_cast<int>(SDL_lround(rim * (1 + SDL_cos(angle)))),
                static_cast<int>(SDL_lround(rim * (1 + SDL_sin(angle)))), 0, 0};
    SDL_BlitSurface(shade.get(), nullptr, whole.get(), &to);
  }
  SDL_Rect middle{rim, rim, 0, 0};
  SDL_BlitSurface(letters.get(), nullptr, whole.get(), &middle);
  return whole;
}

Lettering::Label Lettering::label(const Text& text) {
  if (trim(text.words).empty()) {
    return {};
  }
  auto found = std::ranges::find(kept_, text, &Kept::text);
  if (found == kept_.end()) {
    const Surface surface = render(text);
    Texture texture = upload(renderer_, *surface);
    const Label made_label{texture.get(), surface->w, surface->h};
    found = kept_.insert(found, {text, std::move(texture), made_label});
    ++times_rendered_;
  }
  found->is_used = true;
  return found->label;
}

void Lettering::end_frame() {
  std::erase_if(kept_, [](const Kept& kept) { return !kept.is_used; });
  for (Kept& kept : kept_) {
    kept.is_used = false;
  }
}

}  // namespace cliffhop::sdl
