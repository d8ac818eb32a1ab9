# Run by CPack between staging and packing. For an archive, it bundles the loader and every shared
# library with the staged program, so that it needs nothing of the host's but the kernel.
cmake_minimum_required(VERSION 4.4)
if(CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(runtime_directory "${prefix}/lib/ship")
set(notice_directory "${prefix}/share/doc/ship/third-party")
set(locale_file /usr/lib/locale/C.utf8/LC_CTYPE)

find_program(dpkg_query dpkg-query)
if(NOT dpkg_query)
  message(FATAL_ERROR "dpkg-query was not found. Ship's archive takes its libraries' notices from "
                      "Debian's packages: pack it on Debian, or use `cmake --install`.")
endif()

# Copies the copyright file of the Debian package that owns `path`, and the licences that it cites.
function(add_notice path)
  file(REAL_PATH "${path}" real_path)
  string(REGEX REPLACE "^/usr" "" unmerged_path "${real_path}")
  execute_process(COMMAND "${dpkg_query}" -S "${real_path}" "${unmerged_path}"
                  OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^(([a-z0-9.+-]+)(:[a-z0-9]+)?)[:,] ")
    message(FATAL_ERROR "${path} is in no Debian package, so its notice is unknown. "
                        "Configure again with Debian's build of that library.")
  endif()
  set(package "${CMAKE_MATCH_2}")
  execute_process(COMMAND "${dpkg_query}" -W -f "\${source:Package} \${source:Version}" "${CMAKE_MATCH_1}"
                  OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^ ]+" source_name "${source}")
  file(READ "/usr/share/doc/${package}/copyright" copyright)
  file(WRITE "${notice_directory}/${source_name}.txt" "${copyright}")
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${copyright}")
  foreach(licence IN LISTS licences)
    if(EXISTS "${licence}")
      cmake_path(GET licence FILENAME name)
      file(COPY_FILE "${licence}" "${notice_directory}/common-licenses/${name}")
    endif()
  endforeach()
  set(sources ${sources} "${source}" PARENT_SCOPE)
endfunction()

file(MAKE_DIRECTORY "${runtime_directory}" "${notice_directory}/common-licenses")
file(RENAME "${prefix}/bin/ship" "${runtime_directory}/ship")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${runtime_directory}/ship" RESOLVED_DEPENDENCIES_VAR libraries)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME soname)
  file(COPY_FILE "${library}" "${runtime_directory}/${soname}")
endforeach()
file(COPY "${locale_file}" DESTINATION "${runtime_directory}/locale/C.utf8")

execute_process(COMMAND "${CPACK_SHIP_CMAKE}" --build "${CPACK_SHIP_BINARY_DIR}" --target ship_launcher
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE "${CPACK_SHIP_BINARY_DIR}/src/portable/ship_launcher" "${prefix}/bin/ship")
# Cache keys hash bin/ship, so its bytes must change with the program's.
file(SHA256 "${runtime_directory}/ship" program_hash)
file(APPEND "${prefix}/bin/ship" "${program_hash}")

foreach(path IN LISTS libraries CPACK_SHIP_COMPILED_IN_FILES)
  add_notice("${path}")
endforeach()
list(REMOVE_DUPLICATES sources)
list(SORT sources)
list(JOIN sources "\n  " source_lines)
file(WRITE "${notice_directory}/README.txt" "\
This archive includes unmodified builds of the Debian source packages below. Each has its notice in
NAME.txt, and common-licenses/ has the licence texts that those cite. The source of each is at
https://snapshot.debian.org/package/NAME/VERSION/. The shared libraries in lib/ship can be replaced.

  ${source_lines}

It also includes parts of libstdc++ and libgcc from GCC ${CPACK_SHIP_GCC_VERSION}, under version 3 of the
GNU General Public License with the GCC Runtime Library Exception 3.1.
")
