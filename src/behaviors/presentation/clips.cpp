#include "clips.hpp"

#include <algorithm>

namespace rondo::behaviors {
namespace {

/// In 2D a clip's name, and in 3D the model's id for it.
constexpr Cell<TextId> kClip{0};
constexpr Cell<std::uint64_t> kStart{1};
// The rest are 3D's alone.
constexpr Cell<TextId> kPreviousClip{2};
constexpr Cell<std::uint64_t> kPreviousStart{3};
constexpr Cell<double> kRate{4};
constexpr Cell<bool> kLoops{5};
constexpr Cell<std::uint32_t> kTransitionTicks{6};

void describe2d(const World& world, Entity entity, ComponentId component, Visitor& visitor) {
    const Cells cells(world, entity, component);
    visitor.text("animation", world.texts()[cells[kClip]]);
    visitor.unsignedInteger("animationTick", cells[kStart]);
}

void describe3d(const World& world, Entity entity, ComponentId component, Visitor& visitor) {
    const Cells cells(world, entity, component);
    visitor.beginObject("animation");
    visitor.text("clipId", world.texts()[cells[kClip]]);
    visitor.unsignedInteger("startTick", cells[kStart]);
    visitor.number("playbackRate", cells[kRate]);
    visitor.boolean("loop", cells[kLoops]);
    visitor.unsignedInteger("transitionTicks", cells[kTransitionTicks]);
    if (cells[kPreviousClip] != TextId::Empty) {
        visitor.text("previousClipId", world.texts()[cells[kPreviousClip]]);
        visitor.unsignedInteger("previousStartTick", cells[kPreviousStart]);
    }
    visitor.end();
}

ComponentDef clipComponent(bool is2d) {
    using enum FieldType;
    constexpr auto kHidden = ComponentDef::Role::Hidden;
    if (is2d) return {"clip", {{"name", Text}, {"start", U64}}, kHidden, describe2d};
    return {"clip",
            {{"id", Text},
             {"start", U64},
             {"previousId", Text},
             {"previousStart", U64},
             {"rate", F64},
             {"loops", Bool},
             {"transitionTicks", U32}},
            kHidden,
            describe3d};
}

} // namespace

double playbackRateOf(const Json& animator) {
    return numberAt<double>(animator, "playbackRate").value_or(1);
}

std::uint32_t transitionTicksOf(const Json& animator) {
    return numberAt<std::uint32_t>(animator, "transitionTicks").value_or(6);
}

Clips::Clips(World& world, const Casting& casting, bool is2d, Checker& checker)
    : world_(world), casting_(casting), is2d_(is2d), component_(checker.define(world, clipComponent(is2d))) {
    for (const Role& role : casting.roles()) {
        if (const Json* first = role.animator ? role.animator->find("initialClip") : nullptr)
            checker.indexOf(*first, child(*role.animator, "clips"), "clip");
    }
}

void Clips::play(Entity entity, std::string_view clip, std::uint64_t startTick) {
    const Json& animator = *casting_.roleOf(entity).animator;
    const TextId id = world_.texts().intern(is2d_ ? clip : child(child(animator, "clips"), clip).text);
    world_.add(entity, component_);
    const Cells cells(world_, entity, component_);
    if (cells[kClip] == id) return;
    if (!is2d_) {
        cells[kPreviousClip] = cells[kClip];
        cells[kPreviousStart] = cells[kStart];
        cells[kRate] = playbackRateOf(animator);
        cells[kLoops] = booleanAt(animator, "loop", true);
        cells[kTransitionTicks] = transitionTicksOf(animator);
    }
    cells[kClip] = id;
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

std::optional<PoseLayer> Clips::pose(Entity entity) const {
    const Cells cells(world_, entity, component_);
    if (!cells || is2d_) return std::nullopt;
    const auto motion = [&](Cell<TextId> clip, Cell<std::uint64_t> start) {
        return Motion{{{world_.texts()[cells[clip]]}}, cells[start], cells[kRate], cells[kLoops]};
    };
    PoseLayer layer{.current = motion(kClip, kStart), .transitionTicks = cells[kTransitionTicks]};
    if (cells[kPreviousClip] != TextId::Empty) layer.previous = motion(kPreviousClip, kPreviousStart);
    return layer;
}

} // namespace rondo::behaviors
