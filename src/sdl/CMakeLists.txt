find_package(SDL2 REQUIRED CONFIG)
find_package(SDL2_image REQUIRED CONFIG)
find_package(SDL2_mixer REQUIRED CONFIG)
find_package(SDL2_ttf REQUIRED CONFIG)
find_package(Threads REQUIRED)

cliffhop_library(sdl audio.cpp commands.cpp cues.cpp gamepads.cpp self_test.cpp window.cpp
  # The world.
  backdrop.cpp enlarger.cpp entities.cpp hitboxes.cpp level_art.cpp particles.cpp pose.cpp sheet.cpp
  skin.cpp sprites.cpp world_view.cpp
  # The interface.
  hud.cpp interface.cpp lettering.cpp menu_rows.cpp menu_view.cpp
  canvas.cpp images.cpp layout.cpp poster.cpp scene.cpp)
# SDL.h would otherwise read every AVX header, at half a second a file.
target_compile_definitions(cliffhop_sdl PUBLIC SDL_DISABLE_IMMINTRIN_H
                           $<$<BOOL:${MINGW}>:_X86INTRIN_H_INCLUDED>)
target_link_libraries(cliffhop_sdl
  PUBLIC cliffhop_app SDL2::SDL2 SDL2_mixer::SDL2_mixer SDL2_ttf::SDL2_ttf
  PRIVATE SDL2_image::SDL2_image Threads::Threads)
cliffhop_fast(enlarger.cpp)
