# The CMAKE_USER_MAKE_RULES_OVERRIDE_CXX of every build with a locked compiler.

# `import std` requires it. CMake's own detection runs without the sysroot, and so depends on the host.
set(CMAKE_CXX_STANDARD_LIBRARY libstdc++)

# GCC's built-in module mapper rejects any header whose path is not ASCII. The mapper's command line
# cannot contain a space, so the script is named relative to the build directory.
if("${CMAKE_SOURCE_DIR}${CMAKE_BINARY_DIR}${SHIP_COMPILER}" MATCHES "[^ -~]")
  file(COPY "${CMAKE_CURRENT_LIST_DIR}/module-mapper.sh" DESTINATION "${CMAKE_BINARY_DIR}/ship")
  set(ship_mapper_option "\"-fmodule-mapper=|sh ship/module-mapper.sh \"")
  string(REPLACE "-fmodule-mapper=" "${ship_mapper_option}"
         CMAKE_CXX_MODULE_MAP_FLAG "${CMAKE_CXX_MODULE_MAP_FLAG}")
  string(REPLACE "-fmodules-ts" "-fmodules-ts ${ship_mapper_option}/dev/null"
         CMAKE_CXX_SCANDEP_SOURCE "${CMAKE_CXX_SCANDEP_SOURCE}")
endif()
