# Uses every optional library of the SDL stack, and finds them in every way.
cmake_minimum_required(VERSION 3.25)
project(libraries VERSION 1.0 LANGUAGES C)

find_package(SDL2 REQUIRED CONFIG)
find_package(SDL2_image REQUIRED)
find_package(SDL2_net REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(others REQUIRED IMPORTED_TARGET SDL2_mixer SDL2_ttf SDL2_gfx)
execute_process(COMMAND sdl2-config --version OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
if(NOT version STREQUAL "${SDL2_VERSION}\n")
  message(FATAL_ERROR "sdl2-config is the host's: ${version}")
endif()

add_executable(libraries main.c)
target_link_libraries(libraries PRIVATE SDL2::SDL2main PkgConfig::others SDL2_image::SDL2_image
                      SDL2_net::SDL2_net SDL2::SDL2)
install(TARGETS libraries)
