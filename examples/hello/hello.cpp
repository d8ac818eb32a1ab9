// Catch the ball with the arrow keys. Each catch adds a mark; a miss clears them.
#include <SDL.h>

static void draw(SDL_Renderer* renderer, SDL_Rect box, Uint8 red, Uint8 green, Uint8 blue) {
  SDL_SetRenderDrawColor(renderer, red, green, blue, 255);
  SDL_RenderFillRect(renderer, &box);
}

int main(int /*count*/, char* /*words*/[]) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(640, 480, 0, &window, &renderer) != 0) {
    SDL_Log("cannot open a window: %s", SDL_GetError());
    return 1;
  }
  SDL_SetWindowTitle(window, "Hello");

  SDL_Rect paddle{270, 440, 100, 16};
  SDL_Rect ball{310, 60, 20, 20};
  SDL_Point speed{3, 4};
  int score = 0;
  while (!SDL_QuitRequested()) {
    SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const int steer = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    paddle.x = SDL_clamp(paddle.x + 8 * steer, 0, 540);
    ball.x += speed.x;
    ball.y += speed.y;
    speed.x = ball.x < 0 || ball.x > 620 ? -speed.x : speed.x;
    if (ball.y < 0 || (speed.y > 0 && SDL_HasIntersection(&ball, &paddle))) {
      score += speed.y > 0 ? 1 : 0;
      speed.y = -speed.y;
    } else if (ball.y > 480) {
      ball.y = 60;
      score = 0;
    }

    draw(renderer, {0, 0, 640, 480}, 24, 32, 56);
    draw(renderer, paddle, 240, 240, 230);
    draw(renderer, ball, 250, 170, 60);
    for (int i = 0; i < score; ++i) {
      draw(renderer, {10 + 14 * i, 10, 8, 20}, 120, 220, 140);
    }
    SDL_RenderPresent(renderer);
    SDL_Delay(16);
  }
  SDL_Quit();
  return 0;
}
