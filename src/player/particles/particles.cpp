#include "particles/field.hpp"

#include <rondo/player/particles.hpp>

#include <cmath>

namespace rondo::player {
namespace {

constexpr std::size_t kMostTremors = 32;

} // namespace

Particles::Particles() : field_(std::make_unique<ParticleField>()) {}
Particles::~Particles() = default;

void Particles::advance(const World& world, std::span<const Cue> cues) {
    begun_ = true;
    field_->advance(world, cues);
    feel(world, cues);
}

void Particles::jump(const World& world) {
    begun_ = true;
    field_->jump(world);
    tremors_.clear();
}

std::size_t Particles::count() const {
    return field_->particles().size();
}

void Particles::feel(const World& world, std::span<const Cue> cues) {
    const auto now = static_cast<double>(world.gameTick());
    std::erase_if(tremors_, [now](const Tremor& tremor) { return tremor.startTick + tremor.ticks + 1 < now; });
    for (const Cue& cue : cues) {
        if (cue.kind != Shake::kCue) continue;
        const Shake shake = Shake::of(cue);
        tremors_.push_back({shake.amount, now - 1, shake.seconds * world.ticksPerSecond(), shake.player});
        if (tremors_.size() > kMostTremors) tremors_.erase(std::ranges::min_element(tremors_, {}, &Tremor::amount));
    }
}

Vec3 Particles::shake(const World& world, std::uint32_t player, double alpha) const {
    const double now = world.shownTick(alpha);
    // The strongest counts, so that a hundred small blasts do not throw the view off the screen.
    double amount = 0;
    for (const Tremor& tremor : tremors_) {
        if (tremor.player.value_or(player) == player)
            amount =
                std::max(amount, tremor.amount * std::clamp(1 - (now - tremor.startTick) / tremor.ticks, 0.0, 1.0));
    }
    const double seconds = now * world.dt();
    return Vec3{0.7 * std::sin(seconds * 97) + 0.3 * std::sin(seconds * 41 + 1),
                0.7 * std::cos(seconds * 113) + 0.3 * std::sin(seconds * 53 + 2), 0} *
           amount;
}

} // namespace rondo::player
