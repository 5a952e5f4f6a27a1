// What scripts ask for: every command of a tick is checked before any takes effect. See docs/behavior-commands.md.
//
//     commands.beginTick();
//     for (each call) RONDO_TRY(commands.accept(caller, tape));
//     RONDO_TRY(commands.apply());
//     // ...physics, despawns and spawns...
//     RONDO_TRY(commands.answerQueries());
#pragma once

#include "value_tape.hpp"

#include <rondo/core/math.hpp>
#include <rondo/world/entity.hpp>

namespace rondo {
class Outbox;
class World;
} // namespace rondo

namespace rondo::physics {
class Bodies;
class Collision2d;
} // namespace rondo::physics

namespace rondo::behaviors {

class Presentation;

/// Who returned a list of commands. What it points to must last until `Commands::apply` has returned.
struct Caller {
    Entity entity; ///< Stale in the `onDestroy` of a removed instance.
    std::uint32_t maxCommands = 16;
    bool destroying = false;               ///< In `onDestroy`, which allows fewer kinds.
    const SourceLocation* where = nullptr; ///< The script's place, for errors.
    std::string_view id;                   ///< Needed only if `entity` is stale.
};

/// The part of a game that lies beyond the world and its physics. Each view lasts for the call.
class CommandTarget {
public:
    struct Trigger {
        Entity sender;
        std::string_view senderId, event;
        std::string_view payload;             ///< JSON, or empty for none.
        std::string_view targetId, targetTag; ///< At most one is not empty.
    };
    /// What is left out comes from the prefab. In 2D, z is always left out, as is the rotation.
    struct Spawn {
        std::string_view prefabId;
        std::optional<double> x, y, z, velocityX, velocityY, velocityZ;
        std::optional<Quat> rotation;
    };

    /// By the id that scripts see, active or not. None if there is no such entity.
    [[nodiscard]] virtual Entity find(std::string_view id) const = 0;
    [[nodiscard]] virtual bool hasHealth(Entity entity) const = 0;

    // The prefab, scene or entity of these has been checked.

    virtual Status emit(const Trigger& trigger) = 0;
    virtual Status queueSpawn(const Spawn& spawn) = 0;
    virtual void queueDespawn(Entity entity) = 0;
    virtual void queueTransition(std::string_view sceneId) = 0;
    /// `change` is negative for damage.
    virtual Status changeHealth(Entity entity, double change) = 0;
    /// The entity has been put somewhere with `setPosition` or `teleport`, and is not to be drawn on its way there.
    virtual void jumped(Entity entity) = 0;

protected:
    ~CommandTarget() = default;
};

/// All of these outlive the `Commands`.
struct CommandScope {
    const Json& document; ///< The game file, which has passed the schema.
    World& world;
    Outbox& outbox;
    Presentation& presentation;
    CommandTarget& target;
    physics::Bodies* bodies = nullptr;           ///< In a 3D game.
    physics::Collision2d* collision2d = nullptr; ///< In a 2D game, which this marks as one.
    std::uint32_t maxQueries = 64;               ///< Ray and shape queries in one tick.
};

/// Its state is the answers to the last tick's queries, described as "queryResults" in a 3D game.
class Commands final : public State {
public:
    explicit Commands(const CommandScope& scope);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands() override;

    /// Forgets what was accepted and not applied, and starts the tick's quotas afresh.
    void beginTick();
    /// Checks the `commands` array of one call, which is the tape's root, and keeps it for `apply`. Only `log` takes
    /// effect here, so that a later failure does not lose the line. An error names the field, what was expected, the
    /// entity and `Caller::where`; none of that call's commands is then kept.
    Status accept(const Caller& caller, const ValueTape& commands);
    /// Carries out what was accepted, in order.
    Status apply();

    /// Answers this tick's ray and shape queries, in place of the last tick's. Call it on every tick.
    Status answerQueries();
    /// The answers as a JSON array: the next tick's `input.queries`.
    [[nodiscard]] std::string_view queryResults() const;
    /// Forgets the answers, as a change of scene does.
    void clearQueries();

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::behaviors
