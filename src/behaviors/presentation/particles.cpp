// The checks of an entity's `particles`. The particles themselves are the renderer's, and no part of the state.
#include "checker.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>

namespace rondo::behaviors {
namespace {

constexpr std::array kShapes = std::to_array<KindKeys>({
    {"point"},
    {"circle", "radius", "arc fromEdge"},
    {"sphere", "radius", "fromSurface"},
    {"cone", "angle", "radius"},
    {"box", "size"},
    {"edge", "length"},
});
constexpr std::array kStyles =
    std::to_array<KindKeys>({{"billboard"}, {"stretched", "", "length speedScale"}, {"mesh", "shape", "align"}});

void checkEmitter(const Json& emitter, std::span<const std::string_view> ids, Checker& checker) {
    checker.keysOfKind(child(emitter, "shape"), kShapes);
    checker.keysOfKind(child(emitter, "render"), kStyles);
    for (const char* key : {"lifetime", "speed", "size", "rotation", "angularVelocity"}) {
        const Json& range = child(emitter, key);
        if (child(range, "min").number > child(range, "max").number)
            checker.badValue(range, format("the 'min' of {} must not be above its 'max'", quote(key)));
    }
    for (const char* key : {"sizeOverLifetime", "speedOverLifetime", "opacityOverLifetime", "colorOverLifetime",
                            "velocityOverLifetime", "worldVelocityOverLifetime"}) {
        const Json& curve = child(emitter, key);
        if (!std::ranges::is_sorted(curve.items, {}, [](const Json& point) { return child(point, "t").number; }))
            checker.badValue(curve, format("the points of {} must be in the order of 't'", quote(key)));
    }
    for (const Json& death : child(emitter, "onDeath").items) {
        const Json& other = child(death, "emitter");
        if (other.text == child(emitter, "id").text)
            checker.badValue(other, "an emitter's 'onDeath' must name another emitter");
        else if (!std::ranges::contains(ids, other.text))
            checker.missing(other, "emitter", ids);
    }
    const Json& sprite = child(emitter, "sprite");
    const double cells = numberAt<double>(sprite, "columns").value_or(1) * numberAt<double>(sprite, "rows").value_or(1);
    if (const Json& frames = child(sprite, "frameCount"); frames.number > cells)
        checker.badValue(frames, format("'frameCount' must be at most 'columns' times 'rows', which is {}", cells));
}

} // namespace

void checkParticles(const Json& particles, Checker& checker) {
    const Json& emitters = child(particles, "emitters");
    std::vector<std::string_view> ids;
    checker.distinctIds(emitters, "emitters", ids);
    for (const Json& emitter : emitters.items) checkEmitter(emitter, ids, checker);
}

} // namespace rondo::behaviors
