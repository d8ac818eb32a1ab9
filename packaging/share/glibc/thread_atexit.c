/* Destructors of thread_local objects (glibc 2.18). */
#include <pthread.h>
#include <stdlib.h>

struct Pending {
  void (*destroy)(void*);
  void* object;
  struct Pending* next;
};

static __thread struct Pending* pending;
static pthread_key_t key;

static void destroy_all(void) {
  while (pending != NULL) {
    const struct Pending first = *pending;
    free(pending);
    pending = first.next;
    first.destroy(first.object);
  }
}

static void at_thread_exit(__attribute__((unused)) void* value) { destroy_all(); }

static void set_up(void) {
  pthread_key_create(&key, at_thread_exit);
  atexit(destroy_all); /* The thread that calls exit runs no key destructors. */
}

int __cxa_thread_atexit_impl(void (*destroy)(void*), void* object,
                             __attribute__((unused)) void* library) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, set_up);
  struct Pending* added = malloc(sizeof *added);
  if (added == NULL) {
    return -1;
  }
  *added = (struct Pending){destroy, object, pending};
  pending = added;
  return pthread_setspecific(key, &key);
}
