// Static boxes that systems add and remove together. Each is an entity, so it is solid to everything.
#pragma once

#include "host/ecs.hpp"

namespace rondo::drift {

class ColliderGroups {
public:
    Status begin();
    Status addBox(Ecs& ecs, Vec3 centre, Vec3 halfExtents);
    Result<std::uint32_t> end();
    Status remove(Ecs& ecs, std::uint32_t group);

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void describe(Visitor& visitor) const;

private:
    friend class LibraryArchive; // Saved games.

    struct Box {
        Entity entity;
        std::uint32_t group = 0;
    };

    [[nodiscard]] Status requireOpen() const;

    std::vector<Box> boxes_;  ///< By group.
    std::uint32_t count_ = 0; ///< Of the groups that have ended, and so the number of the next.
    bool isOpen_ = false;
};

} // namespace rondo::drift
