# `cmake --build BUILD --target replays` writes data/replays again. Use an optimised build.
add_executable(find_routes main.cpp search.cpp)
target_link_libraries(find_routes PRIVATE cliffhop_app)
strict_warnings(find_routes)
# Beside the game, so that both find the same data.
set_target_properties(find_routes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
add_custom_target(replays COMMAND find_routes "${PROJECT_SOURCE_DIR}/data/replays" VERBATIM)
