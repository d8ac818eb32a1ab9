# Shared by the Windows targets.
include_guard(GLOBAL)

set(CMAKE_SYSTEM_NAME Windows)
include("${CMAKE_CURRENT_LIST_DIR}/Common.cmake")

set(CMAKE_RC_COMPILER "${ship_program_prefix}windres")
list(APPEND CMAKE_FIND_ROOT_PATH "${SHIP_COMPILER}/usr/${ship_triple}")
set(ship_shared_runtime_option "-L${SHIP_COMPILER}/shared-runtime")

# CMake's own defaults. Defined here, they can be extended before their language is enabled.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_STANDARD_LIBRARIES
      "-lkernel32 -luser32 -lgdi32 -lwinspool -lshell32 -lole32 -loleaut32 -luuid -lcomdlg32 -ladvapi32"
      CACHE STRING "Libraries linked by default")
endforeach()

add_link_options(-Wl,--dynamicbase -Wl,--nxcompat -Wl,--no-insert-timestamp)
if(SHIP_EMBEDDED)
  add_link_options(-static)
endif()
