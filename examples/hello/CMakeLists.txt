cmake_minimum_required(VERSION 3.25)
project(hello VERSION 1.0.0 DESCRIPTION "Catch the ball" LANGUAGES CXX)

find_package(SDL2 REQUIRED)

add_executable(hello WIN32 hello.cpp)
target_link_libraries(hello PRIVATE SDL2::SDL2main SDL2::SDL2)

install(TARGETS hello)
