/* glibc 2.36. std::random_device calls it. */
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

uint32_t arc4random(void) {
  uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0) {
    abort();
  }
  return value;
}
