# Uses each part of the C++ library that needs help to run on an old glibc.
cmake_minimum_required(VERSION 3.25)
project(runtime VERSION 1.0 LANGUAGES CXX)

add_executable(runtime main.cpp)
target_compile_features(runtime PRIVATE cxx_std_20)
install(TARGETS runtime)
