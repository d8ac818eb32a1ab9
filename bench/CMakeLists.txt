add_executable(game_timer game_timer.cpp)
target_link_libraries(game_timer PRIVATE cliffhop_sdl)
set_target_properties(game_timer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(game_timer)

if(CLIFFHOP_BUILD_SHIP)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  add_executable(bench main.cpp embed.cpp examples.cpp large_game.cpp measure.cpp playing.cpp
                 releases.cpp session.cpp stock.cpp)
  target_link_libraries(bench PRIVATE ship_release CLI11::CLI11 nlohmann_json::nlohmann_json)
  target_compile_definitions(bench PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Beside Ship, where its libraries look for their data.
  set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${ship_BINARY_DIR}/bin")
  strict_warnings(bench)
endif()
