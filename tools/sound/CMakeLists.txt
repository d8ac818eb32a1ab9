# `cmake --build BUILD --target sound` makes data/sounds and data/music again.
add_executable(make_sound make_sound.cpp effects.cpp instruments.cpp module.cpp score.cpp)
target_link_libraries(make_sound PRIVATE cliffhop_base)
set_target_properties(make_sound PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(make_sound)
add_custom_target(sound VERBATIM
  COMMAND make_sound "${CMAKE_CURRENT_SOURCE_DIR}/scores" "${PROJECT_SOURCE_DIR}/data")
