#include "level/entity_names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cliffhop::level {
namespace {

struct Name {
  std::string_view name;
  std::size_t index;  // In sim::EntityKind.
  sim::EntityKind (*make)();
};

template <class Kind, std::size_t index = 0>
constexpr std::size_t index_of() {
  if constexpr (std::is_same_v<Kind, std::variant_alternative_t<index, sim::EntityKind>>) {
    return index;
  } else {
    return index_of<Kind, index + 1>();
  }
}

template <class Kind>
constexpr Name row(std::string_view name) {
  return {name, index_of<Kind>(), [] { return sim::EntityKind(Kind{}); }};
}

using namespace sim;
constexpr std::array names{
    row<PlayerStart>("player"),
    row<PlayerStart>("start"),
    row<PlayerStart>("playerstart"),
    row<Checkpoint>("checkpoint"),
    row<Spikes>("spikes"),
    row<Water>("water"),
    row<ResetZone>("resetplayer"),
    row<ResetZone>("resetzone"),
    row<Trampoline>("trampoline"),
    row<FallingSpike>("spike"),
    row<FallingSpike>("fallingspike"),
    row<Muncher>("muncher"),
    row<Bat>("bat"),
    row<GreenSoldier>("greensoldier"),
    row<BlueSoldier>("bluesoldier"),
    row<Alien>("alien"),
    row<Button>("button"),
    row<Teleport>("teleport"),
    row<MovingPlatform>("platform"),
    row<MovingPlatform>("movingplatform"),
    row<Goal>("goal"),
    row<Message>("message"),
};

// A kind that is missing from the table does not compile.
template <class Kind>
  requires(std::ranges::contains(names, index_of<Kind>(), &Name::index))
using Named = Kind;
template <class... Kinds>
std::variant<Named<Kinds>...> all_named(const std::variant<Kinds...>&);
static_assert(std::is_same_v<decltype(all_named(EntityKind())), EntityKind>);

}  // namespace

std::string simplified(std::string_view name) {
  const std::size_t prefix = name.rfind("::");
  std::string simple = lower(name.substr(prefix == std::string_view::npos ? 0 : prefix));
  std::erase_if(simple, [](char letter) {
    return letter == '_' || letter == '-' || letter == ' ' || letter == ':';
  });
  return simple;
}

std::optional<sim::EntityKind> entity_named(std::string_view name) {
  const auto* const found = std::ranges::find(names, simplified(name), &Name::name);
  return found == names.end() ? std::nullopt : std::optional(found->make());
}

}  // namespace cliffhop::level
