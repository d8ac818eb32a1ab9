/* glibc 2.25. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int getentropy(void* buffer, size_t size) {
  const int source = size > 256 ? -1 : open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  if (source < 0) {
    errno = EIO;
    return -1;
  }
  /* The kernel never cuts short a read of this size. */
  const ssize_t count = TEMP_FAILURE_RETRY(read(source, buffer, size));
  close(source);
  return count < 0 ? -1 : 0;
}
