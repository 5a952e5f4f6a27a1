// Makes tones, and measures what a mixer made of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

namespace rondo::test {

inline constexpr int kSoundRate = 48'000;

/// One channel, at half of full volume.
inline std::vector<float> tone(double hertz, double seconds) {
    std::vector<float> samples(std::lround(seconds * kSoundRate));
    for (std::size_t i = 0; i < samples.size(); i++)
        samples[i] =
            static_cast<float>(std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / kSoundRate) / 2);
    return samples;
}

/// Left and right samples, in turn.
struct Heard {
    std::vector<float> samples;

    explicit Heard(double seconds) : samples(2 * std::lround(seconds * kSoundRate)) {}

    [[nodiscard]] double left() const { return rootMeanSquare(0); }
    [[nodiscard]] double right() const { return rootMeanSquare(1); }
    [[nodiscard]] double level() const { return std::hypot(left(), right()); }
    [[nodiscard]] double peak() const {
        return std::abs(std::ranges::max(samples, {}, [](float it) { return std::abs(it); }));
    }

    /// The amplitude of one pitch, on the left.
    [[nodiscard]] double at(double hertz) const {
        double sine = 0, cosine = 0;
        for (std::size_t i = 0; i < samples.size(); i += 2) {
            const double angle = std::numbers::pi * hertz * static_cast<double>(i) / kSoundRate;
            sine += samples[i] * std::sin(angle);
            cosine += samples[i] * std::cos(angle);
        }
        return 4 * std::hypot(sine, cosine) / static_cast<double>(samples.size());
    }

    /// How far the left channel ever strays from a steady tone of this pitch. A click or a gap shows here.
    [[nodiscard]] double roughness(double hertz) const {
        const double turn = 2 * std::cos(2 * std::numbers::pi * hertz / kSoundRate);
        double worst = 0;
        for (std::size_t i = 4; i < samples.size(); i += 2)
            worst = std::max(worst, std::abs(samples[i] - turn * samples[i - 2] + samples[i - 4]));
        return worst;
    }

private:
    [[nodiscard]] double rootMeanSquare(std::size_t channel) const {
        double sum = 0;
        for (std::size_t i = channel; i < samples.size(); i += 2) sum += samples[i] * samples[i];
        return std::sqrt(2 * sum / static_cast<double>(samples.size()));
    }
};

} // namespace rondo::test
