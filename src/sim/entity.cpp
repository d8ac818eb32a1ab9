#include "sim/entity.hpp"

namespace cliffhop::sim {

Entity::Entity(EntityKind its_kind, Box its_box) : kind(std::move(its_kind)), box(its_box) {}
Entity::Entity(const Entity&) = default;
Entity::Entity(Entity&&) noexcept = default;
Entity& Entity::operator=(const Entity&) = default;
Entity& Entity::operator=(Entity&&) noexcept = default;
Entity::~Entity() = default;
bool Entity::operator==(const Entity&) const = default;

Vec* Entity::target() {
  return std::visit(
      [](auto& held) -> Vec* {
        if constexpr (requires { held.target; }) {
          return &held.target;
        }
        return nullptr;
      },
      kind);
}

}  // namespace cliffhop::sim
