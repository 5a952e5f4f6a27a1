// What behaviors know of each entity. It is all in components, so it rewinds, and a copy of an entity has it too.
#pragma once

#include <rondo/behaviors/behaviors.hpp>

namespace rondo::behaviors {

/// The place of an entity's description among all those of the game: scenes in order, then prefabs. It names code,
/// and every entity made from that description shares it.
enum class PlanId : std::uint32_t { None = 0xffff'ffff };

struct Health {
    double value = 0, maximum = 0;
};

struct PatrolState {
    double origin = 0;
    int direction = 1;
};

class Roster {
public:
    [[nodiscard]] static Result<Roster> create(World& world);

    /// Marks the entities that have behaviors.
    [[nodiscard]] ComponentId ruled() const { return ruled_; }
    /// Marks those that can win the game or play a sound.
    [[nodiscard]] ComponentId announces() const { return announces_; }
    /// Holds what `Tuning` keeps.
    [[nodiscard]] ComponentId tuning() const { return tuning_; }

    void enroll(Entity entity, PlanId plan, std::string_view source, Birth birth, std::uint64_t spawnTick);
    /// Whether this is a copy that `enroll` has not seen, and so holds its original's values.
    [[nodiscard]] bool isNewCopy(Entity entity) const;

    /// `PlanId::None` for an entity that a system or a class made from nothing.
    [[nodiscard]] PlanId plan(Entity entity) const;
    /// The authored id that the entity came from, else its name. Valid until the next text is stored.
    [[nodiscard]] std::string_view source(Entity entity) const;
    [[nodiscard]] Birth birth(Entity entity) const;
    /// The first tick on which it runs.
    [[nodiscard]] std::uint64_t spawnTick(Entity entity) const;
    /// `World::label`, with no allocation for an entity that has an id. Valid until the next text is stored, or the
    /// next call but three.
    [[nodiscard]] std::string_view label(Entity entity) const;

    /// Nothing for an entity with no `health` behavior.
    [[nodiscard]] std::optional<Health> health(Entity entity) const;
    void setHealth(Entity entity, Health health);
    [[nodiscard]] std::optional<PatrolState> patrol(Entity entity) const;
    void setPatrol(Entity entity, PatrolState patrol);

    /// The entity with this label, active or not, or none. Quick, after the first call since `forgetLabels`.
    [[nodiscard]] Entity find(std::string_view label) const;
    /// To be called when entities may have been created or destroyed.
    void forgetLabels();

private:
    explicit Roster(World& world) : world_(&world) {}

    [[nodiscard]] Entity findUnnamed(std::string_view label) const;

    World* world_;
    ComponentId origin_{}, ruled_{}, announces_{}, health_{}, patrol_{}, tuning_{};
    mutable std::vector<Entity> byText_;                  ///< Entities with an id, by its `TextId`.
    mutable std::array<std::vector<Entity>, 2> bySerial_; ///< The others: with no name, and with one.
    mutable std::array<std::string, 4> labels_;
    mutable std::size_t nextLabel_ = 0;
};

} // namespace rondo::behaviors
