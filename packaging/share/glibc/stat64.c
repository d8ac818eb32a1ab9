/* Apart from stat.c, so that a large-file build imports nothing of the 32-bit interface. */
#define NAME(name) name##64
#include "stat_family.h"
