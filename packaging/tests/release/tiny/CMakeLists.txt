# A game with no SDL: a program, a library that no rule installs, and a data file.
cmake_minimum_required(VERSION 3.25)
project(tiny VERSION 1.2.3 DESCRIPTION "A <tiny> game" LANGUAGES C)

add_library(answer SHARED answer.c)
add_executable(tiny main.c)
target_link_libraries(tiny PRIVATE answer)
include(more.cmake OPTIONAL)

install(TARGETS tiny)
install(DIRECTORY data TYPE BIN)
