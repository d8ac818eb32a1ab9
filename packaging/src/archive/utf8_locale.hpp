#pragma once

#include <clocale>

#include "base/error.hpp"

namespace ship {

/// libarchive converts names to and from the thread's locale. This makes that UTF-8 while it lives.
class Utf8Locale {
 public:
  Utf8Locale();
  ~Utf8Locale() { uselocale(previous_); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t previous_;
};

}  // namespace ship
