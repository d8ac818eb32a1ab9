#pragma once

#include "level/document.hpp"

namespace cliffhop::level {

// Where a value is written: an attribute of an element, which may be missing.
struct Detail {
  Node node;
  const char* key;
};

// Fills in a goal, message or alien from what `find` gives for each value's name.
template <class Find>
void read_details(sim::EntityKind& kind, Find find) {
  const auto text = [&](const char* name) {
    const Detail detail = find(name);
    return std::string(detail.node.text(detail.key));
  };
  if (auto* const goal = std::get_if<sim::Goal>(&kind)) {
    goal->next_level = text("next");
  } else if (auto* const message = std::get_if<sim::Message>(&kind)) {
    const Detail readable = find("readable");
    *message = {readable.node.flag(readable.key, true), text("who"), text("text")};
  } else if (auto* const alien = std::get_if<sim::Alien>(&kind)) {
    const Detail wave = find("wave");
    alien->wave = wave.node.whole(wave.key, 0, limits::waves, 0);
  }
}

}  // namespace cliffhop::level
