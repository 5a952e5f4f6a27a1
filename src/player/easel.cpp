#include "easel.hpp"

#include <rondo/core/json_access.hpp>

#include <cmath>

namespace rondo::player {

Vec3 Easel::reach() const {
    const auto [width, height] = renderer.size();
    const Vec3 up = camera.rotation * kUp * (camera.height / 2);
    const Vec3 right = camera.rotation * kRight * (camera.height / 2 * width / height);
    return {std::abs(right.x) + std::abs(up.x), std::abs(right.y) + std::abs(up.y), 0};
}

FrameName FrameName::read(const Json& json) {
    return {static_cast<std::uint32_t>(std::clamp(json.number, 0.0, 1e9)), PixelRect::read(json)};
}

FrameRun FrameRun::read(const Json& json, double ticksPerFrame) {
    FrameRun run{.ticksPerFrame = std::max(numberAt<double>(json, "ticksPerFrame").value_or(ticksPerFrame), 1e-3),
                 .loops = booleanAt(json, "loop", true)};
    for (const Json& frame : child(json, "frames").items) run.frames.push_back(FrameName::read(frame));
    return run;
}

const FrameName& FrameRun::at(double ticks) const {
    const auto count = static_cast<double>(frames.size());
    const double passed = std::floor(ticks / ticksPerFrame + 1e-9);
    const double place = loops ? passed - count * std::floor(passed / count) : passed;
    return frames[place > 0 ? static_cast<std::size_t>(std::min(place, count - 1)) : 0];
}

Color colorOf(const Json& json, Color fallback) {
    if (json.items.size() < 3) return Color::parse(json.text).value_or(fallback);
    const auto channel = [&](std::size_t at) {
        return at < json.items.size() ? static_cast<float>(json.items[at].number) : 1;
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

Vec3 vectorOf(const Json& json, Vec3 fallback) {
    if (json.kind == Json::Kind::Number) return {json.number, json.number, json.number};
    const auto part = [&](std::size_t at, std::string_view key, double none) {
        return at < json.items.size() ? json.items[at].number : numberAt<double>(json, key).value_or(none);
    };
    return {part(0, "x", fallback.x), part(1, "y", fallback.y), part(2, "z", fallback.z)};
}

render::Sprite readLook(const Json& json, render::Sprite look) {
    look.tint = look.tint * colorOf(child(json, "tint"));
    look.tint.a *= numberAt<float>(json, "opacity").value_or(1);
    look.layer = toLayer(numberAt<double>(json, "layer").value_or(look.layer));
    look.glow = numberAt<float>(json, "glow").value_or(look.glow);
    look.unlit = booleanAt(json, "unlit", look.unlit);
    if (const Json* sampling = json.find("sampling")) look.smooth = sampling->text == "linear";
    if (const Json* blend = json.find("blend")) look.additive = blend->text == "additive";
    return look;
}

} // namespace rondo::player
