cmake_minimum_required(VERSION 4.4)
project(ship VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Releases a CMake + SDL2 game for Linux and Windows, and proves each archive")

option(SHIP_BUILD_TESTS "Build Ship's tests (needs Catch2 3)" OFF)

if(PROJECT_IS_TOP_LEVEL)
  # A first release waits for this build.
  option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

include(../cmake/Standards.cmake)
include(../cmake/Warnings.cmake)

add_subdirectory(src)
if(SHIP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# The tool finds its data at ../share/ship, in the build tree as when installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/share" "${PROJECT_BINARY_DIR}/share/ship" SYMBOLIC)

if(PROJECT_IS_TOP_LEVEL)
  include(Install.cmake)
endif()
