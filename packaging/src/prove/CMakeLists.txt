find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(x_client REQUIRED IMPORTED_TARGET xcb xkbcommon)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

ship_library(prove
  SOURCES centos.cpp compare.cpp copy_tree.cpp hardship.cpp headless.cpp host.cpp launch.cpp
          layer.cpp old_system.cpp picture.cpp proof.cpp sandbox.cpp smoke_step.cpp terminal.cpp
          test_system.cpp verify.cpp wayland.cpp window.cpp wine.cpp x_server.cpp
  USES ship_archive ship_audit ship_binary ship_fetch ship_manifest PkgConfig::vterm
       PkgConfig::x_client PNG::PNG)

# Ship is otherwise built for a quick first start, but this loops over pixels many times a second.
set_source_files_properties(picture.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
