// Classic maps: rows of tile numbers, typed by hand or exported from a spreadsheet.
#include <algorithm>
#include <utility>

#include "level/dress.hpp"
#include "level/entity_details.hpp"
#include "level/theme_sheet.hpp"
#include "sim/actors.hpp"

namespace cliffhop::level {
namespace {

constexpr int start_tile = 78;
constexpr int finish_tile = 110;
constexpr Vec default_start{170, 500};

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
bool is_separator(char letter) { return letter == ',' || letter == ';'; }

// A spreadsheet's #N/A is a wrong cell, and must not hide the rest of its row.
std::string_view without_comment(std::string_view line) {
  line = line.substr(0, line.find("//"));
  const std::size_t mark = std::min(line.find('#'), line.size());
  for (const char* const error : {"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"}) {
    if (line.substr(mark).starts_with(error)) {
      return line;
    }
  }
  return line.substr(0, mark);
}

// Calls `use` with each field. Blanks only part fields; two separators have an empty one between.
template <class Use>
void for_each_field(std::string_view line, Use use) {
  line = without_comment(line);
  bool expects_field = true;
  for (std::size_t at = 0; at < line.size();) {
    if (is_blank(line[at])) {
      ++at;
    } else if (is_separator(line[at])) {
      if (std::exchange(expects_field, true)) {
        use(std::string_view());
      }
      ++at;
    } else {
      const std::size_t start = at;
      while (at < line.size() && !is_blank(line[at]) && !is_separator(line[at])) {
        ++at;
      }
      const std::string_view field = line.substr(start, at - start);
      const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
      use(quoted ? field.substr(1, field.size() - 2) : field);
      expects_field = false;
    }
  }
}

// Mostly words, so that a slip in the first row is reported and not taken for a title.
bool is_title(std::string_view line) {
  int words_over_numbers = 0;
  std::optional<bool> starts_with_word;
  for_each_field(line, [&](std::string_view field) {
    if (!field.empty()) {
      const std::size_t digit = field.starts_with('-') ? 1 : 0;
      const bool is_word = field.find_first_of("0123456789") != digit;
      starts_with_word = starts_with_word.value_or(is_word);
      words_over_numbers += is_word ? 1 : -1;
    }
  });
  return words_over_numbers + (starts_with_word.value_or(false) ? 1 : 0) > 0;
}

struct Row {
  int line = 0;
  std::uint32_t length = 0;  // Up to the last number.
  std::uint32_t fields = 0;  // With the empty ones after that.
};

struct Grid {
  std::vector<Row> rows;
  std::vector<std::uint8_t> numbers;
  std::uint32_t width = 0;

  // A separator at the very end has an empty field after it.
  bool is_short(const Row& row) const {
    return row.fields + (row.fields > row.length ? 1 : 0) < width;
  }
  bool is_ragged() const {
    return std::ranges::any_of(rows, [&](const Row& row) { return is_short(row); });
  }
};

std::uint8_t tile_number(const Place& place, std::uint32_t column, std::string_view field) {
  const auto number = parse_number<double>(field);  // Some programs export 16 as 16.0.
  const bool in_range = number && *number >= -1 && *number <= 255;
  if (!in_range || *number != static_cast<int>(*number)) {
    place.fail("column ", column, " holds ", quote(field),
               ", which is not a tile number. Use 0 to 255, or -1 for air.");
  }
  return static_cast<std::uint8_t>(std::max(*number, 0.0));
}

Grid read_grid(const std::string& path, std::string_view text) {
  Grid grid;
  bool air_is_left_empty = false;
  for (Lines lines(text); const auto line = lines.next();) {
    if (grid.width == 0 && is_title(*line)) {
      grid.rows.clear();
      continue;
    }
    const Place place{path, lines.number()};
    Row row{.line = lines.number()};
    for_each_field(*line, [&](std::string_view field) {
      ++row.fields;
      if (field.empty()) {
        return;
      }
      if (row.fields > grid.width) {
        grid.width = row.fields;
        check_size(place, grid.width, std::ssize(grid.rows) + 1);
      }
      air_is_left_empty = air_is_left_empty || row.fields > row.length + 1;
      grid.numbers.insert(grid.numbers.end(), row.fields - row.length - 1, 0);
      grid.numbers.push_back(tile_number(place, row.fields, field));
      row.length = row.fields;
    });
    if (row.fields > 0) {
      grid.rows.push_back(row);
      check_size(place, std::max(grid.width, 1U), std::ssize(grid.rows));
    }
  }
  if (grid.width == 0) {
    Place{path}.fail("the map is empty. Write rows of tile numbers, 0 to 255.");
  }
  // A line of bare separators is a row of air only in a sheet that leaves its air cells empty.
  if (!air_is_left_empty) {
    std::erase_if(grid.rows, [](const Row& row) { return row.length == 0; });
  }
  return grid;
}

// A comment of two words, such as "# theme cave".
void read_theme(Loading& loading, const std::string& path, std::string_view text) {
  for (Lines lines(text); const auto line = lines.next();) {
    const std::size_t start = std::min(line->find_first_not_of("#/ \t\""), line->size());
    if (line->substr(0, start).find_first_of("#/") == std::string_view::npos ||
        lower(line->substr(start, 5)) != "theme") {
      continue;
    }
    std::string words(line->substr(start));
    std::ranges::replace_if(
        words, [](char letter) { return std::string_view(":=,;\"").contains(letter); }, ' ');
    std::string_view rest = words;
    const bool is_theme = lower(take_word(rest)) == "theme";
    if (const std::string_view name = take_word(rest); is_theme && trim(rest).empty()) {
      choose_theme(loading, {path, lines.number()}, name);
    }
  }
}

Grid read_map(Loading& loading, const std::string& path) {
  std::string text = with_plain_spaces(loading.files.read_text(path));
  Grid grid = read_grid(path, text);
  read_theme(loading, path, text);
  // Tabs may only line columns up. Where that leaves rows short, they may part a sheet's cells.
  if (grid.is_ragged() && text.contains('\t')) {
    std::ranges::replace(text, '\t', ',');
    if (Grid cells = read_grid(path, text); !cells.is_ragged()) {
      return cells;
    }
  }
  return grid;
}

sim::Cell meaning(int number) {
  return number == 0             ? sim::Cell::air
         : number == start_tile  ? sim::Cell::start_line
         : number == finish_tile ? sim::Cell::finish_line
                                 : sim::Cell::solid;
}

// Under the classic rules only a start line starts the clock, and only a running clock finishes.
bool lacks_start_line(const sim::World& world) {
  const auto has = [&](sim::Cell cell) { return std::ranges::contains(world.cells, cell); };
  return world.rules == sim::Rules::classic &&
         (has(sim::Cell::finish_line) ||
          std::ranges::any_of(world.entities, &sim::Entity::is<sim::Goal>)) &&
         !has(sim::Cell::start_line);
}

void read_entities(Loading& loading, const std::string& path) {
  const Document document(loading, path);
  if (document.root().name() != "list") {
    document.root().fail(
        R"(this is not a list of entities. Write [{"type": "player", "x": 0, "y": 0}].)");
  }
  for (const Node& item : document.root().children()) {
    if (item.class_name().empty()) {
      item.fail("this entity has no \"type\". Add it.");
    }
    if (auto kind = loading.kind_named(item.place(), item.class_name())) {
      const Vec size{item.number("width", sim::tile_size), item.number("height", sim::tile_size)};
      sim::Entity entity{std::move(*kind),
                         Box::from_corner({item.number("x"), item.number("y")}, size)};
      if (Vec* const target = entity.target()) {
        *target = Vec{item.number("targetx", item.number("x")),
                      item.number("targety", item.number("y"))} +
                  entity.box.half;
      }
      read_details(entity.kind, [&](const char* name) { return Detail{item, name}; });
      if (sim::is_enemy(entity.kind)) {
        loading.level.world.rules = sim::Rules::adventure;
      }
      loading.add_entity(item.place(), std::move(entity));
    }
  }
}

}  // namespace

Loaded load_classic(Loading loading, const std::string& path) {
  const FileSource& files = loading.files;
  const Grid grid = read_map(loading, path);
  const auto own_tileset = files.find(resolve(path, "grass.png"));
  Image tileset = own_tileset ? load_image(files, *own_tileset) : Image{};
  loading.set_size({path}, grid.width, std::ssize(grid.rows),
                   own_tileset ? Vec{1.0 * tileset.width, 1.0 * tileset.height} * (1.0 / 16)
                               : Vec{sheet::cell, sheet::cell});

  Level& level = loading.level;
  sim::World& world = level.world;
  TileLayer layer{{0, 0, world.width, world.height}, std::vector<TileRef>(world.cells.size())};
  auto number = grid.numbers.begin();
  std::size_t row_start = 0;
  for (const Row& row : grid.rows) {
    for (std::size_t cell = row_start; cell < row_start + row.length; ++cell, ++number) {
      world.cells[cell] = meaning(*number);
      layer.cells[cell] = *number == 0 ? TileRef{} : TileRef::to(*number);
    }
    if (grid.is_short(row)) {
      loading.warn(Place{path, row.line}.say("the row has ", row.length, " of ", grid.width,
                                             " tiles; the rest is air."));
    }
    row_start += grid.width;
  }
  level.title = stem_of(path);
  if (const auto skin = files.find(resolve(path, "player.png"))) {
    level.skin = load_skin(files, *skin);
  }
  if (const auto entities = files.find(folder_of(path) + stem_of(path) + ".json")) {
    read_entities(loading, *entities);
  }
  if (lacks_start_line(world)) {
    loading.warn(Place{path}.say("with no start line the level cannot be finished. Add tile 78."));
  }
  if (own_tileset) {
    loading.add_sheet(std::move(tileset), 16, 16);
    level.art.layers.push_back({std::move(layer)});
  } else {
    layer = {};  // Two of a large map would be over the limit on memory.
    dress(loading);
  }
  return std::move(loading).finish(path, default_start);
}

}  // namespace cliffhop::level
