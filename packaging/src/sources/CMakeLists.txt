ship_library(sources SOURCES git.cpp source_copy.cpp source_scanner.cpp source_tree.cpp)
