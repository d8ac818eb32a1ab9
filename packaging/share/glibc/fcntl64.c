/* glibc 2.28. The older fcntl already passes the 64-bit lock commands to the kernel. */
#include <stdarg.h>

int fcntl(int file, int command, ...);

int fcntl64(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  return fcntl(file, command, argument);
}
