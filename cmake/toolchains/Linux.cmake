# Shared by the Linux targets. The sysroot's libc holds only the symbols at or under the glibc floor.
include_guard(GLOBAL)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_LIBRARY_ARCHITECTURE ${ship_library_triple})
include("${CMAKE_CURRENT_LIST_DIR}/Common.cmake")

set(CMAKE_SYSROOT "${SHIP_SYSROOT}")
set(ship_system_libraries "${SHIP_SYSROOT}/usr/lib/${ship_library_triple}")
set(ENV{PKG_CONFIG_LIBDIR}
    "$ENV{PKG_CONFIG_LIBDIR}:${ship_system_libraries}/pkgconfig:${SHIP_SYSROOT}/usr/share/pkgconfig")
# It precedes the objects, where --as-needed would drop it.
set(ship_shared_runtime_option "SHELL:-Wl,--push-state,--no-as-needed \
\"${SHIP_SYSROOT}/shared-runtime/libstdc++-ship.so.6\" -Wl,--pop-state")

# The sysroot may be reached through a symlink, which GCC resolves in its built-in include paths.
file(REAL_PATH "${SHIP_SYSROOT}" ship_real_sysroot)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX,ASM>:-ffile-prefix-map=${ship_real_sysroot}=/ship/sysroot>")

# CMake's default depends on whether the host is Debian.
set(CMAKE_INSTALL_SO_NO_EXE 1)

# Runs the programs that a build compiles for its own use. The host may have no 32-bit glibc.
set(ship_library_path "${SHIP_PREFIX}/lib:${SHIP_SYSROOT}/shared-runtime")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(CMAKE_CROSSCOMPILING_EMULATOR env "LD_LIBRARY_PATH=${ship_library_path}")
else()
  set(CMAKE_CROSSCOMPILING_EMULATOR "${SHIP_SYSROOT}/glibc-runtime/ld-linux.so.2"
      --library-path "${ship_library_path}:${SHIP_SYSROOT}/glibc-runtime")
endif()

# No build directory ever gets into a binary's search path.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

add_link_options(
  "-L${ship_system_libraries}"
  # Old glibc keeps part of itself in these, and they must be searched before libc.
  "SHELL:-Wl,--push-state,--no-as-needed -l:libpthread.so.0 -l:libdl.so.2 -l:librt.so.1 -Wl,--pop-state"
  -Wl,--wrap=__libc_start_main
  # The sysroot's X11 and others want a newer libc, but players bring their own.
  -Wl,--allow-shlib-undefined
  -Wl,-z,noexecstack -Wl,-z,relro -Wl,--enable-new-dtags -Wl,--build-id=sha1)
