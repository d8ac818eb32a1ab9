/* Start-up code from glibc 2.34 on leaves constructors to libc, and older libc leaves them to the
   program. Handed a function for the job, both call it. */
typedef void Initialiser(int, char**, char**);
typedef int Main(int, char**, char**);

extern Initialiser *__init_array_start[], *__init_array_end[];
void _init(void);
int __real___libc_start_main(Main*, int, char**, Initialiser*, void*, void*, void*);

static void run_constructors(int count, char** arguments, char** environment) {
  _init();
  for (Initialiser** each = __init_array_start; each != __init_array_end; ++each) {
    (*each)(count, arguments, environment);
  }
}

int __wrap___libc_start_main(Main* main, int count, char** arguments,
                             __attribute__((unused)) Initialiser* none, void* finish,
                             void* loader_finish, void* stack_end) {
  return __real___libc_start_main(main, count, arguments, run_constructors, finish, loader_finish,
                                  stack_end);
}
