/* glibc 2.32. Zero, "there may be other threads", is always a safe answer. */
char __libc_single_threaded = 0;
