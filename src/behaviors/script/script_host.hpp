// What behavior scripts need to know of the game around them, beyond its `World`.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/world/entity.hpp>

#include <optional>
#include <string_view>

namespace rondo::behaviors {

/// The parts of an entity's record that neither the world nor physics holds.
struct EntityDetails {
    std::string_view source; ///< The authored id that it came from. Empty means its own id.
    std::optional<double> health;
    std::optional<double> angle; ///< 2D: the displayed angle, where that is not its transform's.
    bool camera = false;         ///< 2D: whether it has a `camera2d`.
};

/// Enough of one of the last tick's events to tell whose hooks it calls.
struct EventSummary {
    enum class Kind : std::uint8_t { Other, Contact, Trigger };
    enum class Phase : std::uint8_t { Enter, Stay, Exit };

    Kind kind = Kind::Other; ///< A contact of an earlier scene is `Other`.
    // A contact:
    std::string_view entityId, otherId;
    Phase phase = Phase::Enter;
    bool sensor = false;
    // A trigger, which reaches everyone if both are empty:
    std::string_view targetId, targetTag;
};

struct CameraAngles {
    double yaw = 0, pitch = 0; ///< In radians.
};

/// Each is asked only when a script needs it. Views must last until the tick's last call has returned.
class ScriptHost {
public:
    [[nodiscard]] virtual EntityDetails details(Entity entity) const = 0;

    /// The last tick's events.
    [[nodiscard]] virtual std::size_t eventCount() const = 0;
    [[nodiscard]] virtual EventSummary summarizeEvent(std::size_t index) const = 0;
    /// Visits the event's members, `kind` first, in an object that the caller has begun.
    virtual void describeEvent(std::size_t index, Visitor& visitor) const = 0;

    // 3D only.

    [[nodiscard]] virtual CameraAngles camera() const = 0;
    /// Visits each answer to the last tick's ray and shape queries, in a list that the caller has begun.
    virtual void describeQueries(Visitor& visitor) const = 0;

protected:
    ~ScriptHost() = default;
};

/// What a script's `entity` and `asset` params may name.
class ParamScope {
public:
    /// A 3D prefab's scripts cannot name entities.
    [[nodiscard]] virtual bool inPrefab() const = 0;
    /// Whether the scene has an entity with this id.
    [[nodiscard]] virtual bool hasEntity(std::string_view id) const = 0;
    /// Nothing if the game has no such asset. Empty if it has, and the kind ("image", "audio") is not known.
    [[nodiscard]] virtual std::optional<std::string_view> assetKind(std::string_view name) const = 0;

protected:
    ~ParamScope() = default;
};

} // namespace rondo::behaviors
