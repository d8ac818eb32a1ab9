cliffhop_library(sim actors.cpp adventure.cpp bullets.cpp classic.cpp entity.cpp hash.cpp
                 movement.cpp start.cpp terrain.cpp tick.cpp turn.cpp waves.cpp)
file(GLOB behaviours ${watched} entities/*.cpp)
target_sources(cliffhop_sim PRIVATE ${behaviours})
target_link_libraries(cliffhop_sim PRIVATE cliffhop_base)

# The same bits on every target. Public, because levels' numbers are worked out by other libraries.
target_compile_options(cliffhop_sim PUBLIC -ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
  # 32-bit Windows calls back with a stack that is not aligned for SSE.
  target_compile_options(cliffhop_sim PUBLIC -msse2 -mfpmath=sse $<$<BOOL:${WIN32}>:-mstackrealign>)
endif()

cliffhop_fast(hash.cpp start.cpp)
