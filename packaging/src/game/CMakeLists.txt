find_package(PNG REQUIRED)

ship_library(game
  SOURCES build.cpp build_environment.cpp diagnostics.cpp external_inputs.cpp game.cpp icon.cpp
          identity.cpp install.cpp legacy_cmake.cpp provenance.cpp resource_types.cpp resources.cpp stage.cpp version.cpp
  USES ship_deps ship_sources PNG::PNG)
