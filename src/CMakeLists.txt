# One library a folder. Each exposes only its own headers, as <folder>/<name>.hpp, so an include
# against the direction of the dependencies does not compile.
function(cliffhop_library name)
  add_library(cliffhop_${name} STATIC ${ARGN})
  set(headers "${CMAKE_CURRENT_BINARY_DIR}/include")
  file(GLOB names ${watched} RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.hpp)
  foreach(header IN LISTS names)
    file(CONFIGURE OUTPUT "${headers}/${name}/${header}" @ONLY
         CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/@header@\"\n")
  endforeach()
  target_include_directories(cliffhop_${name} PUBLIC "${headers}")
  strict_warnings(cliffhop_${name})
endfunction()

# For files that loop over every cell or pixel: built for speed even in a small build.
function(cliffhop_fast)
  if(CMAKE_BUILD_TYPE STREQUAL MinSizeRel)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

# Thin libraries name their objects, where others copy them at every edit.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcsT <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

add_subdirectory(base)
add_subdirectory(sim)
add_subdirectory(level)
add_subdirectory(assets)
add_subdirectory(app)
add_subdirectory(sdl)
add_subdirectory(terminal)

# Reading these takes most of a small file's time.
if(CLIFFHOP_PRECOMPILE)
  set(standard <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <span> <stdexcept>
               <string> <variant> <vector>)
  target_precompile_headers(cliffhop_sim PRIVATE ${standard} sim/tick.hpp)
  target_precompile_headers(cliffhop_level REUSE_FROM cliffhop_sim)
  target_precompile_headers(cliffhop_app REUSE_FROM cliffhop_sim)
  target_precompile_headers(cliffhop_sdl PRIVATE ${standard} <SDL.h> app/game.hpp)
  target_precompile_headers(cliffhop_terminal REUSE_FROM cliffhop_sdl)
endif()

find_package(SDL2 REQUIRED CONFIG)
add_executable(cliffhop WIN32 main.cpp)
target_link_libraries(cliffhop PRIVATE SDL2::SDL2main cliffhop_sdl cliffhop_terminal)
set_target_properties(cliffhop PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
strict_warnings(cliffhop)
version_header(cliffhop)
install(TARGETS cliffhop)
