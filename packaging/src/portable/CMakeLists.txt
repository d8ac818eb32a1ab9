# Only MakePortable.cmake builds this, so compiling Ship needs no static libc.
add_executable(ship_launcher EXCLUDE_FROM_ALL launcher.cpp)
target_compile_features(ship_launcher PRIVATE cxx_std_23)
target_include_directories(ship_launcher PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_options(ship_launcher PRIVATE -static -s -Wl,--gc-sections)
strict_warnings(ship_launcher)
