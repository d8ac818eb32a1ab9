find_package(PNG REQUIRED)
ship_test(licences SOURCES discovery_test.cpp formats_test.cpp release_test.cpp
          USES ship_release PNG::PNG)
add_dependencies(ship_licences_tests ship)
target_compile_definitions(ship_licences_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/../release")
