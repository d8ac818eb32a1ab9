# Strict warnings for our own targets. The dev and sanitize presets make them errors, through
# CMAKE_COMPILE_WARNING_AS_ERROR; a user's build never fails on one.
include_guard(GLOBAL)

function(strict_warnings target)
  set(flags -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
            -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
            -Wno-missing-field-initializers)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:${flags}>")
endfunction()
