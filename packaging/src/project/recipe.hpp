#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/target.hpp"
#include "fetch/source.hpp"

namespace ship {

/// An optional part of a library, such as a codec.
struct Feature {
  std::string option;  ///< The CMake option that is `on` with it, and `off` without.
  std::string on = "ON";
  std::string off = "OFF";
  Strings needs;
};

/// What a recipe adds on Linux, or on Windows.
struct SystemRecipe {
  Table cmake;
  Strings back_ends;  ///< The audit looks for these in every archive.
  Strings defines;    ///< `config_header` must define these.
};

/// A part of a source that has a notice of its own.
struct Notice {
  Strings files;  ///< Patterns.
  std::string license;
  std::string feature;           ///< It is compiled only with this one, if any.
  std::optional<System> system;  ///< It is compiled only for this one, if any.
};

/// A locked source, and how to build it. docs/dependencies.md describes the keys.
struct Recipe {
  Source source;
  std::string license;
  Strings license_files;
  std::vector<Notice> notices;
  std::string credit;  ///< What its licence requires in the README.
  Strings needs;

  bool build = true;
  bool portable = false;  ///< The same for every target, so built once.
  std::string subfolder;
  fs::path project;  ///< A CMake project to use in place of the source's own.
  fs::path hook;     ///< CMake code to run at the end of the source's own project.
  Table cmake;
  Table files;
  std::string config_header;
  std::map<System, SystemRecipe> systems{{System::gnu_linux, {}}, {System::windows, {}}};
  std::map<std::string, Feature> features;
  Strings default_features;
  Strings shared_files;  ///< Left out where the program is to link statically.
};

using Recipes = std::map<std::string, Recipe>;

/// Ship's own, with those in the project's `ship.lock` over them.
Recipes load_recipes(const fs::path& project_folder);

}  // namespace ship
