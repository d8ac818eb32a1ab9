ship_test(audit SOURCES archive_test.cpp audit_test.cpp binary_test.cpp fixture_binaries.cpp
          USES ship_audit ship_deps)
target_compile_definitions(ship_audit_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
