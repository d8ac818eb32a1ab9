ship_library(manifest SOURCES manifest.cpp purl.cpp report.cpp spdx.cpp)
