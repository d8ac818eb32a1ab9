#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/files.hpp"

struct evp_md_ctx_st;

namespace ship {

/// For bytes that arrive in pieces.
class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

/// Lower-case hexadecimal.
std::string sha256(std::string_view bytes);
std::string sha256_of_file(const fs::path& file);
/// Covers every name, link target, owner's execute bit and byte below the folder.
std::string sha256_of_tree(const fs::path& folder);

enum class Links : std::uint8_t { kept, followed };

/// Changes when anything at or below these paths is added, removed or written to. It reads no file,
/// so it also changes when one is only touched.
std::string stamp_of(const std::vector<fs::path>& paths, Links links);

}  // namespace ship
