// Text folders: a map.txt drawn in characters, a metadata.txt of commands, perhaps a colormap.txt.
#include <cmath>
#include <utility>

#include "level/dress.hpp"
#include "level/theme_sheet.hpp"

namespace cliffhop::level {
namespace {

constexpr Vec tile_in_units{sim::tile_size, sim::tile_size};

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

// One line of metadata.txt, read from left to right.
class Command {
 public:
  Command(const Place& where, std::string_view line) : place(where), rest_(line) { name = word(); }

  // Empty at the end of the line, or at a comment.
  std::string_view word() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(separators), rest_.size()));
    if (rest_.starts_with("//") || rest_.starts_with('#')) {
      return {};
    }
    const std::string_view found =
        rest_.substr(0, std::min(rest_.find_first_of(separators), rest_.find("//")));
    rest_.remove_prefix(found.size());
    return found;
  }

  double number(std::string_view what) {
    const std::string_view text = word();
    const auto value = parse_number<double>(text);
    if (!value || !(std::abs(*value) <= limits::coordinate)) {
      place.fail(name, " needs a number for ", what, ", not ", quote(text), ". Correct the line.");
    }
    return *value;
  }

  Vec point(std::string_view x, std::string_view y) { return {number(x), number(y)}; }

  // The rest of the line. After a comma or semicolon it is a spreadsheet's cell, which may be
  // quoted and have empty ones behind it.
  std::string text() {
    std::string_view rest = std::exchange(rest_, {});
    if (!rest.starts_with(',') && !rest.starts_with(';')) {
      return std::string(trim(rest));
    }
    rest = trim(rest.substr(1));
    rest = rest.substr(0, rest.find_last_not_of(separators) + 1);
    if (rest.size() < 2 || !rest.starts_with('"') || !rest.ends_with('"')) {
      return std::string(rest);
    }
    std::string cell;
    for (std::size_t at = 1; at + 1 < rest.size(); ++at) {
      cell += rest[at];
      at += rest.substr(at).starts_with("\"\"") ? 1U : 0U;
    }
    return cell;
  }

  void finish() {
    if (const std::string_view extra = word(); !extra.empty()) {
      place.fail(quote(extra), " is more than ", name, " takes. Remove it, or put // before it.");
    }
  }

  Place place;
  std::string_view name;

 private:
  static constexpr std::string_view separators = " \t,;";

  std::string_view rest_;
};

sim::Entity read_entity(Command& command, sim::EntityKind kind) {
  const Vec corner = command.point("X", "Y");
  sim::Entity entity{std::move(kind)};
  Vec* const target = entity.target();
  const Vec target_corner = target != nullptr ? command.point("TX", "TY") : Vec{};
  const Vec size{entity.is<sim::MovingPlatform, sim::Trampoline>() ? command.number("WIDTH") : 1,
                 1};
  if (size.x <= 0) {
    command.place.fail(command.name, " has no width. Make WIDTH 1 or more.");
  }
  entity.box = Box::from_corner(corner * tile_in_units, size * tile_in_units);
  if (target != nullptr) {
    *target = target_corner * tile_in_units + entity.box.half;
  } else if (auto* const goal = std::get_if<sim::Goal>(&entity.kind)) {
    for (std::string_view word; !(word = command.word()).empty();) {
      goal->next_level += join(goal->next_level.empty() ? "./" : " ", word);
    }
  } else if (auto* const message = std::get_if<sim::Message>(&entity.kind)) {
    const double readable = command.number("READ");
    if (readable != 0 && readable != 1) {
      command.place.fail("a message's READ is neither 0 nor 1. Correct it.");
    }
    *message = {readable == 1, std::string(command.word()), command.text()};
  } else if (auto* const alien = std::get_if<sim::Alien>(&entity.kind)) {
    const std::string_view wave = command.word();
    alien->wave = wave.empty() ? 0 : parse_number<int>(wave).value_or(-1);
    if (alien->wave < 0 || alien->wave > limits::waves) {
      command.place.fail(quote(wave), " is not a wave. Write a whole number up to ", limits::waves,
                         ".");
    }
  }
  return entity;
}

// Returns the size, if the file gives one.
std::optional<Size> read_metadata(Loading& loading, const std::string& path) {
  std::optional<Size> size;
  const std::string text = with_plain_spaces(loading.files.read_text(path));
  for (Lines lines(text); const auto line = lines.next();) {
    Command command({path, lines.number()}, *line);
    const std::string name = simplified(command.name);
    if (name == "end") {
      command.finish();  // Or a remark such as "End of the cave" would hide all below it.
      break;
    }
    if (name == "title") {
      loading.level.title = command.text();
    } else if (name == "theme") {
      choose_theme(loading, command.place, command.word());
    } else if (name == "size") {
      const Vec given = command.point("W", "H");
      size = {static_cast<std::int64_t>(given.x), static_cast<std::int64_t>(given.y)};
      if (given != Vec{std::floor(given.x), std::floor(given.y)}) {
        command.place.fail("the size has a fraction. Give it in whole tiles.");
      }
      check_size(command.place, size->width, size->height);
    } else if (name == "jump") {
      loading.set_jump(command.place, {command.number("UP"), command.number("ACROSS")});
    } else if (auto kind =
                   name.empty() ? std::nullopt : loading.kind_named(command.place, command.name)) {
      loading.add_entity(command.place, read_entity(command, std::move(*kind)));
    } else {
      continue;
    }
    command.finish();
  }
  return size;
}

// Calls `use` with the place, column and code point of each character that is not a blank.
template <class Use>
void for_each_mark(const std::string& path, std::string_view text, Use use) {
  for (Lines lines(text); auto line = lines.next();) {
    for (std::int64_t column = 0; !line->empty(); ++column) {
      if (const char32_t letter = take_code_point(*line); letter != ' ' && letter != '\t') {
        use(Place{path, lines.number()}, column, letter);
      }
    }
  }
}

// Blanks at the end of a row count, so that a map may end in air.
Size measure(Loading& loading, const std::string& path, std::string_view text,
             std::optional<Size> given) {
  Size size;
  std::int64_t shortest = limits::side;
  int shortest_line = 0;
  for (Lines lines(text); auto line = lines.next();) {
    const Place place{path, lines.number()};
    if (trim(*line).contains('\t') || line->starts_with('\t')) {
      loading.warn(place.say("each tab counts as one tile of air. Use spaces to be sure."));
    }
    if (trim(*line).empty()) {
      continue;
    }
    std::int64_t length = 0;
    for (; !line->empty(); ++length) {
      take_character(*line);
    }
    size = {std::max(size.width, length), place.line};
    check_size(place, size.width, size.height);
    shortest_line = length < shortest ? place.line : shortest_line;
    shortest = std::min(shortest, length);
  }
  if (size.width == 0) {
    Place{path}.fail("the map is empty. Draw it with # for ground.");
  }
  size = given.value_or(size);
  if (shortest < size.width) {
    loading.warn(Place{path, shortest_line}.say("the row has ", shortest, " of ", size.width,
                                                " tiles; the rest of each short row is air."));
  }
  return size;
}

std::u32string read_letters(const sim::World& world, const std::string& path, std::string_view text,
                            bool only_digits) {
  std::u32string letters(world.cells.size(), ' ');
  for_each_mark(path, text, [&](const Place& place, std::int64_t column, char32_t letter) {
    if (column >= world.width || place.line > world.height) {
      place.fail("column ", column + 1, " is outside the level's ", world.width, " x ",
                 world.height, " tiles. Remove it, or correct the size in metadata.txt.");
    }
    if (only_digits && (letter < '0' || letter > '9')) {
      place.fail("column ", column + 1, " is not a colour. Write a digit or a space.");
    }
    letters[world.index(static_cast<int>(column), place.line - 1)] = letter;
  });
  return letters;
}

// A letter beyond ASCII is decoration of no particular kind.
std::string as_ascii(std::u32string_view letters) {
  std::string ascii(letters.size(), ' ');
  std::ranges::transform(letters, ascii.begin(), [](char32_t letter) {
    return letter < 0x80 ? static_cast<char>(letter) : '?';
  });
  return ascii;
}

sim::Cell cell_of_letter(char letter) {
  return letter == '#' || letter == '[' || letter == ']' ? sim::Cell::solid
         : letter == '"'                                 ? sim::Cell::one_way
         : letter == '^'                                 ? sim::Cell::spikes
                                                         : sim::Cell::air;
}

}  // namespace

Loaded load_text_folder(Loading loading, const std::string& map_path) {
  const FileSource& files = loading.files;
  sim::World& world = loading.level.world;
  world.rules = sim::Rules::adventure;
  const std::string folder = folder_of(map_path);
  loading.level.title = name_of(folder.substr(0, folder.find_last_not_of("/\\") + 1));

  const auto metadata = files.find(folder + "metadata.txt");
  const auto given_size = metadata ? read_metadata(loading, *metadata) : std::nullopt;
  std::string letters = with_plain_spaces(files.read_text(map_path));
  const Size size = measure(loading, map_path, letters, given_size);
  loading.set_size({map_path}, size.width, size.height, {sheet::cell, sheet::cell});
  Typed& typed = loading.level.typed;
  typed.letters = read_letters(world, map_path, letters, false);
  letters = as_ascii(typed.letters);
  std::ranges::transform(letters, world.cells.begin(), cell_of_letter);

  if (const auto colours = files.find(folder + "colormap.txt")) {
    const std::string digits = with_plain_spaces(files.read_text(*colours));
    typed.colours = as_ascii(read_letters(world, *colours, digits, true));
  }
  dress(loading, letters, typed.colours);
  return std::move(loading).finish(metadata.value_or(map_path), std::nullopt);
}

}  // namespace cliffhop::level
