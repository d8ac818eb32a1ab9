#include "release/pipeline.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"

namespace ship {

void Pipeline::set_sources(const SourceTree& sources) {
  write_source_index(get_source_index(), sources);
  ship_hash = sha256(sha256_of_file(this_program()) + sha256_of_tree(share_folder()) +
                     sha256_of_file(share_folder() / "cmake/ShipEmbed.cmake"));
  std::string inputs = ship_hash + sources.compute_hash() + sources.format_revision();
  for (const auto& [name, value] : environment()) {
    inputs += name.starts_with("SHIP_STEP_") ? "" : name + '=' + value + '\0';
  }
  input_hash = sha256(inputs + project_folder.string());
}

Environment Pipeline::environment() const {
  const Strings influential{"CC",
                            "CXX",
                            "ASM",
                            "RC",
                            "*FLAGS",
                            "CPATH",
                            "*_INCLUDE_PATH",
                            "LIBRARY_PATH",
                            "LD_RUN_PATH",
                            "GCC_*",
                            "COMPILER_PATH",
                            "CMAKE_*",
                            "PKG_CONFIG*",
                            "DESTDIR",
                            "PWD",
                            "OLDPWD",
                            "SHLVL",
                            "_",
                            "LANG*",
                            "LC_*",
                            "GIT_DIR",
                            "GIT_WORK_TREE",
                            "GIT_INDEX_FILE",
                            "NINJA_STATUS"};
  Environment environment = current_environment();
  std::erase_if(environment, [&](const auto& variable) {
    return matches_any(variable.first, influential) && !variable.first.ends_with("_LAUNCHER");
  });
  environment["LC_ALL"] = "C.UTF-8";
  // CMake 4 refuses older minimums. As a variable of the environment it reaches nested builds too.
  environment["CMAKE_POLICY_VERSION_MINIMUM"] = "3.5";
  environment["TZ"] = "UTC";
  environment["SHIP_CACHE"] = cache_folder();
  environment["SHIP_STEP_PROJECT"] = project_folder;
  environment["SHIP_STEP_FOLDER"] = folder;
  environment["SHIP_STEP_JOBS"] = std::to_string(jobs);
  environment["SHIP_STEP_RUN"] = run_archives ? "yes" : "no";
  environment["SHIP_STEP_SHIP_HASH"] = ship_hash;
  environment["SHIP_STEP_INPUT_HASH"] = input_hash;
  environment["SOURCE_DATE_EPOCH"] = std::to_string(epoch);
  return environment;
}

Pipeline Pipeline::from_environment() {
  const auto value = [](const char* name) {
    if (const auto found = environment_value(name)) {
      return *found;
    }
    throw UsageError("only a release runs its steps; use `ship release`");
  };
  return {value("SHIP_STEP_PROJECT"),
          value("SHIP_STEP_FOLDER"),
          std::stoi(value("SHIP_STEP_JOBS")),
          value("SHIP_STEP_RUN") == "yes",
          std::stoll(value("SOURCE_DATE_EPOCH")),
          environment_value("SHIP_STEP_SHIP_HASH").value_or(""),
          environment_value("SHIP_STEP_INPUT_HASH").value_or("")};
}

}  // namespace ship
