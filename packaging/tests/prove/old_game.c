/* Linked with -nostdlib against a test system's libc.so.6, so it has no headers or start files. */
int puts(const char* text);
void exit(int status);
char* dlerror(void); /* In libc.so.6 since glibc 2.34. */

__attribute__((force_align_arg_pointer)) void _start(void) {
#ifdef NEEDS_NEW_GLIBC
  dlerror();
#endif
  exit(puts("speed 15") < 0);
}
