ship_library(deps SOURCES build.cpp compiler.cpp glibc_pin.cpp prefix.cpp stack.cpp sysroot.cpp
                          toolchain.cpp
             USES ship_project ship_binary)
