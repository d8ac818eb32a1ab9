set(SHIP_TARGET linux-x86)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(ship_triple i686-linux-gnu)
set(ship_library_triple i386-linux-gnu)
# SSE2 arithmetic gives the results of the 64-bit targets; large files come with 64-bit inodes.
set(ship_machine_flags -march=i686 -mtune=generic -msse2 -mfpmath=sse -D_FILE_OFFSET_BITS=64)
include("${CMAKE_CURRENT_LIST_DIR}/Linux.cmake")
