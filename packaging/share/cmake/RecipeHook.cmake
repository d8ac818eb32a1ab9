# The CMAKE_PROJECT_INCLUDE of a dependency: runs its recipe's hook just after project(), and the
# hook's ship_finish(), if it has one, once all the targets exist. The rest is there for hooks.
include_guard(GLOBAL)

# Fills the static library `twin` with the objects of `shared`, so that they compile once.
function(ship_static_twin twin shared)
  set_target_properties(${twin} PROPERTIES LINKER_LANGUAGE C
                        SOURCES "$<FILTER:$<TARGET_OBJECTS:${shared}>,EXCLUDE,\\.rc\\.>")
  if(WIN32)
    # Without their export directives, or a program would export all of it and lose none unused.
    add_custom_command(TARGET ${twin} POST_BUILD VERBATIM
      COMMAND "${CMAKE_OBJCOPY}" --remove-section=.drectve "$<TARGET_FILE:${twin}>")
  endif()
endfunction()

# SDL.h and windows.h pull in the AVX-512 intrinsics, which SDL's libraries do not use and which
# take four fifths of the time of most of their files.
function(ship_skip_unused_intrinsics target)
  target_compile_definitions(${target} PRIVATE SDL_DISABLE_IMMINTRIN_H
                             $<$<BOOL:${WIN32}>:_X86INTRIN_H_INCLUDED>)
endfunction()

# Libraries are compiled for size, apart from the files that run for every pixel or sample.
function(ship_compile_for_speed)
  file(GLOB sources ${ARGN})
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -O2)
endfunction()

# Compiles the matching files as one unit, so that their headers are read once. Two of them must not
# have a static variable of one name: C would merge the two in silence.
function(ship_compile_together target group)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" EXCEPT "")
  file(GLOB sources ${arg_UNPARSED_ARGUMENTS})
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "(${arg_EXCEPT})\\.c$")
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

function(ship_leave_out target pattern)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "${pattern}")
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

# One compile in place of a check for each header and function. Only if it links are their HAVE_
# variables set; otherwise the project goes on to check them one by one.
function(ship_check_together)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "HEADERS;FUNCTIONS")
  list(TRANSFORM arg_HEADERS REPLACE ".+" "#include <\\0>\n" OUTPUT_VARIABLE includes)
  list(TRANSFORM arg_FUNCTIONS REPLACE ".+" "(void *)&\\0," OUTPUT_VARIABLE addresses)
  string(JOIN "" includes ${includes})
  string(JOIN "" addresses ${addresses})
  set(program "${includes}void *volatile used[] = {${addresses} 0};
               int main(int count, char **words) { return !used[count]; }\n")
  try_compile(all_there SOURCE_FROM_VAR together.c program NO_CACHE LINK_LIBRARIES m)
  if(all_there)
    foreach(name IN LISTS arg_HEADERS arg_FUNCTIONS)
      string(MAKE_C_IDENTIFIER "HAVE_${name}" variable)
      string(TOUPPER ${variable} variable)
      set(${variable} 1 CACHE INTERNAL "")
    endforeach()
  else()
    message(STATUS "Not all of ${arg_HEADERS} and their functions are there")
  endif()
endfunction()

# Tells the project to do without these, and so not to look for them.
function(ship_do_without)
  foreach(name IN LISTS ARGN)
    string(TOUPPER "HAVE_${name}" variable)
    set(${variable} "" CACHE INTERNAL "")
  endforeach()
endfunction()

include("${SHIP_HOOK}")
if(COMMAND ship_finish)
  cmake_language(DEFER CALL ship_finish)
endif()
