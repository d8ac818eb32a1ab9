find_package(Catch2 3 REQUIRED)
include(Catch)

# One program a folder, beside `ship` so that it finds the same data. Cases tagged [slow] get the
# CTest label "slow".
function(ship_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(target ship_${name}_tests)
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_USES} Catch2::Catch2WithMain)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  strict_warnings(${target})
  catch_discover_tests(${target} TEST_SPEC "~[slow]" TEST_PREFIX "ship ${name}: ")
  catch_discover_tests(${target} TEST_SPEC "[slow]" TEST_PREFIX "ship ${name}: "
                       PROPERTIES LABELS slow)
endfunction()

add_subdirectory(audit)
add_subdirectory(fetch)
add_subdirectory(licences)
add_subdirectory(portable)
add_subdirectory(prove)
add_subdirectory(release)
add_subdirectory(toolchain)
