/* Waits on a chosen clock (glibc 2.30), which <mutex> and <condition_variable> call. */
#include <pthread.h>
#include <time.h>

static struct timespec on_wall_clock(clockid_t clock, const struct timespec* deadline) {
  const long second = 1000000000;
  struct timespec now;
  struct timespec wall;
  clock_gettime(clock, &now);
  clock_gettime(CLOCK_REALTIME, &wall);
  const long long nanoseconds = (long long)wall.tv_nsec + deadline->tv_nsec - now.tv_nsec + second;
  wall.tv_sec += deadline->tv_sec - now.tv_sec + (time_t)(nanoseconds / second) - 1;
  wall.tv_nsec = (long)(nanoseconds % second);
  return wall;
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const struct timespec* deadline) {
  const struct timespec wall = on_wall_clock(clock, deadline);
  return pthread_cond_timedwait(condition, mutex, &wall);
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                            const struct timespec* deadline) {
  const struct timespec wall = on_wall_clock(clock, deadline);
  return pthread_mutex_timedlock(mutex, &wall);
}

int pthread_rwlock_clockrdlock(pthread_rwlock_t* lock, clockid_t clock,
                               const struct timespec* deadline) {
  const struct timespec wall = on_wall_clock(clock, deadline);
  return pthread_rwlock_timedrdlock(lock, &wall);
}

int pthread_rwlock_clockwrlock(pthread_rwlock_t* lock, clockid_t clock,
                               const struct timespec* deadline) {
  const struct timespec wall = on_wall_clock(clock, deadline);
  return pthread_rwlock_timedwrlock(lock, &wall);
}
