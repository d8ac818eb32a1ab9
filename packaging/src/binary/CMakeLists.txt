ship_library(binary SOURCES binary.cpp elf.cpp pe.cpp)
