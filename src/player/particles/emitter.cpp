#include "particles/emitter.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/world/effects.hpp>

#include <cmath>
#include <numbers>

namespace rondo::player {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

/// A script's JSON has passed no schema, so each number is kept in range here.
double within(const Json& json, std::string_view key, double fallback, double least, double most) {
    return std::clamp(numberAt<double>(json, key).value_or(fallback), least, most);
}

int countAt(const Json& json, std::string_view key, int fallback, int most) {
    return static_cast<int>(within(json, key, fallback, 1, most));
}

template <class Enum>
Enum choiceOf(const Json& json, std::initializer_list<std::string_view> names) {
    return static_cast<Enum>(static_cast<std::size_t>(std::ranges::find(names, json.text) - names.begin()) %
                             names.size());
}

Span spanOf(const Json& json, double fallback, double least, double most) {
    const double plain = json.kind == Json::Kind::Number ? json.number : fallback;
    return {static_cast<float>(within(json, "min", plain, least, most)),
            static_cast<float>(within(json, "max", plain, least, most))};
}

Vec3 channelsOf(const Json& json) {
    const Color color = colorOf(json);
    return {color.r, color.g, color.b};
}

template <class Read>
auto curveOf(const Json& json, std::string_view key, Read read) {
    LifeCurve<decltype(read(json))> curve;
    for (const Json& point : json.items)
        curve.points.emplace_back(within(point, "t", 0, 0, 1), read(child(point, key)));
    return curve;
}

LifeCurve<float> amountsOf(const Json& json) {
    return curveOf(json, "value", [](const Json& value) { return static_cast<float>(value.number); });
}

Emitter::Drift driftOf(const Json& json) {
    const auto vector = [](const Json& value) { return vectorOf(value); };
    return {curveOf(json, "value", vector), curveOf(json, "spread", vector)};
}

EmitterShape shapeOf(const Json& json) {
    using enum EmitterShape::Kind;
    const auto kind =
        choiceOf<EmitterShape::Kind>(child(json, "kind"), {"point", "circle", "sphere", "cone", "box", "edge"});
    return {.kind = kind,
            .radius = child(json, "radius").number,
            .angle = radians(kind == Circle ? within(json, "arc", 360, 0, 360) : child(json, "angle").number),
            .hollow = child(json, "fromEdge").boolean || child(json, "fromSurface").boolean,
            .size = kind == Edge ? kRight * child(json, "length").number : vectorOf(child(json, "size"))};
}

Vec3 aroundZ(double angle) {
    return {std::cos(angle), std::sin(angle), 0};
}

/// Evenly, within an angle of +Y whose cosine is `least`.
Vec3 aroundY(Dice& dice, double least) {
    const double y = 1 - dice.share() * (1 - least);
    const Vec3 side = aroundZ(kTurn * dice.share()) * std::sqrt(std::max(1 - y * y, 0.0));
    return {side.x, y, side.y};
}

} // namespace

std::uint32_t Dice::bits() {
    state_ += 0x9e37'79b9'7f4a'7c15;
    const std::uint64_t mixed = (state_ ^ state_ >> 32) * 0xd6e8'feb8'6659'fd93;
    return (mixed ^ mixed >> 32) * 0xd6e8'feb8'6659'fd93 >> 32;
}

EmitterShape::Start EmitterShape::pick(Dice& dice, bool isFlat) const {
    if (kind == Kind::Box || kind == Kind::Edge)
        return {size * Vec3{dice.signedShare(), dice.signedShare(), isFlat ? 0 : dice.signedShare()} / 2};
    if (kind == Kind::Cone) {
        if (isFlat) return {kRight * (radius * dice.signedShare()), aroundZ(kTurn / 4 + angle * dice.signedShare())};
        const Vec3 side = aroundZ(kTurn * dice.share());
        return {Vec3{side.x, 0, side.y} * (radius * std::sqrt(dice.share())), aroundY(dice, std::cos(angle))};
    }
    const bool isDisc = isFlat || kind == Kind::Circle;
    const Vec3 way = isDisc ? aroundZ((kind == Kind::Circle ? angle : kTurn) * dice.share()) : aroundY(dice, -1);
    const double out = hollow ? 1 : isDisc ? std::sqrt(dice.share()) : std::cbrt(dice.share());
    return {way * (radius * out), way};
}

Emitter::Emitter(const Json& json, const Json& siblings)
    : playsOnStart(booleanAt(json, "playOnStart", true)), loops(booleanAt(json, "loop", true)),
      isLocal(child(json, "space").text == "local"), duration(within(json, "duration", 1, 0.01, 600)),
      rate(within(json, "rate", 10, 0, 1e6)), mostParticles(countAt(json, "maxParticles", 256, 65'536)),
      shape(shapeOf(child(json, "shape"))), lifetime(spanOf(child(json, "lifetime"), 1, 0.01, 60)),
      speed(spanOf(child(json, "speed"), 1, -1000, 1000)), size(spanOf(child(json, "size"), 0.1, 0, 1000)),
      rotation(spanOf(child(json, "rotation"), 0, -1e6, 1e6)),
      spin(spanOf(child(json, "angularVelocity"), 0, -1e6, 1e6)), sizeCurve(amountsOf(child(json, "sizeOverLifetime"))),
      speedCurve(amountsOf(child(json, "speedOverLifetime"))),
      opacityCurve(amountsOf(child(json, "opacityOverLifetime"))),
      colorCurve(curveOf(child(json, "colorOverLifetime"), "color", channelsOf)),
      drift(driftOf(child(json, "velocityOverLifetime"))),
      worldDrift(driftOf(child(json, "worldVelocityOverLifetime"))), gravity(vectorOf(child(json, "gravity"))),
      drag(within(json, "drag", 0, 0, 100)), look(readLook(json, {})), hasLayer(json.find("layer") != nullptr) {
    for (const Json& burst : child(json, "bursts").items)
        bursts.push_back({child(burst, "time").number, within(burst, "count", 1, 1, 65'536),
                          within(burst, "cycles", 1, 1, 100), within(burst, "interval", 0.1, 0.01, 60)});
    const Json& color = child(json, "color");
    leastColor = channelsOf(color.find("min") ? child(color, "min") : color);
    mostColor = channelsOf(color.find("max") ? child(color, "max") : color);
    for (const Json& death : child(json, "onDeath").items) {
        const auto idOf = [](const Json& sibling) -> auto& { return child(sibling, "id").text; };
        const std::size_t heir =
            std::ranges::find(siblings.items, child(death, "emitter").text, idOf) - siblings.items.begin();
        if (heir < std::min(siblings.items.size(), Emitters::kCapacity))
            heirs.emplace_back(heir, countAt(death, "count", 1, 64));
    }

    const Json &sprite = child(json, "sprite"), &drawing = child(json, "render");
    image = child(sprite, "assetId").text;
    look.smooth = image.empty() || child(sprite, "sampling").text == "linear";
    columns = countAt(sprite, "columns", 1, 64);
    rows = countAt(sprite, "rows", 1, 64);
    frameCount = countAt(sprite, "frameCount", columns * rows, columns * rows);
    cycles = countAt(sprite, "cycles", 1, 64);
    style = choiceOf<Style>(child(drawing, "kind"), {"billboard", "stretched", "mesh"});
    solid = choiceOf<Solid>(child(drawing, "shape"), {"box", "sphere", "tetrahedron", "octahedron"});
    alignsToMotion = child(drawing, "align").text == "velocity";
    stretch = static_cast<float>(within(drawing, "length", 1, 0, 100));
    stretchPerSpeed = static_cast<float>(within(drawing, "speedScale", 0.1, 0, 10));
}

double Emitter::emittedBy(double seconds, bool mayLoop) const {
    constexpr double kSlack = 1e-7; // so that what is due at the start of a tick comes in that tick
    const auto inBursts = [this](double until) {
        double count = 0;
        for (const TimedBurst& burst : bursts)
            count += burst.count * std::clamp(std::ceil((until - burst.time) / burst.interval), 0.0, burst.cycles);
        return count;
    };
    seconds = std::max((loops && mayLoop ? seconds : std::min(seconds, duration)) - kSlack, 0.0);
    const double rounds = std::floor(seconds / duration);
    return std::ceil(seconds * rate) + rounds * inBursts(duration - kSlack) + inBursts(seconds - rounds * duration);
}

Effect::Effect(const Json& json) {
    const Json& all = child(json, "emitters");
    for (const Json& emitter : all.items)
        if (emitters.size() < Emitters::kCapacity) emitters.emplace_back(emitter, all);
}

EffectCatalog::EffectCatalog(const Json& json) {
    for (const JsonMember& effect : json.members)
        effects[hashText(effect.key)] = std::make_shared<Effect>(effect.value);
}

} // namespace rondo::player
