// Ray and shape queries, which are answered after physics, for the next tick.
#include "command.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <cmath>

namespace rondo::behaviors::read {
namespace {

constexpr std::size_t kMostQueries = 64, kLongestQueryId = 64;
constexpr Range kSizeRange = positiveUpTo(1000);

/// A `physics::Shape` owns memory, so it cannot wait in an effect.
struct QueryShape {
    enum class Kind : std::uint8_t { Box, Sphere, Capsule };
    static constexpr std::array<std::string_view, 3> kNames{"box", "sphere", "capsule"};

    Kind kind = Kind::Box;
    Vec3 half; ///< For a round one, x is the radius.

    [[nodiscard]] physics::Shape toShape() const {
        const auto size = [](double given) { return std::max(given, physics::kMinShapeSize); };
        if (kind == Kind::Sphere) return physics::Sphere{size(half.x)};
        if (kind == Kind::Capsule) return physics::Capsule{size(half.x), half.y};
        return physics::Box{{size(half.x), size(half.y), size(half.z)}};
    }
};

QueryShape readShape(Command& in) {
    constexpr std::string_view kExpected = "a box, sphere or capsule, such as {kind: \"sphere\", radius: 1}";
    const Json* json = in.value("shape", kExpected);
    if (!json || !in.isObject("shape", *json, kExpected)) return {};
    Fields fields(*json, in.fault(), "shape");
    QueryShape shape{static_cast<QueryShape::Kind>(fields.choice("kind", QueryShape::kNames))};
    if (in.fault()) return {};
    if (shape.kind == QueryShape::Kind::Box)
        shape.half = fields.vector("halfExtents", kSizeRange);
    else
        shape.half.x = fields.number("radius", kSizeRange);
    if (shape.kind == QueryShape::Kind::Capsule) shape.half.y = fields.number("halfHeight", kSizeRange);
    fields.done();
    return shape;
}

std::uint16_t readMask(Command& in) {
    return static_cast<std::uint16_t>(in.optionalNumber("mask", wholeFrom(0, 0xffff)).value_or(0xffff));
}

void appendVector(std::string& out, std::string_view key, Vec3 value) {
    appendJsonString(out += ',', key);
    appendJsonNumber(out += R"(:{"x":)", value.x);
    appendJsonNumber(out += R"(,"y":)", value.y);
    appendJsonNumber(out += R"(,"z":)", value.z);
    out += '}';
}

/// Ends the reading of a query. `answer(stage, self)` appends the members that follow its id.
void askLater(Command& in, std::string_view queryId, const auto& answer) {
    if (!in.done()) return;
    std::vector<std::string_view>& ids = in.stage.queryIds;
    if (std::ranges::contains(ids, queryId)) {
        return in.refuse({.code = "behavior.bad-command",
                          .message = format("'queryId' must be unique in its tick, but {} is taken", quote(queryId)),
                          .hint = "every script sees every answer, so put the entity's id in it"});
    }
    if (ids.size() == kMostQueries) return in.refuseAsLimit(format("a tick can have at most {} queries", kMostQueries));
    in.afterPhysics([answer, id = ids.emplace_back(in.keep(queryId))](Stage& stage, Entity self) -> Status {
        appendJsonString(stage.answers += R"({"queryId":)", id);
        RONDO_TRY(answer(stage, self));
        stage.answers += '}';
        return {};
    });
}

} // namespace

void rayQuery(Command& in) {
    const std::string_view id = in.name("queryId", kLongestQueryId);
    physics::Ray ray{in.place("origin"), in.vector("direction"), in.number("maxDistance", positiveUpTo(10'000))};
    const std::uint16_t mask = readMask(in);
    const double longest = std::max({std::abs(ray.direction.x), std::abs(ray.direction.y), std::abs(ray.direction.z)});
    if (longest == 0) in.refuse({"behavior.bad-command", "'direction' must not be zero"});
    ray.direction = ray.direction / longest;

    askLater(in, id, [=](Stage& stage, Entity self) -> Status {
        auto found = stage.context.bodies->raycast(ray, {{.mask = mask}, self});
        RONDO_TRY(found);
        if (const auto& hit = *found) {
            appendJsonString(stage.answers += R"(,"entityId":)", stage.context.roster.label(hit->entity));
            appendVector(stage.answers, "position", hit->point);
            appendVector(stage.answers, "normal", hit->normal);
            appendJsonNumber(stage.answers += R"(,"distance":)", hit->distance);
        }
        return {};
    });
}

void shapeQuery(Command& in) {
    const std::string_view id = in.name("queryId", kLongestQueryId);
    const QueryShape shape = readShape(in);
    const physics::Overlap place{in.place("position"), in.optionalRotation("rotation").value_or(Quat{})};
    const physics::QueryFilter filter{.mask = readMask(in),
                                      .sensors = in.optionalFlag("includeSensors").value_or(false)};
    const auto most = static_cast<std::size_t>(in.optionalNumber("maximumResults", wholeFrom(1, 32)).value_or(16));

    askLater(in, id, [=](Stage& stage, Entity self) -> Status {
        auto hits = stage.context.bodies->overlap(shape.toShape(), place, {filter, self});
        RONDO_TRY(hits);
        std::string& out = stage.answers += R"(,"hits":[)";
        for (const auto& hit : hits->first(std::min(most, hits->size()))) {
            if (&hit != hits->data()) out += ',';
            appendJsonString(out += R"({"entityId":)", stage.context.roster.label(hit.entity));
            appendVector(out, "position", stage.context.bodies->colliderPosition(hit.entity));
            out += '}';
        }
        out += hits->size() > most ? R"(],"truncated":true)" : R"(],"truncated":false)";
        return {};
    });
}

} // namespace rondo::behaviors::read
