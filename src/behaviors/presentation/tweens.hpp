// How the game file makes an entity's look change with its age.
#pragma once

#include "checker.hpp"

#include <rondo/behaviors/presentation.hpp>

namespace rondo::behaviors {

/// The parts of a `Look`, as bits.
enum LookPart : std::uint8_t { Rotation = 1, ScaleX = 2, ScaleY = 4, Opacity = 8, Tint = 16, FlipX = 32 };

/// An entity's `visualAnimation` and `lifetime`.
class Tweens {
public:
    Tweens() = default;
    Tweens(const Json& description, Checker& checker);

    /// The `LookPart`s that these change.
    [[nodiscard]] std::uint8_t parts() const { return parts_; }
    void applyTracks(Look& look, double age) const;
    void applyLifetime(Look& look, double age) const;

private:
    enum class Easing : std::uint8_t { Linear, In, Out, InOut };
    struct Track {
        LookPart part = Rotation;
        Easing easing = Easing::Linear;
        bool repeats = false, returns = false;
        double from = 0, to = 0; ///< A tint's are each an `Rgb`.
        double delay = 0, duration = 1;

        /// From 0 at `from` to 1 at `to`, so many ticks after its delay.
        [[nodiscard]] double progress(double elapsed) const;
    };

    void readTrack(const Json& json, Checker& checker);

    std::vector<Track> tracks_;
    double spin_ = 0;     ///< In radians a tick.
    double lifetime_ = 0; ///< In ticks, or 0 for none.
    double endScale_ = 1;
    bool fades_ = false;
    std::uint8_t parts_ = 0;
};

} // namespace rondo::behaviors
