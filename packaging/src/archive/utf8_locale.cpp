#include "archive/utf8_locale.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "base/bundled_runtime.hpp"
#include "base/error.hpp"
#include "base/process.hpp"

namespace ship {
namespace {

/// The portable archive has its own copy, which glibc finds only through LOCPATH.
locale_t load_utf8_locale() {
  const auto runtime_directory = find_bundled_runtime_directory();
  if (!runtime_directory) {
    return newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  }
  // The path is relative to a descriptor because LOCPATH cannot hold a name with a colon.
  const int descriptor = open(runtime_directory->c_str(), O_PATH | O_CLOEXEC);
  if (descriptor < 0) {
    return nullptr;
  }
  const auto previous_path = environment_value("LOCPATH");
  setenv("LOCPATH", std::format("/proc/self/fd/{}/locale", descriptor).c_str(), 1);
  const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  previous_path ? setenv("LOCPATH", previous_path->c_str(), 1) : unsetenv("LOCPATH");
  close(descriptor);
  return locale;
}

// Loaded before main(), since setenv() is not safe once there are threads.
const locale_t utf8_locale = load_utf8_locale();

}  // namespace

Utf8Locale::Utf8Locale() {
  if (utf8_locale == nullptr) {
    throw Error(
        "cannot load the C.UTF-8 locale: install it (Debian's libc-bin), or use Ship's portable "
        "archive");
  }
  previous_ = uselocale(utf8_locale);
}

}  // namespace ship
