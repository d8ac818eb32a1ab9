#include "release/reproducible.hpp"

#include <format>
#include <print>
#include <set>

#include "archive/archive.hpp"
#include "base/error.hpp"
#include "manifest/manifest.hpp"

namespace ship {
namespace {

/// Another cache for this process and its children, while it lives.
class OtherCache {
 public:
  explicit OtherCache(const fs::path& cache) { setenv("SHIP_CACHE", cache.c_str(), 1); }
  ~OtherCache() { setenv("SHIP_CACHE", usual_.c_str(), 1); }
  OtherCache(const OtherCache&) = delete;
  OtherCache& operator=(const OtherCache&) = delete;

 private:
  fs::path usual_ = cache_folder();
};

std::string differences_inside(const fs::path& first, const fs::path& second,
                               const fs::path& work) {
  const ScratchFolder first_scratch(work);
  const ScratchFolder second_scratch(work);
  const fs::path a = unpack_archive(first, first_scratch.path());
  const fs::path b = unpack_archive(second, second_scratch.path());
  Strings all = list_files(a);
  all.append_range(list_files(b));
  std::string text;
  for (const auto& name : std::set(all.begin(), all.end())) {
    if (!fs::exists(a / name) || !fs::exists(b / name)) {
      text += std::format("    {} is in only one\n", name);
    } else if (name != manifest_file_name &&
               MappedFile(a / name).bytes() != MappedFile(b / name).bytes()) {
      text += std::format("    {} differs\n", name);
    }
  }
  return text;
}

}  // namespace

void check_reproducible(const Dist& first, const Pipeline& pipeline,
                        const std::function<Dist(const Pipeline&)>& build) {
  Pipeline again = pipeline;
  again.folder /= "second-build";
  ++again.jobs;
  again.run_archives = false;
  std::println("Building again from scratch, in {}", printable(again.folder.string()));
  make_empty_folder(again.folder);
  fs::copy_file(pipeline.get_source_index(), again.get_source_index());
  setenv("CCACHE_DISABLE", "1", 1);  // The user's own may hold the first build's objects.
  const fs::path downloads = cache_folder() / "downloads";
  const OtherCache other_cache(again.folder / "cache");
  fs::create_directory(cache_folder());
  fs::create_directory_symlink(downloads, cache_folder() / "downloads");
  const Dist second = build(again);

  std::string differences;
  for (std::size_t i = 0; i < first.products.size(); ++i) {
    const Product& a = first.products[i];
    const Product& b = second.products.at(i);
    for (const auto& [name, hash] : a.record.files) {
      if (!b.record.files.contains(name)) {
        differences += std::format("  {} was not made again\n", name);
      } else if (b.record.files.at(name) != hash) {
        differences += std::format("  {}\n", name);
        if (!name.ends_with(".json") && !name.starts_with("sources/")) {
          differences += differences_inside(a.files.at(name), b.files.at(name), again.folder);
        }
      }
    }
  }
  if (!differences.empty()) {
    throw Error(
        "the two builds differ, so nothing was published:\n{}Look for a time, a path or a "
        "random number in the build; diffoscope shows the bytes. Both are below {}.",
        differences, pipeline.folder.string());
  }
  remove_tree(again.folder);
  std::println("Both builds gave the same bytes.");
}

}  // namespace ship
