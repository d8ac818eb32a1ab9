cliffhop_library(app
  camera.cpp campaign.cpp console.cpp controls.cpp game.cpp game_input.cpp game_menus.cpp ghost.cpp
  held.cpp hud.cpp library.cpp options.cpp profile.cpp replay.cpp run.cpp save.cpp screens.cpp
  settings.cpp stage.cpp tour.cpp)
target_link_libraries(cliffhop_app PUBLIC cliffhop_assets cliffhop_level)
