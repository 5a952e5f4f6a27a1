#include "all_pairs.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::physics::all_pairs {
namespace {

/// A collider or a tile where it is now. `x` and `y` are the centre, and `w` and `h` half the size.
struct Rect {
    double x, y, w, h;
    const Thing* owner = nullptr;
    const Tile2d* tile = nullptr;
    bool solid = false, sensor = false, oneWay = false;
};

struct Hit {
    double time;
    Vec2 normal;
};

double sign(double value) {
    return (value > 0) - (value < 0);
}

bool isKinematic(const Thing& thing) {
    return thing.active && thing.body && thing.body->type == BodyType2d::Kinematic;
}

Rect rectOf(const Thing& thing) {
    return {thing.at.x, thing.at.y, thing.collider->width / 2, thing.collider->height / 2};
}

Vec2 gaps(const Rect& a, const Rect& b) {
    return {std::abs(a.x - b.x) - (a.w + b.w), std::abs(a.y - b.y) - (a.h + b.h)};
}

double sharedWidth(const Rect& a, const Rect& b) {
    return std::min(a.x + a.w, b.x + b.w) - std::max(a.x - a.w, b.x - b.w);
}

double sharedHeight(const Rect& a, const Rect& b) {
    return std::min(a.y + a.h, b.y + b.h) - std::max(a.y - a.h, b.y - b.h);
}

bool covered(const Rect& rect, Vec2 normal) {
    if (!rect.tile || rect.oneWay) return false;
    const Tile2d& a = *rect.tile;
    return std::ranges::any_of(rect.owner->tiles, [&](const Tile2d& b) {
        const auto against = [](double side, double at, double size, double otherAt, double otherSize) {
            return std::abs((at + side * size / 2) - (otherAt - side * otherSize / 2)) <= 1e-6;
        };
        const auto within = [](double at, double size, double otherAt, double otherSize) {
            return otherAt - otherSize / 2 <= at - size / 2 + 1e-6 && otherAt + otherSize / 2 >= at + size / 2 - 1e-6;
        };
        if (&a == &b || b.oneWay) return false;
        return normal.x != 0 ? against(normal.x, a.x, a.width, b.x, b.width) && within(a.y, a.height, b.y, b.height)
                             : against(normal.y, a.y, a.height, b.y, b.height) && within(a.x, a.width, b.x, b.width);
    });
}

std::optional<Hit> sweep(const Rect& a, Vec2 by, const Rect& b, bool sensor) {
    const Vec2 gap = gaps(a, b);
    if (gap.x < 0 && gap.y < 0) {
        const Vec2 normal = gap.x >= gap.y ? Vec2{sign(a.x == b.x ? -by.x : a.x - b.x), 0}
                                           : Vec2{0, sign(a.y == b.y ? -by.y : a.y - b.y)};
        if (sensor || normal.x * by.x + normal.y * by.y < 0) return Hit{0, normal};
        return std::nullopt;
    }
    if ((by.x == 0 && gap.x >= 0) || (by.y == 0 && gap.y >= 0)) return std::nullopt;
    const auto crossing = [](double offset, double reach, double motion, double side) {
        return motion == 0 ? side * HUGE_VAL : (offset + side * sign(motion) * reach) / motion;
    };
    const double inX = crossing(b.x - a.x, a.w + b.w, by.x, -1), outX = crossing(b.x - a.x, a.w + b.w, by.x, 1);
    const double inY = crossing(b.y - a.y, a.h + b.h, by.y, -1), outY = crossing(b.y - a.y, a.h + b.h, by.y, 1);
    const double time = std::max(inX, inY);
    if (time < 0 || time > 1 || time > outX || time > outY) return std::nullopt;
    return Hit{time, inX >= inY ? Vec2{-sign(by.x), 0} : Vec2{0, -sign(by.y)}};
}

bool blocks(const Rect& a, Vec2 by, const Rect& b, Vec2 normal) {
    if (by.x == 0 && -gaps(a, b).x <= (std::abs(a.x) + std::abs(b.x)) * 0x1p-44) return false;
    if (by.y == 0 && -gaps(a, b).y <= (std::abs(a.y) + std::abs(b.y)) * 0x1p-44) return false;
    return b.oneWay ? normal.y > 0 && a.y - a.h >= b.y + b.h - 0.001 : !covered(b, normal);
}

/// The boxes of `owner` that the collider of `body` can meet.
void addRects(const Thing& body, const Thing& owner, std::vector<Rect>& out) {
    if (!owner.active || isKinematic(owner) || &owner == &body) return;
    if (const auto& box = owner.collider; box && body.collider->filter.meets(box->filter)) {
        out.push_back({owner.at.x, owner.at.y, box->width / 2, box->height / 2, &owner, nullptr,
                       owner.body && !box->sensor, box->sensor, box->oneWay});
    }
    if (!body.collider->filter.meets(owner.tileFilter)) return;
    for (const Tile2d& tile : owner.tiles) {
        out.push_back({owner.at.x + tile.x, owner.at.y + tile.y, tile.width / 2, tile.height / 2, &owner, &tile, true,
                       false, tile.oneWay});
    }
}

struct Tick {
    std::vector<Thing>& things;
    double dt;
    std::vector<Pair> pairs;
    std::vector<const Thing*> ridden = std::vector<const Thing*>(things.size());

    static bool holds(const std::vector<Pair>& list, const std::string& a, const std::string& b) {
        return std::ranges::any_of(list, [&](const Pair& pair) {
            return (pair.entity == a && pair.other == b) || (pair.entity == b && pair.other == a);
        });
    }

    void record(const Thing& a, const Thing& b, Vec2 normal) {
        if (!holds(pairs, a.id, b.id)) pairs.push_back({a.id, b.id, normal});
    }

    std::vector<Rect> rectsFor(const Thing& body, const Thing* except = nullptr) {
        std::vector<Rect> rects;
        for (const Thing& owner : things)
            if (&owner != except) addRects(body, owner, rects);
        return rects;
    }

    Vec2 move(Thing& body, Vec2 by, const Thing* except) {
        struct Found {
            Hit hit;
            const Thing* owner;
            bool blocks;
        };
        Vec2 blocked;
        for (int pass = 0; pass < 2 && by != Vec2{}; pass++) {
            std::vector<Found> list;
            for (const Rect& rect : rectsFor(body, except)) {
                const bool sensor = body.collider->sensor, solid = rect.solid && !sensor;
                const auto hit = sweep(rectOf(body), by, rect, sensor || rect.sensor);
                if (hit && (!solid || blocks(rectOf(body), by, rect, hit->normal)))
                    list.push_back({*hit, rect.owner, solid});
            }
            std::ranges::stable_sort(list, {}, [](const Found& f) { return std::pair(f.hit.time, f.owner->id); });
            const auto blocker = std::ranges::find(list, true, &Found::blocks);
            const Hit stop = blocker == list.end() ? Hit{1, {}} : blocker->hit;
            for (auto found = list.begin(); found != list.end(); ++found)
                if (found == blocker || (!found->blocks && found->hit.time <= stop.time))
                    record(body, *found->owner, found->hit.normal);
            body.at = {body.at.x + by.x * stop.time, body.at.y + by.y * stop.time};
            blocked = {blocked.x + stop.normal.x, blocked.y + stop.normal.y};
            by = {stop.normal.x != 0 ? 0 : by.x * (1 - stop.time), stop.normal.y != 0 ? 0 : by.y * (1 - stop.time)};
        }
        return blocked;
    }

    [[nodiscard]] Vec2 motionOf(const Thing& thing) const {
        return {thing.body->velocity.x * dt, thing.body->velocity.y * dt};
    }

    void movePlatform(Thing& platform) {
        const Thing before = platform;
        const Vec2 by = motionOf(platform);
        platform.at = {platform.at.x + by.x, platform.at.y + by.y};
        for (std::size_t i = 0; i < things.size(); i++) {
            Thing& body = things[i];
            if (!isKinematic(body) || !body.collider || body.collider->sensor) continue;
            std::vector<Rect> from, to;
            addRects(body, before, from);
            addRects(body, platform, to);
            const Rect box = rectOf(body);
            const auto carries = [&](const Rect& rect) {
                return rect.solid && sharedWidth(box, rect) > 0.001 &&
                       std::abs(box.y - box.h - (rect.y + rect.h)) <= 0.02;
            };
            if (!ridden[i] && std::ranges::any_of(from, carries)) ridden[i] = &platform;
            for (std::size_t k = 0; k < from.size() && ridden[i] != &platform; k++) {
                const auto hit = sweep(box, {-by.x, -by.y}, from[k], false);
                if (!hit || !from[k].solid || from[k].oneWay || !blocks(box, by, from[k], hit->normal)) continue;
                const Vec2 n = hit->normal;
                record(body, platform, n);
                move(body,
                     {n.x * std::max(0.0, (to[k].x - body.at.x) * n.x + to[k].w + box.w),
                      n.y * std::max(0.0, (to[k].y - body.at.y) * n.y + to[k].h + box.h)},
                     &platform);
            }
        }
    }

    void moveBody(Thing& body, const Thing* platform) {
        const Vec2 by = motionOf(body);
        if (!body.collider) {
            body.at = {body.at.x + by.x, body.at.y + by.y};
            return;
        }
        if (platform) move(body, motionOf(*platform), platform);
        const Vec2 blocked = move(body, by, nullptr);
        if (blocked.x != 0) body.body->velocity.x = 0;
        if (blocked.y != 0) body.body->velocity.y = 0;
    }

    static bool arePeers(const Thing& a, const Thing& b) {
        return &a != &b && isKinematic(a) && isKinematic(b) && a.collider && b.collider &&
               a.collider->filter.meets(b.collider->filter);
    }

    void sweepPairs(const std::vector<Thing>& start) {
        for (std::size_t i = 0; i < things.size(); i++) {
            for (std::size_t j = i + 1; j < things.size(); j++) {
                const Thing &a = things[i], &b = things[j];
                if (!arePeers(a, b)) continue;
                const Vec2 by{(a.at.x - start[i].at.x) - (b.at.x - start[j].at.x),
                              (a.at.y - start[i].at.y) - (b.at.y - start[j].at.y)};
                if (auto hit = sweep(rectOf(start[i]), by, rectOf(start[j]), a.collider->sensor || b.collider->sensor))
                    record(a, b, hit->normal);
            }
        }
    }

    void rest(const Thing& body, const Thing& other, const Rect& rect) {
        const Vec2 gap = gaps(rectOf(body), rect);
        if ((gap.x < 0 && gap.y < 0) || (rect.solid && gap.x <= 0 && gap.y <= 0))
            record(body, other, gap.x >= gap.y ? Vec2{sign(body.at.x - rect.x), 0} : Vec2{0, sign(body.at.y - rect.y)});
    }

    Touching touching(const Thing& thing) {
        Touching sides;
        if (!thing.collider || thing.collider->sensor) return sides;
        const Rect a = rectOf(thing);
        for (const Rect& b : rectsFor(thing)) {
            const auto lies = [&](double gap, double shared, Vec2 face) {
                return b.solid && std::abs(gap) <= 0.001 && shared > 0.001 &&
                       (b.oneWay ? face.y > 0 : !covered(b, face));
            };
            sides.down |= lies(a.y - a.h - (b.y + b.h), sharedWidth(a, b), {0, 1});
            sides.up |= lies(a.y + a.h - (b.y - b.h), sharedWidth(a, b), {0, -1});
            sides.left |= lies(a.x - a.w - (b.x + b.w), sharedHeight(a, b), {1, 0});
            sides.right |= lies(a.x + a.w - (b.x - b.w), sharedHeight(a, b), {-1, 0});
        }
        return sides;
    }
};

} // namespace

std::string Model::step(double dt) {
    Tick tick{things, dt};
    const std::vector<Thing> start = things;
    for (Thing& thing : things) {
        if (!isKinematic(thing)) continue;
        thing.body->velocity.x += gravity.x * thing.body->gravityScale * dt;
        thing.body->velocity.y += gravity.y * thing.body->gravityScale * dt;
    }
    for (Thing& thing : things)
        if (thing.active && thing.body && !isKinematic(thing) && thing.body->velocity != Vec2{})
            tick.movePlatform(thing);
    for (std::size_t i = 0; i < things.size(); i++)
        if (isKinematic(things[i])) tick.moveBody(things[i], tick.ridden[i]);
    tick.sweepPairs(start);
    for (Thing& thing : things) {
        if (thing.active) thing.touching = tick.touching(thing);
        if (!isKinematic(thing) || !thing.collider) continue;
        for (const Thing& other : things)
            if (Tick::arePeers(thing, other)) tick.rest(thing, other, rectOf(other));
        for (const Rect& rect : tick.rectsFor(thing)) tick.rest(thing, *rect.owner, rect);
    }

    std::string text;
    const auto say = [&](const char* phase, const Pair& pair, Vec2 normal) {
        text += format("{}{} {} {} {},{}", text.empty() ? "" : "; ", phase, pair.entity, pair.other,
                       static_cast<int>(normal.x), static_cast<int>(normal.y));
    };
    for (const Pair& pair : tick.pairs)
        say(Tick::holds(pairs, pair.entity, pair.other) ? "stay" : "enter", pair, pair.normal);
    for (const Pair& pair : pairs)
        if (!Tick::holds(tick.pairs, pair.entity, pair.other)) say("exit", pair, {});
    pairs = tick.pairs;
    return text;
}

} // namespace rondo::physics::all_pairs
