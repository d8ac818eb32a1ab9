# Shared by all four targets. The flags are directory options, which a project that overwrites
# CMAKE_CXX_FLAGS cannot lose.
if(NOT SHIP_PREFIX OR SHIP_PROVIDED)
  include("${CMAKE_CURRENT_LIST_DIR}/Provide.cmake")
endif()
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SHIP_PREFIX SHIP_COMPILER SHIP_SYSROOT SHIP_EMBEDDED)

set(ship_program_prefix "${SHIP_COMPILER}/usr/bin/${ship_triple}-")
set(CMAKE_C_COMPILER "${ship_program_prefix}gcc")
set(CMAKE_CXX_COMPILER "${ship_program_prefix}g++")

# Nothing is found on the host but programs.
set(CMAKE_FIND_ROOT_PATH "${SHIP_PREFIX}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
list(PREPEND CMAKE_PREFIX_PATH "${SHIP_PREFIX}")
set(ENV{PATH} "${SHIP_PREFIX}/bin:${SHIP_SEARCH_PATH}$ENV{PATH}")
set(ENV{PKG_CONFIG_PATH} "")
set(ENV{PKG_CONFIG_LIBDIR} "${SHIP_PREFIX}/lib/pkgconfig:${SHIP_PREFIX}/share/pkgconfig")

# The same bytes wherever these directories are. The last match wins, so the inner ones come last.
set(ship_path_maps "")
foreach(directory IN ITEMS CMAKE_SOURCE_DIR CMAKE_BINARY_DIR SHIP_SOURCES SHIP_COMPILER SHIP_SYSROOT
                           SHIP_PREFIX)
  if(${directory})
    string(REGEX REPLACE "CMAKE_|SHIP_|_DIR" "" name ${directory})
    string(TOLOWER ${name} name)
    # The assembler gets only the second form.
    list(APPEND ship_path_maps "-ffile-prefix-map=${${directory}}=/ship/${name}"
                               "-fdebug-prefix-map=${${directory}}=/ship/${name}")
  endif()
endforeach()

# -g1 is just enough to turn an address into a source line. The debug information must not record
# the options that ccache adds, nor a header's real path, which GCC uses only when it is shorter.
foreach(flag IN LISTS ship_machine_flags ship_path_maps
        ITEMS -g1 -gno-record-gcc-switches -fno-canonical-system-headers
              -ffunction-sections -fdata-sections
              "-isystem${SHIP_PREFIX}/include" "-isystem${SHIP_PREFIX}/include/SDL2")
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX,ASM>:${flag}>")
endforeach()
add_link_options(${ship_path_maps} "-L${SHIP_PREFIX}/lib" -Wl,--gc-sections)

include("${CMAKE_CURRENT_LIST_DIR}/SharedRuntime.cmake")
