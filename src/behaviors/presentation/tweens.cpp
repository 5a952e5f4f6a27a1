#include "tweens.hpp"

#include "rgb.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace rondo::behaviors {
namespace {

/// In the order of `LookPart`'s bits.
constexpr std::array<std::string_view, 5> kPropertyNames{"rotation", "scaleX", "scaleY", "opacity", "tint"};
constexpr std::array<std::string_view, 4> kEasingNames{"linear", "easeIn", "easeOut", "easeInOut"};

/// 0 if the key is absent.
std::size_t choiceAt(const Json& object, std::string_view key, std::span<const std::string_view> names) {
    return (std::ranges::find(names, child(object, key).text) - names.begin()) % names.size();
}

Rgb mix(Rgb from, Rgb to, double share) {
    Rgb mixed = 0;
    for (const int shift : {0, 8, 16}) {
        const double channel = ((from >> shift) & 0xff) * (1 - share) + ((to >> shift) & 0xff) * share;
        mixed |= static_cast<Rgb>(std::round(channel)) << shift;
    }
    return mixed;
}

} // namespace

Tweens::Tweens(const Json& description, Checker& checker) {
    const Json& animation = child(description, "visualAnimation");
    for (const Json& track : child(animation, "tracks").items) readTrack(track, checker);
    spin_ = child(animation, "rotationRate").number;
    if (spin_ != 0) parts_ |= Rotation;

    for (const Json& behavior : child(description, "behaviors").items) {
        if (child(behavior, "kind").text != "lifetime") continue;
        lifetime_ = numberAt<double>(behavior, "ticks").value_or(60);
        fades_ = booleanAt(behavior, "fade", true);
        endScale_ = numberAt<double>(behavior, "endScale").value_or(1);
        parts_ |= (fades_ ? Opacity : 0) | (endScale_ != 1 ? ScaleX | ScaleY : 0);
        break;
    }
}

void Tweens::readTrack(const Json& json, Checker& checker) {
    const auto part = static_cast<LookPart>(1 << choiceAt(json, "property", kPropertyNames));
    const auto end = [&](std::string_view key) -> double {
        const Json& value = child(json, key);
        if (const std::optional<Rgb> color = parseRgb(value); color && part == Tint) return *color;
        if (part == Tint || value.kind != Json::Kind::Number) {
            checker.badValue(value, format("{} must be {} in a track of {}", quote(key),
                                           part == Tint ? "a colour such as \"#ff8800\"" : "a number",
                                           quote(child(json, "property").text)));
        }
        return part == Tint ? 0 : value.number;
    };
    tracks_.push_back({.part = part,
                       .easing = static_cast<Easing>(choiceAt(json, "easing", kEasingNames)),
                       .repeats = child(json, "repeat").boolean,
                       .returns = child(json, "pingPong").boolean,
                       .from = end("from"),
                       .to = end("to"),
                       .delay = child(json, "delayTicks").number,
                       .duration = child(json, "durationTicks").number});
    parts_ |= part;
}

double Tweens::Track::progress(double elapsed) const {
    const double cycle = returns ? 2 * duration : duration;
    const double legs = (repeats ? std::fmod(elapsed, cycle) : std::min(elapsed, cycle)) / duration;
    const double t = legs > 1 ? 2 - legs : legs;
    switch (easing) {
    case Easing::In: return t * t;
    case Easing::Out: return 1 - (1 - t) * (1 - t);
    case Easing::InOut: return t * t * (3 - 2 * t);
    case Easing::Linear: break;
    }
    return t;
}

void Tweens::applyTracks(Look& look, double age) const {
    look.rotation += spin_ * age;
    for (const Track& track : tracks_) {
        if (age < track.delay) continue;
        const double share = track.progress(age - track.delay);
        const double value = track.from + (track.to - track.from) * share;
        switch (track.part) {
        case Rotation: look.rotation = value; break;
        case ScaleX: look.scaleX = value; break;
        case ScaleY: look.scaleY = value; break;
        case Opacity: look.opacity = std::clamp(value, 0.0, 1.0); break;
        default: look.tint = mix(static_cast<Rgb>(track.from), static_cast<Rgb>(track.to), share);
        }
    }
}

void Tweens::applyLifetime(Look& look, double age) const {
    if (lifetime_ <= 0) return;
    const double spent = std::min(age / lifetime_, 1.0);
    const double growth = 1 + (endScale_ - 1) * spent;
    if (fades_) look.opacity *= 1 - spent;
    look.scaleX *= growth;
    look.scaleY *= growth;
}

} // namespace rondo::behaviors
