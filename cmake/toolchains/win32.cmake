set(SHIP_TARGET win32)
set(CMAKE_SYSTEM_PROCESSOR x86)
set(ship_triple i686-w64-mingw32)
# Windows calls back on a stack that is aligned to 4 bytes, and SSE needs 16.
set(ship_machine_flags -march=i686 -mtune=generic -msse2 -mfpmath=sse -mstackrealign)
include("${CMAKE_CURRENT_LIST_DIR}/MinGW.cmake")
