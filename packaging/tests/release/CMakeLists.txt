ship_test(release
          SOURCES contents_test.cpp guards_test.cpp identity_test.cpp parts_test.cpp release_test.cpp
                  sources_test.cpp staleness_test.cpp
          USES ship_release)
add_dependencies(ship_release_tests ship)
target_compile_definitions(ship_release_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
