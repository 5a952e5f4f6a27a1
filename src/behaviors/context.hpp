// What built-in rules, scripts and commands share during a tick.
#pragma once

#include "inbox.hpp"

#include <rondo/core/tracing.hpp>

namespace rondo::behaviors {

struct Trigger {
    std::string_view name;
    Entity sender; ///< Stale in an `onDestroy`.
    std::string_view senderId;
    std::string_view payload; ///< JSON, or empty for none.
    GameEvent::Reach reach = GameEvent::Reach::All;
    std::string_view target;
};

/// What is put off until the end of the tick. It is empty between ticks, and so is not state.
struct Requests {
    std::vector<SpawnRequest> spawns;
    std::optional<std::string> scene; ///< The last transition asked for.
    std::vector<Entity> despawns;
    std::vector<Cause> despawnCauses; ///< In a traced tick.
};

/// One version of the game's text.
struct Sources {
    const Json& document;
    const SourceFile& gameFile;
    SourceFiles& files;

    [[nodiscard]] SourceLocation locate(const Json& value) const { return gameFile.locate(value.offset, value.size); }
};

struct Standing {
    double score = 0;
    bool won = false;
};

class Context {
public:
    Context(TickContext& tickContext, Host& gameHost, const Options& options, Roster entities);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    TickContext& tick; ///< The outbox, and this tick's input.
    World& world;
    Host& host;
    // The game as it was loaded. What a reload can change is in `Plans` and `ScriptRunner`.
    const Json& document;
    const SourceFile& gameFile;
    SourceFiles& files;

    physics::Collision2d* const collision2d; ///< Null in 3D.
    physics::Bodies* const bodies;           ///< Not null in 3D.
    const Limits limits;

    Roster roster;
    EventList events;         ///< This tick's, so far.
    EventList previous;       ///< The last tick's: `input.events`.
    EventList missed{is2d()}; ///< What `input.events` has had since a pause began, for the scripts that it stopped.
    Inbox inbox{previous, roster, world};
    Requests requests;
    Standing standing;

    const Json* scene = nullptr; ///< The current one, in `document`.
    std::uint64_t sceneTick = 0; ///< Its first tick.

    [[nodiscard]] bool is2d() const { return collision2d != nullptr; }
    [[nodiscard]] std::string_view sceneId() const { return scene->find("id")->text; }
    [[nodiscard]] std::vector<std::string_view> sceneIds() const;
    /// Where a value of the document was written.
    [[nodiscard]] SourceLocation locate(const Json& value) const { return gameFile.locate(value.offset, value.size); }

    /// Appends an event whose texts are stored in `events`. Fails, as a limit, past `Limits::events`.
    Status record(const GameEvent& event);
    /// Records a trigger, and passes its name and payload on to classes and systems.
    Status emit(const Trigger& trigger);

    /// Queues a despawn. Asking twice is asking once.
    void despawn(Entity entity);
    [[nodiscard]] bool isDespawning(Entity entity) const;
    void clearRequests();
    /// Like `traceChange`. The cause also answers for the despawns that have just been queued.
    void trace(const auto& findCause) {
        traceChange(findCause);
        if (Tracer::active() && requests.despawnCauses.size() < requests.despawns.size())
            requests.despawnCauses.resize(requests.despawns.size(), findCause());
    }

    /// Adds `change` to the entity's health, within 0 and its maximum. Reaching 0 emits `died`.
    /// The entity must have health.
    Status changeHealth(Entity entity, double change);

private:
    std::vector<std::uint32_t> despawning_; ///< By slot: the generation of the entity that is queued, or 0.
};

} // namespace rondo::behaviors
