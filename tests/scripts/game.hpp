// A world with script classes, and the part of a tick that concerns them.
#pragma once

#include "support/testing.hpp"

#include <rondo/physics/entity_bodies.hpp>
#include <rondo/scripts/scripts.hpp>

namespace rondo::scripts {

class Game final : public State {
public:
    explicit Game(Options options = {}, WorldOptions worldOptions = {});

    /// An entity under the root, or under `parent`.
    Entity add(std::string_view id, Entity parent = World::root());
    /// `attributes` stands for the whole of game.json.
    Status attach(Entity entity, std::string file, std::string name = {}, std::string_view attributes = {});
    /// Loads and starts a lone module, main.mjs.
    Status load(std::string_view source);
    Status tick();
    /// Stops at the first tick that fails.
    Status run(int ticks);
    /// What has been logged since the last call, a line each.
    std::string log();

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override { scripts->describe(visitor); }

    World world;
    physics::Bodies bodies{world};
    Outbox outbox;
    InputFrame input;
    SourceFiles files;
    TickContext context{world, outbox, input};
    std::unique_ptr<Scripts> scripts;
};

/// What one tick logs. It is run twice, from a snapshot, and must give the same.
std::string tickTwice(Game& game);

/// A lone module whose class `Main` has these members, after `prelude`. All of the API is in scope.
std::string mainWith(std::string_view members, std::string_view prelude = {});

/// What a lone module logs in 8 ticks, keeping going after errors. Every so many ticks one is also run again from
/// a snapshot, and must give the same.
std::string play(std::string_view source, int rewindEvery = 1, SourceFiles imports = {});

} // namespace rondo::scripts
