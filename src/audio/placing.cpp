#include "placing.hpp"

#include "bounds.hpp"

#include <cmath>

namespace rondo::audio {
namespace {

Vec3 directionOf(double pan) {
    pan = std::isnan(pan) ? 0 : std::clamp(pan, -1.0, 1.0);
    return {pan, 0, -std::sqrt(1 - pan * pan)};
}

float coneGain(const Emitter& emitter, Vec3 toListener) {
    const double cosine = std::clamp(dot(normalized(emitter.forward), normalized(toListener)), -1.0, 1.0);
    const auto angle = static_cast<float>(2 * degrees(std::acos(cosine)));
    if (angle <= emitter.innerAngle) return 1;
    if (angle >= emitter.outerAngle) return emitter.outerGain;
    return std::lerp(1.0F, emitter.outerGain, (angle - emitter.innerAngle) / (emitter.outerAngle - emitter.innerAngle));
}

} // namespace

double Listener::distanceTo(Vec3 point) const {
    return length((point - position) * Vec3{1, 1, halfWidth > 0 ? 0.0 : 1.0});
}

Arrival arrivalOf(const Manner& manner, const Listener& listener) {
    const float volume = within(manner.volume, 0.0F, kMostGain);
    if (!manner.emitter) return {volume, manner.pan == 0 ? std::nullopt : std::optional(directionOf(manner.pan))};

    const Emitter& emitter = *manner.emitter;
    const double distance = listener.distanceTo(emitter.position);
    const Quat turn = listener.rotation;
    const Vec3 offset = emitter.position - listener.position, seen = Quat{-turn.x, -turn.y, -turn.z, turn.w} * offset;
    if (!std::isfinite(distance + length(seen))) return {0};
    const float gain = volume * emitter.falloff.gainAt(distance);
    if (listener.halfWidth > 0) return {gain, directionOf(seen.x / listener.halfWidth), distance};
    // What passes through the listener's head slides across, and does not jump from one ear to the other.
    constexpr double kHeadRadius = 0.5;
    const Vec3 direction = normalized(seen + kForward * std::max(0.0, kHeadRadius - distance));
    return {gain * within(coneGain(emitter, -offset), 0.0F, 1.0F), direction, distance};
}

} // namespace rondo::audio
