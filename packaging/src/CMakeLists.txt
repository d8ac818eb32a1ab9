find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

# One library a folder. All share one precompiled header.
function(ship_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(ship_${name} STATIC ${arg_SOURCES})
  target_link_libraries(ship_${name} PUBLIC ${arg_USES})
  target_include_directories(ship_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_compile_features(ship_${name} PUBLIC cxx_std_23)
  strict_warnings(ship_${name})
  if(name STREQUAL base)
    target_precompile_headers(ship_base PRIVATE <algorithm> <chrono> <filesystem> <functional> <map>
                              <optional> <ranges> <set> <span> <format> <print> <future>
                              <nlohmann/json.hpp>)
  else()
    target_link_libraries(ship_${name} PUBLIC ship_base)
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
      target_precompile_headers(ship_${name} REUSE_FROM ship_base)
    endif()
  endif()
endfunction()

add_subdirectory(base)
add_subdirectory(manifest)
add_subdirectory(binary)
add_subdirectory(archive)
add_subdirectory(audit)
add_subdirectory(cache)
add_subdirectory(fetch)
add_subdirectory(prove)
add_subdirectory(project)
add_subdirectory(deps)
add_subdirectory(sources)
add_subdirectory(game)
add_subdirectory(bundle)
add_subdirectory(release)
add_subdirectory(cli)
add_subdirectory(portable)

# fetch, project and prove form a cycle, which the linker may have to scan three times.
set_target_properties(ship_project PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)

# GCC 16's runtime is newer than Debian's, and may be in a prefix that an installed Ship cannot see.
if(PROJECT_IS_TOP_LEVEL)
  target_link_options(ship PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
endif()
