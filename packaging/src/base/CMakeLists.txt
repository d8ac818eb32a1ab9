ship_library(base
  SOURCES bundled_runtime.cpp files.cpp hash.cpp process.cpp target.cpp text.cpp toml_implementation.cpp
          toml_fields.cpp write_restriction.cpp
  USES nlohmann_json::nlohmann_json $<COMPILE_ONLY:tomlplusplus::tomlplusplus> OpenSSL::Crypto
       Threads::Threads)
target_compile_definitions(ship_base PUBLIC SHIP_VERSION="${PROJECT_VERSION}")

# Every step parses TOML, so this is worth optimising.
set_source_files_properties(toml_implementation.cpp PROPERTIES
  COMPILE_OPTIONS "-O1;-w" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
