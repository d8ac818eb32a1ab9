#include "project/recipe.hpp"

#include <algorithm>
#include <ranges>

#include "base/toml_fields.hpp"

namespace ship {
namespace {

Readers source_readers(Source& source) {
  const auto location = [&source](Source::Kind kind) -> Reader {
    return [&source, kind](const Field& field) {
      source.kind = kind;
      source.location = kind == Source::Kind::file  ? field.files().at(0).string()
                        : kind == Source::Kind::url ? field.text()
                                                    : field.plain_name();
      source.locked_at = field.place();
    };
  };
  return {
      {"debian", location(Source::Kind::debian_source)},
      {"debian_binary", location(Source::Kind::debian_binary)},
      {"url", location(Source::Kind::url)},
      {"file", location(Source::Kind::file)},
      {"version", into(source.version)},
      {"sha256", [&](const Field& field) { source.sha256 = lower_case(trim(field.text())); }},
      {"pin",
       [&](const Field& field) {
         read_members(field, {{"path", into(source.pin.pool_path)},
                              {"sha256", into(source.pin.sha256)},
                              {"date", into(source.pin.date)}});
         if (source.pin.pool_path.empty() || source.pin.sha256.empty()) {
           throw field.error("expected path and sha256; delete it, and run `ship update`");
         }
       }},
      {"patches", [&](const Field& field) { source.patches = field.files(); }},
  };
}

Reader system_into(SystemRecipe& system) {
  return [&](const Field& field) {
    read_members(field, {{"cmake", into(system.cmake)},
                         {"back_ends", into(system.back_ends)},
                         {"defines", into(system.defines)}});
  };
}

Notice read_notice(const Field& table) {
  Notice notice;
  read_members(table, {{"files", into(notice.files)},
                       {"license", into(notice.license)},
                       {"feature", into(notice.feature)},
                       {"system", [&](const Field& field) {
                          notice.system = field.choice({"linux", "windows"}) == "linux"
                                              ? System::gnu_linux
                                              : System::windows;
                        }}});
  if (notice.files.empty()) {
    throw table.error("give the files that hold the notice");
  }
  return notice;
}

void read_recipe(const Field& table, Recipe& recipe) {
  if (!is_plain_name(table.key)) {
    throw table.error("a name may hold only ASCII letters, digits and . _ + -");
  }
  recipe.source.name = table.key;
  Readers readers = source_readers(recipe.source);
  readers.insert({
      {"license", into(recipe.license)},
      {"license_files", into(recipe.license_files)},
      {"notices",
       [&](const Field& field) {
         recipe.notices.assign_range(field.items() | std::views::transform(read_notice));
       }},
      {"credit", into(recipe.credit)},
      {"needs", into(recipe.needs)},
      {"build", into(recipe.build)},
      {"portable", into(recipe.portable)},
      {"subfolder", [&](const Field& field) { recipe.subfolder = field.inner_path(); }},
      {"project", [&](const Field& field) { recipe.project = field.files().at(0); }},
      {"hook", [&](const Field& field) { recipe.hook = field.files().at(0); }},
      {"library",
       [&](const Field& field) {
         recipe.project = share_folder() / "recipes/library";
         const auto variable = [&](const char* name) -> Reader {
           return [&recipe, name](const Field& f) { recipe.cmake[name] = join(f.texts(), ";"); };
         };
         read_members(field, {{"name", variable("NAME")},
                              {"sources", variable("SOURCES")},
                              {"headers", variable("HEADERS")},
                              {"header_folder", variable("HEADER_FOLDER")},
                              {"defines", variable("DEFINES")},
                              {"links", variable("LINKS")}});
       }},
      {"cmake", into(recipe.cmake)},
      {"files",
       [&](const Field& field) {
         for (const Field& member : field.members()) {
           recipe.files[member.key] = member.inner_path();
         }
       }},
      {"config_header", into(recipe.config_header)},
      {"linux", system_into(recipe.systems[System::gnu_linux])},
      {"windows", system_into(recipe.systems[System::windows])},
      {"features",
       [&](const Field& field) {
         for (const Field& member : field.members()) {
           Feature& feature = recipe.features[member.key];
           read_members(member, {{"option", into(feature.option)},
                                 {"on", into(feature.on)},
                                 {"off", into(feature.off)},
                                 {"needs", into(feature.needs)}});
         }
       }},
      {"default_features", into(recipe.default_features)},
      {"shared_files", into(recipe.shared_files)},
  });
  read_members(table, readers);

  const Source& source = recipe.source;
  if (source.location.empty()) {
    throw table.error("say where it comes from, with debian, debian_binary, url or file");
  }
  if (source.version.empty() || source.sha256.empty()) {
    throw table.error("give its version and its sha256");
  }
}

void check_needs(const Recipes& recipes, const Recipe& recipe, Strings path) {
  const bool circular = std::ranges::contains(path, recipe.source.name);
  path.push_back(recipe.source.name);
  if (circular) {
    throw Error("{}: these need each other: {}", recipe.source.locked_at, join(path, " -> "));
  }
  Strings needs = recipe.needs;
  for (const auto& [name, feature] : recipe.features) {
    needs.append_range(feature.needs);
  }
  for (const auto& need : needs) {
    if (!recipes.contains(need)) {
      throw Error("{}: {} needs \"{}\", which is in no lock; {}", recipe.source.locked_at,
                  recipe.source.name, need, suggestion(need, keys_of(recipes)));
    }
    check_needs(recipes, recipes.at(need), path);
  }
}

}  // namespace

Recipes load_recipes(const fs::path& project_folder) {
  Recipes recipes;
  for (const fs::path& file :
       {share_folder() / "lock.toml", share_folder() / "recipes/recipes.toml",
        project_folder / "ship.lock"}) {
    if (fs::exists(file)) {
      const toml::table document = parse_toml(file);
      for (const Field& table : Field{"", document}.members()) {
        read_recipe(table, recipes[table.key]);
      }
    }
  }
  for (const auto& [name, recipe] : recipes) {
    if (recipe.license.empty() || recipe.license_files.empty()) {
      throw Error("{}: {}: give its license and license_files; archives must carry them",
                  recipe.source.locked_at, name);
    }
    for (const Notice& notice : recipe.notices) {
      if (!notice.feature.empty() && !recipe.features.contains(notice.feature)) {
        throw Error("{}: {}: a notice names the unknown feature \"{}\"; {}",
                    recipe.source.locked_at, name, notice.feature,
                    suggestion(notice.feature, keys_of(recipe.features)));
      }
    }
    check_needs(recipes, recipe, {});
  }
  return recipes;
}

}  // namespace ship
