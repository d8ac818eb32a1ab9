/* Before glibc 2.33 these were wrappers in the headers. No header is included here, so that none
   can rename them. NAME adds the large-file suffix, or none. */
#ifdef __x86_64__
enum { layout = 1 };
#else
enum { layout = 3 };
#endif

int NAME(__xstat)(int, const char*, void*);
int NAME(__lxstat)(int, const char*, void*);
int NAME(__fxstat)(int, int, void*);
int NAME(__fxstatat)(int, int, const char*, void*, int);

int NAME(stat)(const char* path, void* out) { return NAME(__xstat)(layout, path, out); }
int NAME(lstat)(const char* path, void* out) { return NAME(__lxstat)(layout, path, out); }
int NAME(fstat)(int file, void* out) { return NAME(__fxstat)(layout, file, out); }
int NAME(fstatat)(int folder, const char* path, void* out, int flags) {
  return NAME(__fxstatat)(layout, folder, path, out, flags);
}
