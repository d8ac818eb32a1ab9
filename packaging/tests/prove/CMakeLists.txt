# It stands for a released program, so it takes none of our flags, such as the sanitizers.
set(fixture "${CMAKE_CURRENT_BINARY_DIR}/linux-game")
add_custom_command(OUTPUT "${fixture}" DEPENDS linux_game.c VERBATIM
  COMMAND "${CMAKE_C_COMPILER}" -o "${fixture}" "${CMAKE_CURRENT_SOURCE_DIR}/linux_game.c"
          -lxcb)

ship_test(prove SOURCES prove_test.cpp test_system_test.cpp "${fixture}" USES ship_deps ship_prove)
target_compile_definitions(ship_prove_tests PRIVATE LINUX_GAME="${fixture}"
                           FIXTURE_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")
