# This machine's own compiler and libraries, plus SHIP_HOST_DEPENDENCIES from Ship's lock.
include_guard(GLOBAL)

set(SHIP_TARGET host)
if(NOT SHIP_PREFIX OR SHIP_PROVIDED)
  include("${CMAKE_CURRENT_LIST_DIR}/Provide.cmake")
endif()
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SHIP_PREFIX)
list(PREPEND CMAKE_PREFIX_PATH "${SHIP_PREFIX}")
