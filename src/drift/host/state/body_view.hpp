// 3D bodies as systems see them: by index, with the last step's contacts and what the last queries found.
#pragma once

#include "host/ecs.hpp"

#include <rondo/physics/bodies.hpp>

namespace rondo::drift {

/// Whatever takes an `Ecs` charges it, and on a trap gives the error to it and returns nothing.
class BodyView {
public:
    struct Found {
        Entity entity;
        Vec3 point, normal;
        double reach = 0; ///< The share of a ray, or a distance.
    };
    struct Contact {
        Entity first, second;
        physics::ContactPhase phase{};
    };

    /// The game's bodies, which it may lack.
    [[nodiscard]] static physics::Bodies* find(Ecs& ecs);
    /// The same, for a question that may have to look at them all.
    [[nodiscard]] physics::Bodies* beginQuery(Ecs& ecs);

    [[nodiscard]] std::int32_t count(Ecs& ecs);
    [[nodiscard]] Entity entityOf(Ecs& ecs, std::int32_t index);
    /// -1 if it has no body.
    [[nodiscard]] std::int32_t indexOf(Ecs& ecs, Entity entity);
    /// For a change of bodies that adds or removes no row.
    void forgetIndices() { receipt_ = {}; }

    /// Physics forgets its contacts at the end of a tick, before systems can ask.
    void takeContacts(const physics::Bodies& bodies);
    void dropContacts() { contacts_.clear(); }
    [[nodiscard]] std::int32_t contactCount() const { return static_cast<std::int32_t>(contacts_.size()); }
    [[nodiscard]] Contact contact(std::int32_t index) const {
        return index >= 0 && index < contactCount() ? contacts_[index] : Contact{};
    }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void describe(Visitor& visitor) const;

    Found hit, near;

private:
    friend class LibraryArchive; // Saved games.

    std::span<const Entity> indexed(Ecs& ecs);

    std::vector<Contact> contacts_;

    // Derived
    std::vector<Entity> entities_;
    Receipt receipt_;
};

} // namespace rondo::drift
