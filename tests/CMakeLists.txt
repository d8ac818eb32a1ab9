# A slow test builds this with clang, in a tree of its own.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE cliffhop_app -fsanitize=fuzzer)
set_target_properties(fuzz_readers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(fuzz_readers)

# Preloaded into the game, to give it a gamepad that a test can press.
find_package(SDL2 REQUIRED CONFIG)
add_library(virtual_gamepad MODULE virtual_gamepad.cpp)
target_link_libraries(virtual_gamepad PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
set_target_properties(virtual_gamepad PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(virtual_gamepad)

find_package(pugixml REQUIRED)
find_package(Catch2 3 REQUIRED)
include(Catch)
find_library(VTERM_LIBRARY vterm REQUIRED)

add_executable(game_tests support.cpp art_test.cpp drawing_test.cpp
               app_test.cpp menu_test.cpp race_test.cpp save_test.cpp
               build_test.cpp cli_test.cpp level_test.cpp
               sim_test.cpp tiled_test.cpp window_test.cpp)
target_sources(game_tests PRIVATE campaign_levels_test.cpp enemies_test.cpp sim_property_test.cpp
               things_test.cpp)
target_link_libraries(game_tests PRIVATE cliffhop_sdl pugixml::pugixml Catch2::Catch2WithMain)
target_sources(game_tests PRIVATE pty.cpp sound_test.cpp terminal_frame_test.cpp terminal_test.cpp)
target_link_libraries(game_tests PRIVATE cliffhop_terminal ${VTERM_LIBRARY})
strict_warnings(game_tests)
add_dependencies(game_tests virtual_gamepad cliffhop)
if(TARGET make_art)
  add_dependencies(game_tests make_art)
endif()
set_source_files_properties(support.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
# Beside the game, so that both find the same data.
set_target_properties(game_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

catch_discover_tests(game_tests TEST_SPEC "~[slow]" TEST_PREFIX "game:"
                     PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 120)
catch_discover_tests(game_tests TEST_SPEC "[slow]" TEST_PREFIX "game:"
                     PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 900 LABELS slow)
