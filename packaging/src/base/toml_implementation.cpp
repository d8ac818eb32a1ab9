// Debian's libtomlplusplus.so links Debian's libstdc++, which must not be loaded beside the one
// that is linked into Ship. So the parser is compiled from its headers, once.
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
