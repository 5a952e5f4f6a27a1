#include "clips.hpp"
#include "graphs.hpp"
#include "looks.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/appearance.hpp>

#include <algorithm>

namespace rondo::behaviors {

struct Presentation::Parts {
    Parts(World& shared, const Json& game, bool is2d, Checker checker)
        : world(shared), document(game), casting(world, document, is2d, checker), looks(world, casting, is2d, checker),
          clips(world, casting, is2d, checker), graphs(world, document, casting, checker) {}

    World& world;
    const Json& document;
    Casting casting;
    Looks looks;
    Clips clips;
    Graphs graphs;
    std::vector<Entity> jumped;
};

Presentation::Presentation(World& world, const Json& document, const SourceFile& file, bool is2d,
                           Diagnostics& diagnostics)
    : parts_(std::make_unique<Parts>(world, document, is2d, Checker(file, diagnostics))) {}
Presentation::~Presentation() = default;

void Presentation::attach(Entity entity, const Json& description, std::uint64_t spawnTick) {
    const Role* role = parts_->casting.cast(entity, description, spawnTick);
    if (!role) return;
    if (role->tweens.parts() != 0) parts_->looks.startTweens(entity);
    if (role->graph)
        parts_->graphs.start(entity, spawnTick);
    else if (const Json* first = role->animator ? role->animator->find("initialClip") : nullptr)
        parts_->clips.play(entity, first->text, spawnTick);
}

void Presentation::advance() {
    if (parts_->casting.roles().empty()) return;
    const std::uint64_t next = parts_->world.nextGameTick();
    parts_->graphs.advance(next);
    parts_->looks.advance(next);
}

void Presentation::beginTick() {
    parts_->jumped.clear();
}

void Presentation::noteJump(Entity entity) {
    parts_->jumped.push_back(entity);
}

void Presentation::setVisual(Entity entity, const VisualOverride& changes) {
    parts_->looks.merge(entity, changes);
}

Status Presentation::checkClip(Entity entity, std::string_view clip) const {
    const Role& role = parts_->casting.roleOf(entity);
    if (!role.animator) return fail("behavior.wrong-entity", "the entity must have an animator");
    if (role.graph) return parts_->graphs.findState(entity, clip).transform([](std::uint8_t) {});
    const Json& clips = child(*role.animator, "clips");
    if (clips.find(clip)) return {};
    return fail("behavior.missing-reference",
                format("'clip' must be one of the animator's 'clips', not {}", quote(clip)), {},
                suggestWord(clip, keysOf(clips)));
}

void Presentation::playClip(Entity entity, std::string_view clip) {
    const std::uint64_t next = parts_->world.nextGameTick();
    if (parts_->casting.roleOf(entity).graph) {
        parts_->graphs.moveTo(entity, *parts_->graphs.findState(entity, clip), next);
        parts_->world.remove(entity, ComponentId::Animation); // A script's clip would hide the graph.
    } else {
        parts_->clips.play(entity, clip, next);
    }
}

Status Presentation::checkParameter(Entity entity, std::string_view name, bool isNumber) const {
    return parts_->graphs.checkParameter(entity, name, isNumber);
}

void Presentation::setParameter(Entity entity, std::string_view name, double value) {
    parts_->graphs.setParameter(entity, name, value);
}

std::optional<std::size_t> Presentation::findEmitter(Entity entity, std::string_view name) const {
    const Json* all = parts_->casting.roleOf(entity).particles;
    if (!all) return std::nullopt;
    for (std::size_t place = 0; const Json& emitter : child(*all, "emitters").items) {
        if (name.empty() || child(emitter, "id").text == name) return place;
        place++;
    }
    return std::nullopt;
}

std::span<const Entity> Presentation::jumped() const {
    return parts_->jumped;
}

Look Presentation::look(Entity entity) const {
    return parts_->looks.look(entity, parts_->world.gameTick());
}

double Presentation::rotation(Entity entity) const {
    return parts_->looks.rotation(entity);
}

std::span<const PoseLayer> Presentation::pose(Entity entity, std::vector<PoseLayer>& room) const {
    return parts_->casting.roleOf(entity).graph ? parts_->graphs.pose(entity, room) : std::span<const PoseLayer>();
}

} // namespace rondo::behaviors
