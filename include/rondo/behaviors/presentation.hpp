// What a game shows beyond its shapes: animation and changes of look. It is simulation state, which
// commands write and a renderer reads between ticks. See docs/behavior-commands.md.
//
//     const Look look = presentation.look(entity);
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/entity.hpp>

namespace rondo {
class World;
} // namespace rondo

namespace rondo::behaviors {

/// A colour as `0xRRGGBB`.
using Rgb = std::uint32_t;

/// A `setVisual` command. A 3D one has only an opacity: its rotation and scale are the entity's own.
struct VisualOverride {
    std::optional<Rgb> tint;
    std::optional<double> opacity, rotation, scaleX, scaleY;
    std::optional<bool> flipX;
};

/// How an entity looks now: its tweens, then its overrides, then the fade of its lifetime.
struct Look {
    Rgb tint = 0xffffff;
    double opacity = 1;
    double rotation = 0;           ///< In 2D, in radians.
    double scaleX = 1, scaleY = 1; ///< In 3D, both are the factor by which a lifetime has scaled it.
    bool flipX = false;
};

/// Clips of a model that play together.
struct Motion {
    struct Clip {
        std::string_view id;
        double weight = 1;
    };

    std::vector<Clip> clips;
    std::uint64_t startTick = 0;
    double rate = 1;
    bool loop = true;
};

/// One layer of an animation graph.
struct PoseLayer {
    Motion current;
    Motion previous; ///< With any clips, it fades out over `transitionTicks`, from the start of `current`.
    std::uint32_t transitionTicks = 0;
    double weight = 1;
    bool additive = false;
    std::vector<std::string_view> mask; ///< The model's nodes that it moves, with their descendants. Empty for all.
};

/// What belongs to an entity is kept in its components, so it is copied, destroyed and described with the entity.
class Presentation {
public:
    /// Reads the `animationGraphs`, and each entity's `animator`, `visualAnimation`, `animator3d`,
    /// `particles` and `lifetime` behavior, from a game file that has passed the schema. What the schema cannot check
    /// goes to `diagnostics`; after an error, do not run the game. The world and the document must outlive this.
    Presentation(World& world, const Json& document, const SourceFile& file, bool is2d, Diagnostics& diagnostics);
    Presentation(const Presentation&) = delete;
    Presentation& operator=(const Presentation&) = delete;
    ~Presentation();

    // For the simulation

    /// Gives a new entity, already placed and dressed, the state that its description in the document calls for.
    /// Call it for each entity of a scene, each instance and each copy.
    void attach(Entity entity, const Json& description, std::uint64_t spawnTick);
    /// Moves graphs, tweens and fades on to the coming tick. Call it last before `World::commit`.
    void advance();
    /// Call it before a tick's commands, and after a restore.
    void beginTick();

    // For commands. A `check` says what is wrong with a command, whose setter then cannot fail.

    void noteJump(Entity entity);
    void setVisual(Entity entity, const VisualOverride& changes);
    [[nodiscard]] Status checkClip(Entity entity, std::string_view clip) const;
    void playClip(Entity entity, std::string_view clip);
    [[nodiscard]] Status checkParameter(Entity entity, std::string_view name, bool isNumber) const;
    /// A bool or a trigger takes 0 or 1.
    void setParameter(Entity entity, std::string_view name, double value);
    /// The place of the entity's emitter of that name, or of its first if the name is empty.
    [[nodiscard]] std::optional<std::size_t> findEmitter(Entity entity, std::string_view name) const;

    // For scripts and renderers

    /// The entities that `setPosition` or `teleport` moved in the last tick, which are not to be drawn on their way.
    /// This is not state: after a restore there are none.
    [[nodiscard]] std::span<const Entity> jumped() const;
    /// An entity's transform and primitive already show this.
    [[nodiscard]] Look look(Entity entity) const;
    /// The displayed angle of a 2D entity, in radians: exact, and not wrapped.
    [[nodiscard]] double rotation(Entity entity) const;
    /// The layers of the entity's graph, if it has one. They are in `room`, which is worth keeping for the next call.
    [[nodiscard]] std::span<const PoseLayer> pose(Entity entity, std::vector<PoseLayer>& room) const;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::behaviors
