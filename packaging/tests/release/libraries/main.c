#include <GL/gl.h>
#include <SDL.h>
#include <SDL2/SDL_image.h>
#include <SDL2_rotozoom.h>
#include <SDL_mixer.h>
#include <SDL_net.h>
#include <SDL_ttf.h>
#include <stdio.h>

int main(int count, char** arguments) {
  (void)count;
  (void)arguments;
  const int images = IMG_INIT_JPG | IMG_INIT_PNG | IMG_INIT_TIF;
  const int sounds = MIX_INIT_FLAC | MIX_INIT_MOD | MIX_INIT_MP3 | MIX_INIT_OGG;
  if (IMG_Init(images) != images || Mix_Init(sounds) != sounds || TTF_Init() != 0 ||
      SDLNet_Init() != 0) {
    puts(SDL_GetError());
    return 1;
  }
  SDL_Surface* small = SDL_CreateRGBSurfaceWithFormat(0, 4, 4, 32, SDL_PIXELFORMAT_RGBA32);
  printf("zoomed to %d\n", zoomSurface(small, 2, 2, 0)->w);
  return 0;
}
