#include "clips.hpp"

#include <rondo/world/animation.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo::behaviors {
namespace {

constexpr Cell<TextId> kClip{0};
constexpr Cell<std::uint64_t> kStart{1};

void describe2d(const World& world, Entity entity, ComponentId component, Visitor& visitor) {
    const Cells cells(world, entity, component);
    visitor.text("animation", world.texts()[cells[kClip]]);
    visitor.unsignedInteger("animationTick", cells[kStart]);
}

ComponentDef frameClipComponent() {
    return {"clip", {{"name", FieldType::Text}, {"start", FieldType::U64}}, ComponentDef::Role::Hidden, describe2d};
}

} // namespace

double playbackRateOf(const Json& animator) {
    return numberAt<double>(animator, "playbackRate").value_or(1);
}

std::uint32_t transitionTicksOf(const Json& animator) {
    return numberAt<std::uint32_t>(animator, "transitionTicks").value_or(6);
}

Clips::Clips(World& world, const Casting& casting, bool is2d, Checker& checker)
    : world_(world), casting_(casting), is2d_(is2d),
      component_(is2d ? checker.define(world, frameClipComponent()) : Animation::kId) {
    for (const Role& role : casting.roles()) {
        if (const Json* first = role.animator ? role.animator->find("initialClip") : nullptr)
            checker.indexOf(*first, child(*role.animator, "clips"), "clip");
    }
}

void Clips::play(Entity entity, std::string_view clip, std::uint64_t startTick) {
    const Json& animator = *casting_.roleOf(entity).animator;
    if (!is2d_ && !world_.has(entity, Sprite::kId)) {
        Animation animation = world_.read<Animation>(entity).value_or(Animation{});
        const TextId id = world_.texts().intern(child(child(animator, "clips"), clip).text);
        if (animation.current.clip == id) return;
        animation.play({.clip = id,
                        .loop = booleanAt(animator, "loop", true),
                        .startTick = startTick,
                        .rate = playbackRateOf(animator)},
                       transitionTicksOf(animator));
        return world_.write(entity, animation);
    }
    const TextId name = world_.texts().intern(clip);
    if (std::optional<Sprite> sprite = world_.read<Sprite>(entity); sprite && sprite->clip != name) {
        sprite->clip = name;
        sprite->clipTicks = 0;
        world_.write(entity, *sprite);
    }
    if (!is2d_) return;
    world_.add(entity, component_);
    const Cells cells(world_, entity, component_);
    if (cells[kClip] == name) return;
    cells[kClip] = name;
    cells[kStart] = startTick;
}

} // namespace rondo::behaviors
