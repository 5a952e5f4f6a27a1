#include <rondo/world/animation.hpp>
#include <rondo/world/model.hpp>

#include <algorithm>

namespace rondo {

double Playback::secondsAt(double tick, double dt) const {
    return startSeconds + std::max(0.0, tick - static_cast<double>(startTick)) * dt * rate;
}

void Playback::changeRate(double newRate, std::uint64_t tick, double dt) {
    startSeconds = secondsAt(static_cast<double>(tick), dt);
    startTick = std::max(startTick, tick);
    rate = newRate;
}

void Animation::play(const Playback& next, std::uint32_t ticksToFade) {
    previous = current;
    current = next;
    fadeStart = next.startTick;
    fadeTicks = ticksToFade;
}

double Animation::fadeAt(double tick) const {
    if (previous.clip == TextId::Empty) return 1;
    const double elapsed = tick - static_cast<double>(fadeStart);
    if (fadeTicks == 0) return elapsed < 0 ? 0 : 1;
    return std::clamp(elapsed / fadeTicks, 0.0, 1.0);
}

bool MorphWeights::set(TextId target, float weight) {
    const auto* slot = std::ranges::find(targets, target);
    if (slot == targets.end()) slot = std::ranges::find(targets, TextId::Empty);
    if (slot == targets.end()) return false;
    const std::size_t index = slot - targets.begin();
    targets[index] = target;
    weights[index] = weight;
    return true;
}

} // namespace rondo
