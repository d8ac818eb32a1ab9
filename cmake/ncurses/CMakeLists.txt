# The part of ncursesw that src/terminal calls, for Linux, built from its source in SOURCE. Its own
# configure script alone takes longer than this whole build, and on glibc its answers are known.
cmake_minimum_required(VERSION 4.4)
project(ncurses LANGUAGES C)
include(Settings.cmake)

set(out "${PROJECT_BINARY_DIR}")
set(include "${SOURCE}/include")
set(library "${SOURCE}/ncurses")
set(caps "${include}/Caps" "${include}/Caps-ncurses")
set(include_directories "${out}" "${include}" "${library}")
set(defines HAVE_CONFIG_H BUILDING_NCURSES NDEBUG _DEFAULT_SOURCE _XOPEN_SOURCE=600
            _FILE_OFFSET_BITS=64)

# Runs one of ncurses's generators, as its Makefiles would.
function(generate file)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C AWK=awk USE_SIGWINCH=1 ${ARGN}
                  WORKING_DIRECTORY "${out}" INPUT_FILE /dev/null OUTPUT_FILE "${out}/${file}"
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Two of them are C programs. They are compiled for the target, and run through its emulator.
function(build_generator name)
  list(TRANSFORM defines PREPEND -D)
  try_compile(compiled SOURCES "${library}/tinfo/${name}.c" NO_CACHE
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${include_directories}"
              COMPILE_DEFINITIONS -DUSE_BUILD_CC ${defines}
              COPY_FILE "${out}/${name}" OUTPUT_VARIABLE log)
  if(NOT compiled)
    message(FATAL_ERROR "cannot compile ${name}.c:\n${log}")
  endif()
endfunction()

configure_file("${include}/ncurses_cfg.hin" ncurses_cfg.h @ONLY)
foreach(name IN ITEMS curses.h MKterm.h.awk ncurses_dll.h termcap.h unctrl.h)
  configure_file("${include}/${name}.in" ${name} @ONLY)
endforeach()
file(RENAME "${out}/curses.h" "${out}/curses.head")
generate(curses.keys sh "${include}/MKkey_defs.sh" ${caps})
generate(curses.h cat curses.head curses.keys "${include}/curses.wide" "${include}/curses.tail")
generate(term.h awk -f MKterm.h.awk ${caps})
generate(hashsize.h sh "${include}/MKhashsize.sh" ${caps})
generate(ncurses_def.h sh "${include}/MKncurses_def.sh" "${include}/ncurses_defs")

generate(names.c awk -f "${library}/tinfo/MKnames.awk" bigstrings=1 ${caps})
generate(unctrl.c awk -f "${library}/base/MKunctrl.awk" bigstrings=1)
generate(keys.list sh "${library}/tinfo/MKkeys_list.sh" ${caps} COMMAND env LC_ALL=C sort)
build_generator(make_keys)
build_generator(make_hash)
generate(init_keytry.h ${CMAKE_CROSSCOMPILING_EMULATOR} ./make_keys keys.list)
# MKcaptab.sh runs ./make_hash.
file(RENAME "${out}/make_hash" "${out}/make_hash.bin")
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
file(WRITE "${out}/make_hash" "#!/bin/sh\nexec '${emulator}' ./make_hash.bin \"$@\"\n")
file(CHMOD "${out}/make_hash" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
generate(comp_captab.c sh -e "${library}/tinfo/MKcaptab.sh" awk 1 "${library}/tinfo/MKcaptab.awk" ${caps})

# tic is one of Ship's locked tools. It compiles only the entries that are wanted.
string(REPLACE ";" "," wanted "${FALLBACKS}")
generate(fallbacks.src tic -I -r -x -e "${wanted}" "${SOURCE}/misc/terminfo.src")
generate(fallback.c sh -e "${library}/tinfo/MKfallback.sh" /none fallbacks.src tic infocmp ${FALLBACKS})

list(TRANSFORM modules REPLACE "(.+)" "${library}/\\1.c")
add_library(ncursesw STATIC ${modules} names.c unctrl.c comp_captab.c fallback.c)
target_include_directories(ncursesw PRIVATE ${include_directories})
target_compile_definitions(ncursesw PRIVATE ${defines})

install(TARGETS ncursesw)
install(FILES "${out}/curses.h" "${out}/ncurses_dll.h" "${out}/unctrl.h" TYPE INCLUDE)
install(FILES "${out}/curses.h" DESTINATION include/ncursesw) # Where FindCurses looks.
