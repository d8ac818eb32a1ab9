/* glibc 2.26. <format> and <charconv> link these for _Float128, whether or not a program uses that
   type. Where the player's glibc lacks them, the precision is that of long double. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int strfromf128(char* buffer, size_t size, const char* format, _Float128 value) {
  __typeof__(strfromf128)* const system_function = dlsym(RTLD_DEFAULT, "strfromf128");
  if (system_function != NULL) {
    return system_function(buffer, size, format, value);
  }
  /* `format` is "%", an optional precision, and one conversion letter. */
  char long_format[32];
  const int length = snprintf(long_format, sizeof long_format - 1, "%s", format);
  if (length < 2 || length >= (int)sizeof long_format - 1) {
    return -1;
  }
  long_format[length - 1] = 'L';
  long_format[length] = format[length - 1];
  long_format[length + 1] = '\0';
  return snprintf(buffer, size, long_format, (long double)value);
}

_Float128 strtof128(const char* text, char** end) {
  __typeof__(strtof128)* const system_function = dlsym(RTLD_DEFAULT, "strtof128");
  return system_function != NULL ? system_function(text, end) : strtold(text, end);
}
