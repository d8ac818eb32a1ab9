#pragma once

#include <pugixml.hpp>

#include "level/loading.hpp"

// XML and JSON files, read into one kind of tree. JSON takes the shape of Tiled's XML, so nothing
// after this knows which syntax a file had.
namespace cliffhop::level {

class Document;

// An element that knows where it stands, and so can refuse its own bad values.
class Node {
 public:
  Node() = default;
  Node(const Document* document, pugi::xml_node xml) : document_(document), xml_(xml) {}

  explicit operator bool() const { return !xml_.empty(); }
  std::string_view name() const { return xml_.name(); }
  pugi::xml_node xml() const { return xml_; }
  Place place() const;
  [[noreturn]] void fail(const auto&... parts) const { place().fail(parts...); }

  Node child(const char* name) const { return {document_, xml_.child(name)}; }
  std::vector<Node> children(std::string_view name = {}) const;

  // Attributes.
  bool has(const char* key) const { return !xml_.attribute(key).empty(); }
  std::string_view text(const char* key) const { return xml_.attribute(key).value(); }
  double number(const char* key, std::optional<double> fallback = {}) const;
  int whole(const char* key, int low, int high, std::optional<int> fallback = {}) const;
  bool flag(const char* key, bool fallback) const;
  std::optional<Colour> colour(const char* key) const;
  std::string_view class_name() const { return text(text("class").empty() ? "type" : "class"); }

  // The custom property of that name, compared as by simplified(). It has a "value" attribute.
  Node property(std::string_view name) const;

  // The file that an attribute refers to.
  std::string file(const char* key, const FileSource& files) const;

 private:
  const Document* document_ = nullptr;
  pugi::xml_node xml_;
};

class Document {
 public:
  Document(Loading& loading, std::string path);

  Node root() const { return {this, xml_.document_element()}; }

  // The root, which must be a Tiled "map", "tileset" or "template".
  Node root(std::string_view kind) const;

  Place place_at(std::ptrdiff_t offset) const;

  // Where an element that came from JSON keeps its offset in the file.
  static constexpr const char* offset_key = "@";

 private:
  void index_lines();
  void read_xml(Loading& loading);
  void read_json(Loading& loading);

  // For each 64 bytes, a bit for each line end, and how many came before. XML is parsed in place,
  // so they cannot be counted later.
  struct LineEnds {
    std::uint64_t bits = 0;
    int before = 0;
  };

  std::string path_;
  std::string text_;
  std::vector<LineEnds> line_ends_;
  pugi::xml_document xml_;
};

}  // namespace cliffhop::level
