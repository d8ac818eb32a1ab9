// Reads JSON into the tree that the same Tiled file would give in XML. An object becomes an
// element, a plain value an attribute, and a list of numbers comma-separated text.
#define JSON_NO_IO
#include <cstring>
#include <nlohmann/json.hpp>

#include "level/document.hpp"

namespace cliffhop::level {
namespace {

using Json = nlohmann::json;

pugi::xml_node child_or_new(pugi::xml_node parent, const char* name) {
  const pugi::xml_node child = parent.child(name);
  return child.empty() ? parent.append_child(name) : child;
}

pugi::xml_node add_list_item(pugi::xml_node parent, const std::string& list) {
  if (list == "properties") {
    return child_or_new(parent, "properties").append_child("property");
  }
  if (list == "animation") {
    return child_or_new(parent, "animation").append_child("frame");
  }
  if (list == "chunks") {
    return child_or_new(parent, "data").append_child("chunk");
  }
  if (list == "polygon" || list == "polyline") {
    return child_or_new(parent, "polygon").append_child("point");
  }
  return parent.append_child(list.substr(0, list.size() - (list.ends_with('s') ? 1 : 0)).c_str());
}

// Where Tiled's two syntaxes differ by more than brackets.
void reshape(pugi::xml_node element) {
  const auto move = [&](const char* key, const char* child, const char* new_key) {
    if (const pugi::xml_attribute value = element.attribute(key); !value.empty()) {
      pugi::xml_node target = child_or_new(element, child);
      target.append_attribute(new_key) = value.value();
      target.append_attribute(Document::offset_key) =
          element.attribute(Document::offset_key).value();
    }
  };
  move("image", "image", "source");
  move("transparentcolor", "image", "trans");
  move("encoding", "data", "encoding");
  move("compression", "data", "compression");

  const std::string_view name = element.name();
  const std::string type = element.attribute("type").value();
  if (name == "layer") {
    element.remove_attribute("type");
    element.set_name(type == "tilelayer" || type.empty() ? "layer" : type.c_str());
  }
  if (pugi::xml_node polygon = element.child("polygon"); !polygon.empty()) {
    std::string points;
    for (const pugi::xml_node point : polygon.children()) {
      points += join(point.attribute("x").value(), ",", point.attribute("y").value(), " ");
    }
    polygon.append_attribute("points") = points.c_str();
  }
}

// The receiver of nlohmann's parsing events, which spares us its tree of 16 bytes a number.
class TreeBuilder {
 public:
  TreeBuilder(const Document& document, std::string& text, pugi::xml_node top, Loading& loading)
      : document_(document), text_(text), loading_(loading), open_{{top, "json"}} {}

  // The builder also feeds the parser, which tells neither where it is nor how much it has
  // gathered.
  bool at_end() const { return offset_ == std::ssize(text_); }
  char peek() const { return text_[static_cast<std::size_t>(offset_)]; }
  void advance() {
    if (offset_ + 1 == taken_from_) {
      offset_ = last_event_ = taken_to_ - 1;
    }
    if (++offset_ - last_event_ > limits::json_value_bytes) {
      fail("a value is over the limit of ", limits::json_value_bytes, " bytes. Shorten it.");
    }
  }
  [[noreturn]] void fail(const auto&... parts) const {
    document_.place_at(offset_ - 1).fail(parts...);
  }

  bool null() { return in_data() ? value("null") : true; }
  bool boolean(bool flag) { return value(flag ? "true" : "false"); }
  bool number_integer(std::int64_t number) { return value(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) { return value(std::to_string(number)); }
  bool number_float(double /*number*/, std::string text) {
    std::ranges::replace(text, ',', '.');  // nlohmann puts in the locale's decimal mark.
    return value(text);
  }
  bool string(const std::string& text) { return value(text); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool key(const std::string& name) {
    count_text(name);
    open_.back().key = lower(name.substr(0, 64));
    if (in_data()) {
      take_plain_data();
    }
    return true;
  }

  bool start_object(std::size_t /*size*/) {
    Open& outer = open_.back();
    enter(outer.is_list ? add_list_item(outer.element, outer.key)
                        : outer.element.append_child(outer.key.c_str()));
    return true;
  }

  bool end_object() {
    reshape(open_.back().element);
    open_.pop_back();
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    if (open_.size() == 1) {
      enter(open_.back().element.append_child("list"));
      open_.back().key = "items";
    } else {
      push({open_.back().element, open_.back().key});
    }
    open_.back().is_list = true;
    return true;
  }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) const {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.contains(": ") ? cause.find(": ") + 2 : 0);
    fail("the JSON is broken (", cause.substr(0, 160), "). Correct it.");
  }

 private:
  struct Open {
    pugi::xml_node element;
    std::string key;
    bool is_list = false;
  };

  bool in_data() const { return open_.back().key == "data" && open_.size() > 2; }

  void count_text(const std::string& text) {
    last_event_ = offset_;
    loading_.json_data_bytes.spend(*this, std::ssize(text) + 1);
  }

  void push(Open open) {
    if (std::ssize(open_) > 2 * limits::nesting + 10) {  // A group is an object and a list.
      fail("the file nests deeper than the limit of ", limits::nesting, ". Flatten it.");
    }
    open_.push_back(std::move(open));
  }

  void enter(pugi::xml_node element) {
    loading_.nodes.spend(*this, 2);
    element.append_attribute(Document::offset_key) = static_cast<int>(offset_ - 1);
    push({element});
  }

  // A layer's cells are nearly all of a large map, and the parser is slow at them. When they are
  // just numbers or base64, they are taken in one piece and the parser sees [] or "".
  void take_plain_data() {
    const std::size_t opening =
        text_.find_first_not_of(": \t\r\n", static_cast<std::size_t>(offset_));
    if (opening == std::string::npos || (text_[opening] != '[' && text_[opening] != '"')) {
      return;
    }
    const bool is_list = text_[opening] == '[';
    char* const begin = &text_[opening + 1];
    char* end = begin;
    if (is_list) {
      end += std::strspn(end, "0123456789, \t\r\n");
    } else {
      // Tiled writes / as \/, and base64 may hold blanks.
      while (end += std::strcspn(end, "\"\\"), end[0] == '\\' && end[1] == '/') {
        *end = ' ';
      }
    }
    if (*end == (is_list ? ']' : '"') && end != begin) {
      taken_from_ = begin - text_.data();
      taken_to_ = end - text_.data();
      loading_.json_data_bytes.spend(*this, end - begin);
      add_data({begin, end});
    }
  }

  void add_data(std::string_view text) {
    loading_.nodes.spend(*this, 1);
    pugi::xml_node holder = open_.back().element;
    if (std::string_view(holder.name()) != "chunk") {
      holder = child_or_new(holder, "data");
    }
    holder.append_child(pugi::node_pcdata).set_value(text.data(), text.size());
  }

  bool value(const std::string& text) {
    count_text(text);
    Open& open = open_.back();
    if (in_data() && !text.empty()) {
      add_data(text);
    } else if (!open.is_list) {
      loading_.nodes.spend(*this, 1);
      open.element.append_attribute(open.key.c_str()) = text.c_str();
    }
    return true;
  }

  const Document& document_;
  std::string& text_;
  Loading& loading_;
  std::vector<Open> open_;
  std::ptrdiff_t offset_ = 0;
  std::ptrdiff_t last_event_ = 0;
  std::ptrdiff_t taken_from_ = 0;
  std::ptrdiff_t taken_to_ = 0;
};

// The builder as the iterator that nlohmann reads from.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  TreeBuilder* builder;

  bool operator==(const Cursor& /*end*/) const { return builder->at_end(); }
  char operator*() const { return builder->peek(); }
  Cursor& operator++() {
    builder->advance();
    return *this;
  }
};

}  // namespace

void Document::read_json(Loading& loading) {
  TreeBuilder builder(*this, text_, xml_, loading);
  Json::sax_parse(Cursor{&builder}, Cursor{&builder}, &builder, Json::input_format_t::json,
                  /*strict=*/true, /*ignore_comments=*/true);
  if (!root()) {
    Place{path_, 1}.fail("the JSON is a single value. Write an object or a list.");
  }
}

}  // namespace cliffhop::level
