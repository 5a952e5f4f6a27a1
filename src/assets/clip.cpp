#include <rondo/assets/clip.hpp>
#include <rondo/core/libm.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::assets {
namespace {

/// How much of each rotation to take, to turn at an even speed along the shorter arc.
std::pair<double, double> arcShares(const float* from, const float* to, double along) {
    double cosine = 0;
    for (int axis = 0; axis < 4; axis++) cosine += double{from[axis]} * to[axis];
    const double sign = cosine < 0 ? -1 : 1;
    if (cosine * sign > 0.9995) return {1 - along, sign * along};
    const double angle = libm::acos(cosine * sign), sine = std::sqrt(1 - cosine * cosine);
    return {libm::sin((1 - along) * angle) / sine, sign * libm::sin(along * angle) / sine};
}

} // namespace

void Track::sample(double seconds, std::span<float> value) const {
    const std::size_t width = value.size(), next = std::ranges::upper_bound(times, seconds) - times.begin();
    const bool cubic = interpolation == Interpolation::Cubic;
    const auto key = [&](std::size_t index) { return &values[(cubic ? 3 * index + 1 : index) * width]; };
    if (next == 0 || next == times.size() || interpolation == Interpolation::Step) {
        std::copy_n(key(next == 0 ? 0 : next - 1), width, value.begin());
        return;
    }

    const float *from = key(next - 1), *to = key(next);
    const double gap = double{times[next]} - times[next - 1], t = (seconds - times[next - 1]) / gap;
    if (cubic) {
        const float *leaving = from + width, *arriving = to - width;
        const double eased = t * t * (3 - 2 * t), out = gap * t * (1 - t) * (1 - t), in = gap * t * t * (t - 1);
        for (std::size_t i = 0; i < width; i++)
            value[i] = static_cast<float>(from[i] * (1 - eased) + to[i] * eased + leaving[i] * out + arriving[i] * in);
        return;
    }
    const auto [first, second] = property == Property::Rotation ? arcShares(from, to, t) : std::pair(1 - t, t);
    for (std::size_t i = 0; i < width; i++) value[i] = static_cast<float>(from[i] * first + to[i] * second);
}

} // namespace rondo::assets
