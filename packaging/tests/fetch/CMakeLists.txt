ship_test(fetch
  SOURCES download_test.cpp http_server.cpp mock_archive.cpp package_set_test.cpp source_test.cpp
  USES ship_project)
add_dependencies(ship_fetch_tests ship)
