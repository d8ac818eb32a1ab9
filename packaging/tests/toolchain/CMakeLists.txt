ship_test(toolchain SOURCES toolchain_test.cpp USES ship_release)
add_dependencies(ship_toolchain_tests ship)
target_include_directories(ship_toolchain_tests PRIVATE ..)
target_compile_definitions(ship_toolchain_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
