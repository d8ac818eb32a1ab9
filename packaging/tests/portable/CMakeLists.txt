ship_test(portable SOURCES host_test.cpp old_kernel_test.cpp package_test.cpp script_test.cpp
          USES ship_release)
add_dependencies(ship_portable_tests ship)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH repository)
target_compile_definitions(ship_portable_tests PRIVATE REPOSITORY="${repository}")
