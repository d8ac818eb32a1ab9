ship_library(cache SOURCES entry.cpp)
