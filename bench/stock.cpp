#include "stock.hpp"

#include <format>

#include "base/error.hpp"
#include "deps/prefix.hpp"
#include "measure.hpp"

namespace ship::bench {
namespace {

bool has_stock_build(const Dependency& dependency) {
  return dependency.recipe->project.empty() && !dependency.recipe->portable;
}

}  // namespace

StockBuild::StockBuild(const Project& project, const Target& target, const fs::path& folder)
    : project_(&project), target_(target), folder_(folder / target.name) {}

// With each library's default parts, where Cliffhop's ship.toml trims them.
Stack StockBuild::plan() const {
  Wishes wishes = wishes_of(*project_, {target_, false});
  wishes.features.clear();
  return plan_stack(project_->recipes, wishes);
}

void StockBuild::prepare() {
  make_empty_folder(folder_);
  const Stack stack = plan();
  toolchain_ = stack.toolchain;
  std::vector<Dependency> given = stack.dependencies;
  std::erase_if(given, has_stock_build);
  merge_dependencies(given, false, prefix_, prefix_);
}

// Ship's toolchain file, so that the archives are equivalent: the same glibc floor and back ends.
void StockBuild::configure(const Stack& stack, const fs::path& source, const fs::path& build,
                           Table variables) const {
  variables.merge(stack.toolchain.cmake_variables(prefix_));
  variables["CMAKE_BUILD_TYPE"] = "Release";
  configure_with_toolchain(stack.toolchain, source, build, variables);
}

void StockBuild::build_from_nothing() const {
  const Stack stack = plan();
  for (const Dependency& dependency : stack.dependencies) {
    if (has_stock_build(dependency)) {
      const Recipe& recipe = *dependency.recipe;
      Table options = dependency.options;
      options["CMAKE_INSTALL_PREFIX"] = prefix_;
      options["SDL_STATIC"] = "OFF";  // Or it would compile everything twice.
      const fs::path build = folder_ / dependency.name();
      configure(stack, unpacked_entry(recipe.source).path() / recipe.subfolder, build, options);
      run_with_toolchain(stack.toolchain, {"ninja"}, build);
      quietly({"cmake", "--install", ".", "--strip"}, build);
    }
  }
  configure(stack, project_->folder, game_,
            {{"CMAKE_PROJECT_INCLUDE", source_folder() / "bench/Stock.cmake"},
             {"CMAKE_INSTALL_BINDIR", "."},
             {"CMAKE_INSTALL_RPATH", "$ORIGIN/lib"},
             {"CLIFFHOP_DATA_DIR", "data"},
             {"CPACK_PACKAGE_FILE_NAME", "stock"}});
  rebuild();
}

void StockBuild::rebuild() const {
  run_with_toolchain(toolchain_.value(), {"ninja"}, game_);
  run_with_toolchain(toolchain_.value(), {"cpack"}, game_);
}

fs::path StockBuild::archive() const {
  return game_ / std::format("stock{}", target_.archive_extension());
}

}  // namespace ship::bench
