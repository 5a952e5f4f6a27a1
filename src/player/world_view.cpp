#include "shapes.hpp"
#include "stage.hpp"

#include <rondo/player/world_view.hpp>

#include <algorithm>

namespace rondo::player {
namespace {

/// Rows are taken this many at a time, so that what is worked out for them stays in the cache.
constexpr std::size_t kChunk = 256;

/// `World::read` for many rows, a column at a time.
void readPrimitives(const World& world, const Table& table, std::size_t first, std::span<Primitive> out) {
    const std::vector<FieldDef>& fields = world.definition(Primitive::kId).fields;
    for (std::size_t field = 0; field < fields.size(); field++) {
        visitFieldType(fields[field].type, [&](auto zero) {
            const std::byte* from = table.data(Primitive::kId, field) + first * sizeof zero;
            const std::size_t offset = fields[field].offset;
#pragma GCC unroll 8
            for (Primitive& primitive : out) {
                std::memcpy(reinterpret_cast<std::byte*>(&primitive) + offset, from, sizeof zero);
                from += sizeof zero;
            }
        });
    }
}

render::Material materialOf(const Primitive& primitive) {
    return {.color = primitive.color,
            .metalness = primitive.metalness,
            .roughness = primitive.roughness,
            .emissive = primitive.emissive};
}

/// The primitives that `DrawnAs` refers to, each read once a frame unless there are very many.
class Templates {
public:
    /// Not visible, if `source` has none.
    const Primitive& of(const World& world, Entity source) {
        Entry& entry = entries_[source.slot % entries_.size()];
        if (entry.source != source) entry = {source, world.read<Primitive>(source).value_or(kNothing)};
        return entry.primitive;
    }

private:
    static constexpr Primitive kNothing{.visible = false};
    struct Entry {
        Entity source;
        Primitive primitive = kNothing;
    };

    std::array<Entry, 64> entries_;
};

/// An entity that was taken out of the hierarchy stays active, and is not drawn.
class Attachments {
public:
    bool underRoot(const World& world, Entity entity) {
        Entity above = world.parent(entity);
        if (above == World::root()) return true;
        while (above && above != World::root() && known(above) != above) above = world.parent(above);
        if (above) known(world.parent(entity)) = world.parent(entity);
        return above || entity == World::root();
    }

private:
    Entity& known(Entity entity) { return known_[entity.slot % known_.size()]; }

    std::array<Entity, 256> known_; ///< Parents that are under the root.
};

/// Calls `visit` with each primitive that shows, and the transform that takes the unit cube to it.
void forEachPrimitive(const World& world, Motion& motion, auto&& visit) {
    Templates templates;
    Attachments attachments;
    std::array<Affine, kChunk> places;
    std::array<Primitive, kChunk> own;
    for (const Table& table : world.tables()) {
        const bool hasOwn = table.has(Primitive::kId);
        if (table.has(ComponentId::Inactive) || !(hasOwn || table.has(DrawnAs::kId))) continue;
        const Entity* sources = hasOwn ? nullptr : table.column<Entity>(DrawnAs::kId, 0).data();

        for (std::size_t first = 0; first < table.size(); first += kChunk) {
            const std::size_t count = std::min(kChunk, table.size() - first);
            motion.place(table, first, {places.data(), count});
            if (hasOwn) readPrimitives(world, table, first, {own.data(), count});
            for (std::size_t row = 0; row < count; row++) {
                const Primitive& primitive = hasOwn ? own[row] : templates.of(world, sources[first + row]);
                if (!primitive.visible) continue;
                if (table.has(ComponentId::Node) &&
                    !attachments.underRoot(world, world.entityAt(table.slots()[first + row])))
                    continue;
                const auto& [x, y, z, origin] = places[row];
                visit(primitive, Affine{x * primitive.width, y * primitive.height, z * primitive.depth, origin});
            }
        }
    }
}

} // namespace

struct WorldView::Parts {
    [[nodiscard]] render::Camera frameEverything(const World& world);

    render::Renderer& renderer;
    Shapes shapes{renderer};
    Motion motion;
    Framing framing;
    TextId framedScene{};
    render::Environment environment;
};

render::Camera WorldView::Parts::frameEverything(const World& world) {
    const TextId scene = world.read<SceneSettings>(World::root()).value_or(SceneSettings{}).id;
    if (scene != framedScene) framing = {};
    framedScene = scene;
    forEachPrimitive(world, motion, [&](const Primitive& primitive, Affine box) {
        if (primitive.shape == Shape::Plane) box.y = {};
        framing.include(box);
    });
    return framing.camera(renderer.size());
}

WorldView::WorldView(render::Renderer& renderer) : parts_(std::make_unique<Parts>(renderer)) {}
WorldView::~WorldView() = default;

void WorldView::remember(const World& world) {
    parts_->motion.remember(world);
}

void WorldView::forget(std::span<const Entity> entities) {
    for (const Entity entity : entities) parts_->motion.forget(entity);
}

Status WorldView::draw(const World& world, double alpha) {
    Parts& parts = *parts_;
    if (parts.renderer.size().empty()) return {};
    parts.motion.seek(world, alpha);

    const Entity camera = findCamera(world);
    describeEnvironment(world, parts.motion, camera, parts.environment);
    parts.renderer.bind(camera ? cameraOf(world, parts.motion, camera) : parts.frameEverything(world),
                        parts.environment);

    forEachPrimitive(world, parts.motion, [&](const Primitive& primitive, const Affine& box) {
        const render::Mesh& mesh = parts.shapes.meshFor(primitive);
        if (!mesh) return;
        parts.renderer.setMaterial(materialOf(primitive));
        parts.renderer.draw(mesh, box);
    });
    return parts.shapes.status();
}

Status WorldView::drawFrame(const World& world, double alpha) {
    parts_->renderer.beginFrame();
    Status drawn = draw(world, alpha);
    RONDO_TRY(parts_->renderer.endFrame());
    return drawn;
}

} // namespace rondo::player
