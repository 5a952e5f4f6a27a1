// What every kind of rule is given to run one tick.
#pragma once

#include <rondo/world/input.hpp>
#include <rondo/world/outbox.hpp>
#include <rondo/world/world.hpp>

namespace rondo {

class Screen;

class SoundCatalog;

/// Implemented by the rules that must hear of an entity's end.
class Destroyer {
public:
    /// Runs the entity's and its descendants' `destroy` hooks, and takes them out of the world.
    virtual Status destroy(Entity entity) = 0;

protected:
    ~Destroyer() = default;
};

/// What a rule asks to have started afresh, at the end of the tick. The greater wins.
enum class Restart : std::uint8_t { Nothing, Scene, Game };

struct TickContext {
    World& world;
    Outbox& outbox;
    const InputFrame& input;
    Destroyer* destroyer = nullptr;
    Screen* screen = nullptr;           ///< The HUD. A simulation always has one.
    Restart restart = Restart::Nothing; ///< It does not outlast its tick.

    void askToRestart(Restart what) { restart = what > restart ? what : restart; }
    SoundCatalog* sounds = nullptr; ///< For `Sounds`. With none, any name will do, and slots do not play.

    /// How a rule destroys an entity, so that the other kinds of rule hear of it. It fails if one of their hooks does.
    Status destroy(Entity entity) {
        // Only entities in the hierarchy can have hooks.
        if (destroyer && world.has(entity, ComponentId::Node)) return destroyer->destroy(entity);
        world.destroy(entity);
        return {};
    }
};

} // namespace rondo
