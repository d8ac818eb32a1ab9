# version_header(<target>) gives <target> a header "version.hpp" that defines `program_version`:
#
#   1.2.0                          a clean checkout of the tag v1.2.0, or sources outside git
#   1.2.0-rc1                      the same, of the tag v1.2.0-rc1
#   1.2.0 (untagged, 1a2b3c4d)     any other commit
#   1.2.0 (dirty, 1a2b3c4d)        uncommitted changes; may be both untagged and dirty
#
# A release says which in SHIP_REVISION. Any other build asks git each time, by running this file as
# a script. The header is rewritten only when the answer changes.

cmake_policy(VERSION 4.4)

# `revision` is "COMMIT clean|dirty TAG...".
function(_version_write header source version revision)
  string(REPLACE " " ";" words "${revision}")
  set(marks "")
  set(candidates ${words})
  list(FILTER candidates INCLUDE REGEX "^v${version}-[A-Za-z0-9._+-]+$")
  if(NOT "v${version}" IN_LIST words AND candidates)
    list(SORT candidates COMPARE NATURAL)
    list(GET candidates -1 version)
    string(SUBSTRING "${version}" 1 -1 version)
  elseif(NOT "v${version}" IN_LIST words)
    string(APPEND marks "untagged, ")
  endif()
  if(revision MATCHES "^[^ ]* dirty")
    string(APPEND marks "dirty, ")
  endif()
  string(REGEX MATCH "^[0-9a-f]+" commit "${revision}")
  # Sources unpacked inside somebody else's repository must not take that one's commit.
  if(marks AND commit AND EXISTS "${source}/.git")
    string(SUBSTRING "${commit}" 0 8 commit)
    string(APPEND version " (${marks}${commit})")
  endif()
  file(CONFIGURE OUTPUT "${header}" @ONLY
       CONTENT "#pragma once\ninline constexpr const char* program_version = \"@version@\";\n")
endfunction()

function(version_header target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/version")
  target_include_directories(${target} PRIVATE "${folder}")
  if(DEFINED SHIP_REVISION)
    _version_write("${folder}/version.hpp" "${PROJECT_SOURCE_DIR}" ${PROJECT_VERSION} "${SHIP_REVISION}")
    return()
  endif()
  find_package(Git QUIET)
  add_custom_target(${target}_version
    COMMAND "${CMAKE_COMMAND}" "-DGIT=${GIT_EXECUTABLE}" "-DSOURCE=${PROJECT_SOURCE_DIR}"
            "-DVERSION=${PROJECT_VERSION}" "-DHEADER=${folder}/version.hpp"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    BYPRODUCTS "${folder}/version.hpp"
    COMMENT "Checking the version"
    VERBATIM)
  add_dependencies(${target} ${target}_version)
endfunction()

function(_version_ask_git answer)
  execute_process(COMMAND "${GIT}" --no-optional-locks ${ARGN} WORKING_DIRECTORY "${SOURCE}"
                  OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${answer} "${output}" PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  _version_ask_git(commit rev-parse --verify HEAD)
  _version_ask_git(tag tag --points-at HEAD --no-column --list "v${VERSION}*")
  string(REPLACE "\n" " " tag "${tag}")
  _version_ask_git(changes status --porcelain)
  set(state dirty)
  if("${changes}" STREQUAL "")
    set(state clean)
  endif()
  _version_write("${HEADER}" "${SOURCE}" "${VERSION}" "${commit} ${state} ${tag}")
endif()
