# For a build that was handed no prefix: `ship` builds the dependencies and says where they are.
if(SHIP_TARGET STREQUAL host)
  set(ship_arguments --host "${SHIP_HOST_DEPENDENCIES}")
elseif(SHIP_EMBEDDED)
  set(ship_arguments --target ${SHIP_TARGET} --embed)
else()
  set(ship_arguments --target ${SHIP_TARGET})
endif()

# In a checkout a script builds the tool first; installed, it is in bin/.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" ship_toolchains)
find_program(SHIP_LAUNCHER ship REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
             PATHS "${ship_toolchains}/../../scripts" "${ship_toolchains}/../../../bin")
execute_process(COMMAND "${SHIP_LAUNCHER}" provide ${ship_arguments} --project "${CMAKE_SOURCE_DIR}"
                        --binary-dir "${CMAKE_BINARY_DIR}"
                COMMAND_ERROR_IS_FATAL ANY)

set(ship_old_directories "$CACHE{SHIP_PREFIX}" "$CACHE{SHIP_SYSROOT}" "$CACHE{SHIP_COMPILER}")
include("${CMAKE_BINARY_DIR}/ship/settings.cmake")
set(SHIP_PROVIDED ON CACHE INTERNAL "")
set(ENV{CMAKE_POLICY_VERSION_MINIMUM} 3.5)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5 CACHE STRING "")

# Forget what was found in a prefix that is no longer the one in use.
list(REMOVE_ITEM ship_old_directories "" "${SHIP_PREFIX}" "${SHIP_SYSROOT}" "${SHIP_COMPILER}")
get_cmake_property(ship_cached CACHE_VARIABLES)
foreach(directory IN LISTS ship_old_directories)
  foreach(variable IN LISTS ship_cached)
    string(FIND "$CACHE{${variable}}" "${directory}" position)
    if(position GREATER -1)
      unset(${variable} CACHE)
    endif()
  endforeach()
endforeach()
