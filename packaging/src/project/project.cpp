#include "project/project.hpp"

#include <format>

#include "audit/policy.hpp"
#include "base/toml_fields.hpp"
#include "prove/terminal_step.hpp"
#include "prove/verify.hpp"

namespace ship {
namespace {

constexpr std::string_view embedded_suffix = "-embedded";
constexpr std::string_view lowest_glibc = "2.17";
constexpr std::string_view highest_glibc = "2.36";  // The sysroot's own.

Reader path_into(std::string& path) {
  return [&](const Field& field) { path = field.inner_path(); };
}

Strings chosen_features(const Field& list, const Recipe& recipe) {
  Strings features;
  for (const Field& feature : list.items()) {
    features.push_back(feature.choice(keys_of(recipe.features)));
  }
  return features;
}

/// Reads the tables that apply to one variant, each over those before it.
class SettingsReader {
 public:
  SettingsReader(const Recipes& recipes, const Variant& variant)
      : recipes_(recipes), variant_(variant) {
    if (variant.target.is_linux()) {
      static const std::string lowest_floor = load_policy(variant.target).glibc;
      settings_.glibc = lowest_floor;
    }
    for (const char* name : {"sdl2", "sdl2-image", "sdl2-mixer", "sdl2-ttf"}) {
      settings_.sdl[name] = recipes.at(name).default_features;
    }
  }

  const Settings& settings() const { return settings_; }

  /// The order is: the table itself, its `embedded`, the system's table, the target's.
  void read(const Field& table, Readers more = {}) {
    std::vector<Field> layers;
    more["embedded"] = [&](const Field& field) {
      if (variant_.embedded) {
        layers.push_back(field);
      }
    };
    more["target"] = [&](const Field& field) { collect_target_layers(field, layers); };
    more.merge(readers());
    read_members(table, more);
    for (const Field& layer : layers) {
      read(layer);
    }
  }

 private:
  void collect_target_layers(const Field& targets, std::vector<Field>& layers) const {
    const Reader ignore = [](const Field&) {};
    Readers known{{"linux", ignore}, {"windows", ignore}};
    for (const Target& target : all_targets) {
      known.emplace(target.name, ignore);
    }
    read_members(targets, known);
    const std::string_view system = variant_.target.is_linux() ? "linux" : "windows";
    for (const std::string_view name : {system, variant_.target.name}) {
      if (const toml::node* layer = targets.node.as_table()->get(name)) {
        layers.push_back({std::format("target.{}", name), *layer});
      }
    }
  }

  void read_sdl_library(const Field& field) {
    const std::string name = "sdl2-" + field.key;
    const Recipe& recipe = recipes_.at(name);
    settings_.sdl.erase(name);
    if (field.node.is_boolean() || recipe.features.empty()) {
      if (field.flag()) {
        settings_.sdl[name] = recipe.default_features;
      }
      return;
    }
    settings_.sdl[name] = chosen_features(field, recipe);
  }

  void read_features(const Field& table) {
    Readers libraries;
    for (const auto& [name, recipe] : recipes_) {
      if (!recipe.features.empty() && !name.starts_with("sdl2-")) {
        libraries[name] = [this](const Field& field) {
          settings_.features[field.key] = chosen_features(field, recipes_.at(field.key));
        };
      }
    }
    read_members(table, libraries);
  }

  void read_sdl(const Field& field) {
    if (field.node.is_boolean()) {
      if (!field.flag()) {
        settings_.sdl.clear();
      }
      return;
    }
    Readers libraries;
    for (const char* name : {"image", "mixer", "ttf", "net", "gfx"}) {
      libraries[name] = [this](const Field& library) { read_sdl_library(library); };
    }
    read_members(field, libraries);
  }

  void read_glibc(const Field& field) {
    const std::string version = field.text();
    if (version.size() != 4 || std::isdigit(version[3]) == 0 || version < lowest_glibc ||
        version > highest_glibc) {
      throw field.error(
          std::format("expected a version from \"{}\" to \"{}\"", lowest_glibc, highest_glibc));
    }
    if (variant_.target.is_linux()) {
      settings_.glibc = version;
    }
  }

  void read_needs(const Field& field) {
    settings_.needs.clear();
    for (const Field& need : field.items()) {
      settings_.needs.push_back(need.choice({"audio", "opengl"}));
    }
  }

  static Reader options_into(Strings& options) {
    return [&options](const Field& field) {
      for (const Field& item : field.items()) {
        if (item.text().contains(" -") && item.text().find_first_of("\"'") == std::string::npos) {
          throw item.error(R"(this would be one argument; write each apart, as in ["-a", "-b"])");
        }
      }
      options = field.texts();
    };
  }

  static Strings checked_steps(const Field& field, const auto& parse) {
    for (const Field& step : field.items()) {
      try {
        parse(step.text());
      } catch (const Error& error) {
        throw step.error(error.what());
      }
    }
    return field.texts();
  }

  void read_terminal(const Field& field) {
    TerminalMode& mode = settings_.terminal;
    const auto read_steps = [&](const Field& steps) {
      mode.steps = checked_steps(steps, parse_terminal_step);
    };
    read_members(field, {{"arguments", into(mode.arguments)}, {"steps", read_steps}});
    if (std::ranges::all_of(mode.steps, &TerminalStep::types, parse_terminal_step)) {
      throw field.error(R"(give it steps, at least one of them "expect TEXT")");
    }
  }

  std::string lock_entry(const Field& field) const {
    return recipes_.contains(field.text()) ? field.text() : field.choice(keys_of(recipes_));
  }

  Readers readers() {
    Settings& s = settings_;
    return {
        {"sdl", [this](const Field& field) { read_sdl(field); }},
        {"dependencies",
         [this](const Field& field) {
           settings_.dependencies.clear();
           for (const Field& item : field.items()) {
             settings_.dependencies.push_back(lock_entry(item));
           }
         }},
        {"features", [this](const Field& field) { read_features(field); }},
        {"glibc", [this](const Field& field) { read_glibc(field); }},
        {"subfolder", path_into(s.subfolder)},
        {"copy_source", into(s.copy_source)},
        {"patches", [&](const Field& field) { s.patches = field.files(); }},
        {"cmake", into(s.cmake)},
        {"flags", options_into(s.flags)},
        {"standard", [&](const Field& field) { s.standard = field.plain_name(); }},
        {"libraries", options_into(s.libraries)},
        {"subsystem",
         [&](const Field& field) { s.subsystem = field.choice({"windows", "console"}); }},
        {"dpi_aware", into(s.dpi_aware)},
        {"aliases", into(s.aliases)},
        {"fetch_content",
         [this](const Field& field) {
           for (const Field& member : field.members()) {
             settings_.fetch_content[member.key] = lock_entry(member);
           }
         }},
        {"program", path_into(s.program)},
        {"install", into(s.install)},
        {"files",
         [&](const Field& field) {
           for (const Field& member : field.members()) {
             s.files[replace_all(member.key, "\\", "/")] = member.inner_path();
           }
         }},
        {"exclude", into(s.exclude)},
        {"dlopen", into(s.dlopen)},
        {"working_folder", path_into(s.working_folder)},
        {"environment",
         [&](const Field& field) {
           for (const Field& member : field.members()) {
             if (!is_plain_name(member.key) ||
                 member.key.find_first_of(".+-~") != std::string::npos) {
               throw member.error("a variable's name may hold only letters, digits and _");
             }
             s.environment[member.key] = member.text();
           }
         }},
        {"data", path_into(s.embedded_data)},
        {"size_budget",
         [&](const Field& field) {
           const std::int64_t bytes = field.node.value_exact<std::int64_t>().value_or(0);
           if (bytes <= 0) {
             throw field.error("expected a number of bytes, such as 1_500_000");
           }
           s.size_budget = static_cast<std::uint64_t>(bytes);
         }},
        {"check", options_into(s.check)},
        {"window", into(s.window)},
        {"smoke", [&](const Field& field) { s.smoke = checked_steps(field, parse_smoke_step); }},
        {"terminal", [this](const Field& field) { read_terminal(field); }},
        {"needs", [this](const Field& field) { read_needs(field); }},
    };
  }

  const Recipes& recipes_;
  Variant variant_;
  Settings settings_;
};

Readers project_readers(Project& p) {
  return {
      {"name", [&](const Field& field) { p.name = field.plain_name(); }},
      {"version", [&](const Field& field) { p.version = field.plain_name(); }},
      {"title", into(p.title)},
      {"description", into(p.description)},
      {"license", into(p.license)},
      {"license_files", into(p.license_files)},
      {"icon", into(p.icon)},
      {"readme", into(p.readme)},
      {"include", into(p.include)},
      {"itch", into(p.itch)},
      {"source",
       [&](const Field& field) {
         p.source =
             p.recipes.contains(field.text()) ? field.text() : field.choice(keys_of(p.recipes));
       }},
  };
}

}  // namespace

Variant variant_named(std::string_view name) {
  const bool embedded = name.ends_with(embedded_suffix);
  return {target_named(name.substr(0, name.size() - (embedded ? embedded_suffix.size() : 0))),
          embedded};
}

Project load_project(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw Error("{}: no such folder; --project names the folder of the game's CMakeLists.txt",
                folder.string());
  }
  Project project{.folder = fs::canonical(folder)};
  project.recipes = load_recipes(project.folder);
  const fs::path file = project.folder / "ship.toml";
  const toml::table document = fs::exists(file) ? parse_toml(file) : toml::table();
  for (const Target& target : all_targets) {
    for (const bool embedded : {false, true}) {
      const Variant variant{target, embedded};
      SettingsReader reader(project.recipes, variant);
      reader.read({"", document}, project_readers(project));
      project.variants[variant.name()] = reader.settings();
    }
  }
  return project;
}

}  // namespace ship
