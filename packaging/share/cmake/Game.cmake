# The CMAKE_PROJECT_INCLUDE of a game: applies what ship.toml asks for, and sets up CPack.

# CMAKE_PROJECT_VERSION would be a vendored library's, if the game's project() has none.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND PROJECT_NAME STREQUAL CMAKE_PROJECT_NAME)
  set_property(GLOBAL PROPERTY SHIP_PROJECT_VERSION "${PROJECT_VERSION}")
endif()
include_guard(GLOBAL)
# project() includes this file without a policy scope, and the game keeps its own policies.
cmake_policy(PUSH)
cmake_policy(VERSION 4.4)

if(NOT CMAKE_GENERATOR STREQUAL "Ninja")
  message(FATAL_ERROR "Ship's toolchains need the Ninja generator: pass -G Ninja")
endif()

# The options from ship.toml are in response files, where CMake cannot read them as its own syntax.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:@${SHIP_C_FLAGS}>"
                    "$<$<COMPILE_LANGUAGE:CXX>:@${SHIP_CXX_FLAGS}>")
add_link_options("@${SHIP_C_FLAGS}")
string(PREPEND CMAKE_C_STANDARD_LIBRARIES "@${SHIP_LIBRARIES} ")
string(PREPEND CMAKE_CXX_STANDARD_LIBRARIES "@${SHIP_LIBRARIES} ")

# For sources above the game's folder. They come first, so that the toolchain's narrower maps win.
get_directory_property(ship_options COMPILE_OPTIONS)
list(PREPEND ship_options "$<$<COMPILE_LANGUAGE:C,CXX>:-ffile-prefix-map=${SHIP_WORK_TREE}=/ship/tree>")
if(SHIP_TREE_CONTAINER)
  list(PREPEND ship_options
       "$<$<COMPILE_LANGUAGE:C,CXX>:-ffile-prefix-map=${SHIP_TREE_CONTAINER}=/ship/outside>")
endif()
set_property(DIRECTORY PROPERTY COMPILE_OPTIONS ${ship_options})

# ccache caches the users of a precompiled header only with settings that can keep a stale object.
# Under this spelling it sees an ordinary header, and hashes its text; GCC still reads the .gch.
set(CMAKE_C_COMPILE_OPTIONS_USE_PCH -Winvalid-pch --include=<PCH_HEADER>)
set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH ${CMAKE_C_COMPILE_OPTIONS_USE_PCH})

# Records what the game itself gives CPack: include(CPack) invents a version where there is none.
function(ship_record_cpack_version variable access value file)
  cmake_path(IS_PREFIX CMAKE_ROOT "${file}" is_default)
  if(access STREQUAL "MODIFIED_ACCESS" AND NOT is_default AND PROJECT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    set_property(GLOBAL PROPERTY SHIP_${variable} "${value}")
  endif()
endfunction()
foreach(ship_part IN ITEMS "" _MAJOR _MINOR _PATCH)
  variable_watch(CPACK_PACKAGE_VERSION${ship_part} ship_record_cpack_version)
endforeach()

function(ship_write_cpack_version)
  foreach(part IN ITEMS "" _MAJOR _MINOR _PATCH)
    get_property(version${part} GLOBAL PROPERTY SHIP_CPACK_PACKAGE_VERSION${part})
  endforeach()
  if(DEFINED CACHE{CPACK_PACKAGE_VERSION})
    set(version "$CACHE{CPACK_PACKAGE_VERSION}")
  elseif("${version}" STREQUAL "")
    string(JOIN . version ${version_MAJOR} ${version_MINOR} ${version_PATCH})
  endif()
  file(WRITE "${CMAKE_BINARY_DIR}/ship/cpack-version" "${version}")
endfunction()

if(SHIP_ALIASES)
  include_directories(SYSTEM "${SHIP_ALIASES}")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/CxxModules.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Resources.cmake")

# Many projects build into a bin/ beside their sources, where Ship would not look for the program.
function(ship_keep_in_build_folder target folder)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_directory_property(programs DIRECTORY "${folder}" DEFINITION EXECUTABLE_OUTPUT_PATH)
  get_directory_property(libraries DIRECTORY "${folder}" DEFINITION LIBRARY_OUTPUT_PATH)
  set(places ";${programs};${libraries}")
  set(properties RUNTIME_OUTPUT_DIRECTORY LIBRARY_OUTPUT_DIRECTORY ARCHIVE_OUTPUT_DIRECTORY)
  foreach(property IN LISTS properties)
    get_target_property(general ${target} ${property})
    get_target_property(particular ${target} ${property}_${type})
    string(APPEND places ";${general};${particular}")
  endforeach()
  string(REPLACE "${CMAKE_BINARY_DIR}" "." places "${places}")
  if(places MATCHES "[;:]/|\\.\\.")
    foreach(property IN LISTS properties)
      set_property(TARGET ${target} PROPERTY ${property}_${type} "${CMAKE_BINARY_DIR}/built")
    endforeach()
  endif()
endfunction()

function(ship_finish_targets folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    ship_keep_in_build_folder(${target} "${folder}")
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL "EXECUTABLE")
      ship_add_resources(${target})
      if(SHIP_SUBSYSTEM)
        target_link_options(${target} PRIVATE -Wl,--subsystem,${SHIP_SUBSYSTEM})
      endif()
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    ship_finish_targets("${child}")
  endforeach()
endfunction()

function(ship_finish)
  ship_write_cpack_version()
  get_property(version GLOBAL PROPERTY SHIP_PROJECT_VERSION)
  execute_process(
    COMMAND ${SHIP_HOOK} configured "--name=${CMAKE_PROJECT_NAME}"
            --project-version "${version}" --description "${CMAKE_PROJECT_DESCRIPTION}"
    COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SHIP_INPUTS})
  ship_finish_targets("${CMAKE_SOURCE_DIR}")
endfunction()
cmake_language(DEFER CALL ship_finish)
cmake_policy(POP)
