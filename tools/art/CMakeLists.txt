# `cmake --build BUILD --target art` draws the images in data/ again.
find_package(ZLIB REQUIRED)
add_executable(make_art backdrops.cpp drawings.cpp ground.cpp hero.cpp landscape.cpp make_art.cpp
               picture.cpp props.cpp things.cpp tileset.cpp)
target_link_libraries(make_art PRIVATE cliffhop_base cliffhop_level ZLIB::ZLIB)
set_target_properties(make_art PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(make_art)
add_custom_target(art COMMAND make_art "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/data"
                  VERBATIM)
