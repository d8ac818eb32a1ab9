#include "level/document.hpp"

#include <bit>
#include <cmath>

namespace cliffhop::level {
namespace {

// Rewrites each <tile gid="7"/> as "7," in place. As elements, the millions of cells of a large map
// would take a hundred bytes each. Other spellings stay elements, which the data reader also takes.
void flatten_cells(std::string& text) {
  for (std::size_t at = 0; (at = text.find("<tile", at)) != std::string::npos; ++at) {
    std::string_view rest = std::string_view(text).substr(at + 5);
    std::string_view gid = "0";
    if (rest.starts_with(" gid=\"")) {
      gid = rest.substr(6, std::min(rest.substr(6, 11).find('"'), std::size_t{11}));
      rest.remove_prefix(std::min(6 + gid.size() + 1, rest.size()));
    }
    rest.remove_prefix(rest.starts_with(' ') ? 1 : 0);
    if (rest.starts_with("/>") && parse_number<std::uint32_t>(gid)) {
      char* const end = text.data() + (text.size() - rest.size() + 2);
      char* const comma = std::copy(gid.begin(), gid.end(), text.data() + at);
      *comma = ',';
      std::fill(comma + 1, end, ' ');
    }
  }
}

}  // namespace

Place Node::place() const {
  const pugi::xml_attribute offset = xml_.attribute(Document::offset_key);
  return document_->place_at(offset.empty() ? xml_.offset_debug() : offset.as_int());
}

std::vector<Node> Node::children(std::string_view name) const {
  std::vector<Node> found;
  for (const pugi::xml_node child : xml_.children()) {
    if (name.empty() || name == child.name()) {
      found.emplace_back(document_, child);
    }
  }
  return found;
}

double Node::number(const char* key, std::optional<double> fallback) const {
  if (!has(key) && !fallback) {
    fail("this ", name(), " has no \"", key, "\". Add it.");
  }
  const auto value = has(key) ? parse_number<double>(trim(text(key))) : fallback;
  if (!value || !(std::abs(*value) <= limits::coordinate)) {
    fail("\"", key, "\" is ", quote(text(key)),
         ". Write a number such as 12.5, within the limit of a billion.");
  }
  return *value;
}

int Node::whole(const char* key, int low, int high, std::optional<int> fallback) const {
  const double value = number(key, fallback);
  if (value < low || value > high || value != static_cast<int>(value)) {
    fail("\"", key, "\" is ", quote(text(key)), ". Write a whole number from ", low,
         " to the limit of ", high, ".");
  }
  return static_cast<int>(value);
}

bool Node::flag(const char* key, bool fallback) const {
  const std::string value = lower(trim(text(key)));
  if (!value.empty() && value != "0" && value != "1" && value != "false" && value != "true") {
    fail("\"", key, "\" is ", quote(value), ". Write true or false.");
  }
  return value.empty() ? fallback : value == "1" || value == "true";
}

std::optional<Colour> Node::colour(const char* key) const {
  const std::string_view digits = text(key).substr(text(key).starts_with('#') ? 1 : 0);
  if (digits.empty()) {
    return std::nullopt;
  }
  const auto value = parse_number<std::uint32_t>(digits, 16);
  if (!value || (digits.size() != 6 && digits.size() != 8)) {
    fail("\"", key, "\" is ", quote(text(key)), ". Write a colour as #RRGGBB or #AARRGGBB.");
  }
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(*value >> shift); };
  return Colour{byte(16), byte(8), byte(0), digits.size() == 8 ? byte(24) : std::uint8_t{255}};
}

Node Node::property(std::string_view name) const {
  for (const pugi::xml_node property : xml_.child("properties").children("property")) {
    if (simplified(property.attribute("name").value()) == name) {
      return {document_, property};
    }
  }
  return {};
}

std::string Node::file(const char* key, const FileSource& files) const {
  const std::string path = resolve(place().file, text(key));
  const auto found = text(key).empty() ? std::nullopt : files.find(path);
  if (!found) {
    fail("the ", name(), " refers to ", quote(text(key)), ", which is missing. Put it at ", path,
         ", or correct the reference.");
  }
  return *found;
}

Document::Document(Loading& loading, std::string path)
    : path_(std::move(path)), text_(loading.files.read_text(path_)) {
  loading.document_bytes.spend(Place{path_}, std::ssize(text_));
  if (trim(text_).empty()) {
    Place{path_}.fail("the file is empty. Save it again.");
  }
  index_lines();
  if (trim(text_).starts_with('<')) {
    read_xml(loading);
  } else {
    read_json(loading);
    std::string().swap(text_);
  }
}

Node Document::root(std::string_view kind) const {
  // Older JSON files do not say what they are.
  const Node top = root();
  const std::string_view found = top.name() == "json" ? top.text("type") : top.name();
  if (!found.empty() && found != kind) {
    top.fail("this is a ", quote(found), ", not a Tiled ", kind, ". Name the right file.");
  }
  return top;
}

Place Document::place_at(std::ptrdiff_t offset) const {
  const std::size_t at = std::min(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)),
                                  line_ends_.size() * 64 - 1);
  const LineEnds& ends = line_ends_[at / 64];
  return {path_, 1 + ends.before + std::popcount(ends.bits & ((std::uint64_t{1} << at % 64) - 1))};
}

void Document::index_lines() {
  line_ends_.resize(text_.size() / 64 + 1);
  for (const char ending : {'\n', '\r'}) {
    for (std::size_t at = 0; (at = text_.find(ending, at)) != std::string::npos; ++at) {
      if (ending == '\n' || text_[at + 1] != '\n') {
        line_ends_[at / 64].bits |= std::uint64_t{1} << at % 64;
      }
    }
  }
  int count = 0;
  for (LineEnds& ends : line_ends_) {
    ends.before = count;
    count += std::popcount(ends.bits);
  }
}

void Document::read_xml(Loading& loading) {
  flatten_cells(text_);
  for (const char mark : {'<', '='}) {
    for (std::size_t at = 0; (at = text_.find(mark, at)) != std::string::npos; ++at) {
      loading.nodes.spend(Place{path_}, 1);
    }
  }
  // Line ends in text stay as they are, so that offsets within it still hold.
  const pugi::xml_parse_result result =
      xml_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default & ~pugi::parse_eol);
  if (!result) {
    place_at(result.offset).fail("the XML is broken (", result.description(), "). Correct it.");
  }
  // Tiled writes a property of several lines as the element's text.
  xml_.find_node([](pugi::xml_node node) {
    if (std::string_view(node.name()) == "property" && node.attribute("value").empty()) {
      node.append_attribute("value") = node.child_value();
    }
    return false;
  });
}

}  // namespace cliffhop::level
