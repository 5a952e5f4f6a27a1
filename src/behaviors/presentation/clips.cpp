#include "clips.hpp"

#include <rondo/world/animation.hpp>

#include <algorithm>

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
    if (!is2d_) {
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
    world_.add(entity, component_);
    const Cells cells(world_, entity, component_);
    if (cells[kClip] == name) return;
    cells[kClip] = name;
    cells[kStart] = startTick;
}

const Json* Clips::frame(Entity entity) const {
    const Json* clip = casting_.roleOf(entity).animator;
    if (!clip || !is2d_) return nullptr;
    const std::uint64_t tick = world_.tick();
    std::uint64_t age = casting_.age(entity, tick);
    if (const Cells cells(world_, entity, component_); cells) {
        clip = &child(child(*clip, "clips"), world_.texts()[cells[kClip]]);
        age = tick - std::min(tick, cells[kStart]);
    }
    const std::vector<Json>& frames = child(*clip, "frames").items;
    const std::uint64_t shown = age / numberAt<std::uint64_t>(*clip, "ticksPerFrame").value_or(1);
    return &frames[booleanAt(*clip, "loop", true) ? shown % frames.size()
                                                  : std::min<std::uint64_t>(shown, frames.size() - 1)];
}

} // namespace rondo::behaviors
