# SDL's 200 configure checks take as long as half of its compiling. Most are answered here at once.
set(headers ctype.h float.h inttypes.h limits.h malloc.h math.h memory.h signal.h stdarg.h stddef.h
            stdint.h stdio.h stdlib.h string.h strings.h sys/types.h wchar.h)
set(functions
    strtod malloc calloc realloc free getenv putenv bsearch qsort abs memset memcpy memmove memcmp
    strlen strchr strrchr strstr strtok_r strtol strtoul strtoll strtoull atoi atof strcmp strncmp
    strcasecmp strncasecmp wcscmp wcsdup wcslen wcsncmp wcsstr sscanf vsscanf vsnprintf fopen64
    fseeko fseeko64 _Exit
    acos acosf asin asinf atan atanf atan2 atan2f ceil ceilf copysign copysignf cos cosf exp expf
    fabs fabsf floor floorf fmod fmodf log logf log10 log10f lround lroundf pow powf round roundf
    scalbn scalbnf sin sinf sqrt sqrtf tan tanf trunc truncf)
set(microsoft_functions _strrev _strupr _strlwr itoa _ltoa _ultoa _i64toa _ui64toa _stricmp
                        _strnicmp _wcsdup _wcsicmp _wcsnicmp)
set(unix_functions setenv unsetenv bcopy index rindex strcasestr wcscasecmp wcsncasecmp)
if(WIN32)
  ship_check_together(HEADERS ${headers} FUNCTIONS ${functions} ${microsoft_functions})
  block()
    string(APPEND CMAKE_C_FLAGS " -D_X86INTRIN_H_INCLUDED")
    ship_check_together(HEADERS windows.h d3d9.h d3d11_1.h ddraw.h dsound.h dinput.h dxgi.h xinput.h
                        tpcshrd.h roapi.h mmdeviceapi.h audioclient.h sensorsapi.h shellscalingapi.h)
  endblock()
  if(HAVE_D3D9_H) # SDL has other names for these two.
    set(HAVE_D3D_H 1 CACHE INTERNAL "")
    set(HAVE_D3D11_H 1 CACHE INTERNAL "")
  endif()
  ship_do_without(${unix_functions} sigaction sysconf getauxval poll memfd_create posix_fallocate)
else()
  block()
    set(CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -D_GNU_SOURCE") # As SDL sets it for glibc.
    ship_check_together(HEADERS ${headers} iconv.h FUNCTIONS ${functions} ${unix_functions})
  endblock()
  ship_do_without(${microsoft_functions})
endif()
# Other systems' functions, for which SDL has its own, and warnings that only its authors need.
ship_do_without(strlcpy strlcat wcslcpy wcslcat _uitoa sysctlbyname elf_aux_info
                gcc_wall gcc_wundef gcc_wshadow gcc_wdocumentation gcc_wdocumentation_unknown_command
                gcc_comment_block_commands clang_comment_block_commands
                gcc_wdeclaration_after_statement gcc_wunused_local_typedefs)
set(SDL_ALTIVEC OFF CACHE BOOL "")

function(ship_finish)
  ship_static_twin(SDL2-static SDL2)
  ship_skip_unused_intrinsics(SDL2)
  ship_compile_for_speed(
    src/video/SDL_blit.c src/video/SDL_blit_[AN1].c src/video/SDL_blit_auto.c
    src/video/SDL_blit_copy.c src/video/SDL_fillrect.c src/video/SDL_stretch.c
    src/audio/SDL_audiocvt.c src/audio/SDL_mixer.c)

  if(NOT WITH_YUV)
    target_compile_definitions(SDL2 PRIVATE SDL_HAVE_YUV=0)
  endif()

  # These compile to nothing that is used: consoles' renderers, and stand-ins for the C library's.
  ship_leave_out(SDL2 "/src/render/(ps2|psp|vitagxm)/")
  if(HAVE_POW)
    ship_leave_out(SDL2 "/src/libm/")
  endif()

  ship_compile_together(SDL2 base src/*.c src/atomic/*.c src/file/*.c src/locale/*.c src/misc/*.c
                        src/power/*.c src/thread/*.c src/timer/*.c)
  ship_compile_together(SDL2 stdlib src/stdlib/*.c EXCEPT "malloc|qsort")
  ship_compile_together(SDL2 events src/events/*.c EXCEPT scancode_tables)
  ship_compile_together(SDL2 audio src/audio/*.c)
  ship_compile_together(SDL2 video src/video/*.c EXCEPT "SDL_video|SDL_egl|vulkan_utils")
  ship_compile_together(SDL2 dummy src/video/dummy/*.c src/video/offscreen/*.c)
  ship_compile_together(SDL2 software src/render/*.c src/render/software/*.c)
  ship_compile_together(SDL2 pads src/joystick/hidapi/*.c EXCEPT "ps[345]|steam.*|switch|wii|xbox360w")
  if(WIN32)
    ship_compile_together(SDL2 windows src/video/windows/*.c EXCEPT "windows(window|keyboard)")
    ship_compile_together(SDL2 core src/core/windows/*.c)
    ship_compile_together(SDL2 wasapi src/audio/wasapi/*.c)
    ship_compile_together(SDL2 system src/thread/windows/*.c src/timer/windows/*.c
                          src/loadso/windows/*.c src/locale/windows/*.c src/power/windows/*.c
                          EXCEPT syscond_cv)
  else()
    ship_leave_out(SDL2 "/src/render/direct3d")
    ship_compile_together(SDL2 x11 src/video/x11/*.c EXCEPT "edid-parse|x11(dyn|events|opengl)")
    ship_compile_together(SDL2 wayland src/video/wayland/*.c EXCEPT "wayland(dyn|events)")
    ship_compile_together(SDL2 system src/thread/pthread/*.c src/timer/unix/*.c src/loadso/dlopen/*.c
                          src/locale/unix/*.c src/misc/unix/*.c src/core/unix/*.c EXCEPT syscond)
  endif()
endfunction()
