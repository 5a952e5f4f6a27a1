// A working copy of the entities that take part. It is read from the world at the start of each step, so that
// nothing here outlives a tick but the shape of a tree.
#pragma once

#include "tile_set.hpp"

namespace rondo::physics::flat {

/// What every entity that takes part has.
struct Member {
    Entity entity;
    Box box;    ///< Where it is now. It has no size without a collider.
    Vec2 start; ///< Where it was before the step.
    Vec2 velocity;
    Filter2d filter;
    bool hasCollider = false, sensor = false;
    Faces touching = 0;
    Normal blocked;

    [[nodiscard]] bool canBeBlocked() const { return hasCollider && !sensor; }
    [[nodiscard]] Box startBox() const { return {start.x, start.y, box.halfWidth, box.halfHeight}; }
    [[nodiscard]] Vec2 displacement() const { return {box.x - start.x, box.y - start.y}; }
};

/// A kinematic body.
struct Mover : Member {
    double gravityScale = 1;
};

/// Anything else: a static body, a bare collider or a tilemap.
struct Obstacle : Member {
    Vec2 motion; ///< In this step.
    const TileSet* tiles = nullptr;
    Filter2d tileFilter;
    bool solid = false, oneWay = false; ///< These two are of its collider.

    [[nodiscard]] bool moves() const { return motion != Vec2{}; }
};

/// One box of an obstacle: its collider, or a tile.
struct Piece {
    Box local;               ///< Relative to the obstacle.
    std::uint32_t owner = 0; ///< The obstacle's index.
    std::uint32_t order = 0; ///< Within the obstacle: its collider, then its tiles.
    Faces covered = 0;
    bool solid = false, sensor = false, oneWay = false;
};

class Scene {
public:
    /// Reads the active entities, and moves the static bodies on by `dt`.
    Status read(const World& world, const Components2d& ids, const TileSets& tileSets, double dt);
    /// Replaces `out` with the entities created since `read` that a solid could block. Returns false, for the whole
    /// scene to be read again, if a solid has come or gone.
    bool findNewcomers(const World& world, const Components2d& ids, std::vector<Member>& out) const;
    /// Writes back what each entity touches.
    void writeTouching(World& world, const Components2d& ids) const;
    /// Writes back positions, velocities and what blocked each body.
    void writeMotion(World& world, const Components2d& ids) const;

    /// Replaces `out` with the pieces that `filter` meets and that may be in `region` at some time in this step, in
    /// the order of their owners.
    void findPieces(const Bounds& region, Filter2d filter, std::vector<Piece>& out) const;

    /// Where a piece is once the first `moved` obstacles have moved.
    [[nodiscard]] Box place(const Piece& piece, std::uint32_t moved = UINT32_MAX) const {
        const Obstacle& owner = obstacles[piece.owner];
        return piece.local.shifted(piece.owner < moved ? Vec2{owner.box.x, owner.box.y} : owner.start);
    }

    /// Of the space that each obstacle takes up in this step.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }

    // Both are in the order of their entities.
    std::vector<Mover> movers;
    std::vector<Obstacle> obstacles;

private:
    void indexObstacles();

    std::vector<Entity> entities_;
    std::uint64_t layoutVersion_ = 0; ///< When `entities_` was listed.
    std::uint64_t newestSerial_ = 0;  ///< Among them.
    std::vector<Bounds> bounds_;
    BoxTree tree_;
};

} // namespace rondo::physics::flat
