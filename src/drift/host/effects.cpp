// What each effect is called, and what it allows.
#include "host/table.hpp"

#include <utility>

namespace rondo::drift {
namespace {

constexpr std::uint8_t kPure = 1, kDeterministic = 2, kSlow = 4, kChangesWorld = 8;

struct EffectInfo {
    std::string_view name;
    std::uint8_t traits = 0;
};

/// In the order of `Effect`.
constexpr EffectInfo kEffects[] = {
    {"pure", kPure | kDeterministic},
    {"pure", kPure | kDeterministic},
    {"pure", kPure | kDeterministic | kChangesWorld},
    {"ecs.read", kDeterministic},
    {"ecs.write", kDeterministic | kChangesWorld},
    {"clock.read", kDeterministic},
    {"clock.read"},
    {"input.read", kDeterministic},
    {"scene.read", kDeterministic},
    {"scene.write", kChangesWorld},
    {"physics.read", kDeterministic | kChangesWorld}, // Bodies catch up with the world when they are asked.
    {"physics.write", kDeterministic | kChangesWorld},
    {"audio.write", kSlow},
    {"hud.write", kSlow},
    {"debug.draw"},
    {"effects.write"},
    {"persistence.read", kDeterministic | kSlow},
    {"persistence.write", kSlow},
    {"host", kSlow},
};
static_assert(std::size(kEffects) == std::to_underlying(Effect::Host) + 1);

bool has(Effect effect, std::uint8_t trait) {
    return (kEffects[std::to_underlying(effect)].traits & trait) != 0;
}

} // namespace

std::string_view nameOf(Effect effect) {
    return kEffects[std::to_underlying(effect)].name;
}

bool isPure(Effect effect) {
    return has(effect, kPure);
}

bool isDeterministic(Effect effect) {
    return has(effect, kDeterministic);
}

bool isSlow(Effect effect) {
    return has(effect, kSlow);
}

bool changesWorld(Effect effect) {
    return has(effect, kChangesWorld);
}

} // namespace rondo::drift
