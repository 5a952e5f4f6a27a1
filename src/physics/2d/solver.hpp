// Moves the kinematic bodies of a scene, and lists the pairs that are in contact.
//
// The rules go stage by stage over all bodies: pushes, sweeps, pairs, rests. But no body affects an obstacle or
// another body, so each is taken through its stages in one go, while the pieces around it are at hand. Its records
// go to one list a stage, and the lists are joined in the order that the rules give.
#pragma once

#include "scene.hpp"

namespace rondo::physics::flat {

/// A pair's first record of a step.
struct Record {
    Entity entity, other;
    Normal normal;
    bool sensor = false;
};

class Solver {
public:
    Solver(const World& world, Scene& scene) : world_(world), scene_(scene) {}

    /// Returns false, part of the way through, on finding more than `maxContacts`.
    [[nodiscard]] bool step(std::optional<Vec2> gravity, double dt, std::size_t maxContacts);
    /// The contacts of the last step, in order.
    [[nodiscard]] std::span<const Record> records() const { return records_; }

    /// Sets `touching` without moving anything.
    void feel(Member& member);
    [[nodiscard]] bool solidAt(Entity entity, Filter2d filter, Vec2 point);

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct RankedRecord {
        std::uint64_t rank;
        Record record;
    };
    /// What one sweep is to see, and where its records go.
    struct Stage {
        std::vector<RankedRecord>& records;
        std::uint32_t rank = 0;       ///< Sorts its records. Those of one rank stay in the order in which they came.
        std::uint32_t moved = kNone;  ///< How many obstacles have moved by then.
        std::uint32_t ignore = kNone; ///< An obstacle.
    };
    struct Passed {
        Hit hit;
        const Piece* piece;
    };

    /// The pieces that may be in `region`, and perhaps more. The list lasts until the next call.
    std::span<const Piece> piecesIn(const Bounds& region, Filter2d filter);

    /// Applies gravity, and finds where each body is heading and whether any obstacle is there.
    void plan(std::optional<Vec2> gravity, double dt);
    void advance(Mover& mover, std::uint32_t index, Vec2 motion);
    /// Lets each moving solid push the body. Returns the one that it rides, if any.
    std::uint32_t meetPlatforms(Mover& mover);
    void pushAside(Mover& mover, std::uint32_t platform);
    /// Returns the normals of what blocked it.
    Normal slide(Mover& mover, Vec2 motion, const Stage& stage);
    /// Records what one straight move meets, up to the first blocker, which it returns.
    std::optional<Hit> cast(const Mover& mover, Vec2 motion, const Stage& stage);
    [[nodiscard]] bool comesBefore(const Passed& a, const Passed& b) const;
    void recordRests(const Mover& mover, std::uint32_t index);
    void record(const Mover& mover, std::uint32_t obstacle, Normal normal, const Stage& stage);
    void findPairs(std::size_t maxContacts);
    [[nodiscard]] Faces facesTouching(const Member& member);
    [[nodiscard]] std::size_t recordCount() const {
        return pushes_.size() + sweeps_.size() + pairs_.size() + rests_.size();
    }

    const World& world_;
    Scene& scene_;

    std::vector<Piece> nearby_;
    std::optional<Bounds> nearbyRegion_; ///< What `nearby_` covers, for the entity at hand.
    std::vector<Piece> platformPieces_;
    std::vector<Passed> passed_;
    std::vector<Entity> lastMet_; ///< By obstacle: the last body with a record of it.

    std::vector<Bounds> paths_;             ///< What each body with a collider may sweep in this step.
    std::vector<std::uint32_t> pathOwners_; ///< The index of that body.
    std::vector<std::uint8_t> obstructed_;  ///< Whether an obstacle is near it.
    BoxTree pathTree_;

    std::vector<RankedRecord> pushes_, sweeps_, pairs_, rests_;
    std::vector<Record> records_;
};

} // namespace rondo::physics::flat
