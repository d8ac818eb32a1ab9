#define NAME(name) name
#include "stat_family.h"
