add_subdirectory(art)
add_subdirectory(sound)
add_subdirectory(routes)

# `cmake --build BUILD --target screenshots` takes the README's pictures again.
add_executable(make_screenshots screenshots.cpp)
target_link_libraries(make_screenshots PRIVATE cliffhop_sdl)
# Beside the game, so that both find the same data.
set_target_properties(make_screenshots PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(make_screenshots)
add_custom_target(screenshots COMMAND make_screenshots "${PROJECT_SOURCE_DIR}/docs" VERBATIM)
