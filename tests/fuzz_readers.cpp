// libFuzzer's entry point. FUZZ_LEVELS is tests/levels/, and FUZZ_FILE one of the `readers`.
#include <cstdlib>

#include "readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace cliffhop::test;
  const char* const folder = std::getenv("FUZZ_LEVELS");
  const char* const file = std::getenv("FUZZ_FILE");
  if (folder == nullptr || file == nullptr) {
    std::abort();
  }
  const auto* const reader = std::ranges::find(readers, file, &Reader::file);
  if (reader == readers.end() || !copes_with(folder, *reader, {bytes, size})) {
    std::abort();
  }
  return 0;
}
