#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "base/files.hpp"

namespace cliffhop {

// The game's own data by name, from a folder or compiled in, as the build chose. Names match
// exactly on every system, so a slip in letter case cannot hide on Windows.
class Assets : public FileSource {
 public:
  Assets();

  std::optional<std::string> find(const std::string& name) const override;
  std::string read(const std::string& name) const override;

  // Every name, and the size that the file had when the game was built.
  const std::map<std::string, std::size_t>& sizes() const { return sizes_; }

 private:
  std::string fetch(const std::string& name) const;

  std::string folder_;
  std::map<std::string, std::size_t> sizes_;
};

}  // namespace cliffhop
