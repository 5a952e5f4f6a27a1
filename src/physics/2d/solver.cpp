#include "solver.hpp"

#include <utility>

namespace rondo::physics::flat {
namespace {

/// Faces this close touch.
constexpr double kTouch = 0.001;
/// Feet this close to a platform's top ride it.
constexpr double kRide = 0.02;

bool overlapSideways(const Box& a, const Box& b) {
    return std::min(a.right(), b.right()) - std::max(a.left(), b.left()) > kTouch;
}

bool overlapInHeight(const Box& a, const Box& b) {
    return std::min(a.top(), b.top()) - std::max(a.bottom(), b.bottom()) > kTouch;
}

/// The faces of `box` that rest against a solid piece.
Faces facesAgainst(const Box& box, const Piece& piece, const Box& solid) {
    const Faces open = piece.oneWay ? kTop : static_cast<Faces>(~piece.covered);
    const auto meets = [&](Faces face, double a, double b) { return (open & face) != 0 && std::abs(a - b) <= kTouch; };
    Faces faces = 0;
    if (overlapSideways(box, solid)) {
        if (meets(kTop, box.bottom(), solid.top())) faces |= kBottom;
        if (meets(kBottom, box.top(), solid.bottom())) faces |= kTop;
    }
    if (overlapInHeight(box, solid)) {
        if (meets(kRight, box.left(), solid.right())) faces |= kLeft;
        if (meets(kLeft, box.right(), solid.left())) faces |= kRight;
    }
    return faces;
}

/// Whether a hit on a solid piece stops a body. One that does not is no contact either.
bool stops(const Box& body, Vec2 motion, const Piece& piece, const Box& solid, Normal normal) {
    if ((piece.covered & normal.face()) != 0 || skims(body, motion, solid)) return false;
    return !piece.oneWay || (normal.y > 0 && body.bottom() >= solid.top() - kTouch);
}

Overlap overlapRule(bool sensor) {
    return sensor ? Overlap::Always : Overlap::GoingDeeper;
}

std::uint64_t rankOf(std::uint32_t major, std::size_t minor) {
    return std::uint64_t{major} << 32 | minor;
}

} // namespace

bool Solver::step(std::optional<Vec2> gravity, double dt, std::size_t maxContacts) {
    for (auto* list : {&pushes_, &sweeps_, &pairs_, &rests_}) list->clear();
    lastMet_.assign(scene_.obstacles.size(), {});

    plan(gravity, dt);
    bool strayed = false;
    for (std::uint32_t path = 0; path < paths_.size() && recordCount() <= maxContacts; path++) {
        Mover& mover = scene_.movers[pathOwners_[path]];
        const Vec2 motion{mover.velocity.x * dt, mover.velocity.y * dt};
        if (!obstructed_[path]) {
            mover.box = mover.box.shifted(motion);
            continue;
        }
        // Unless a platform takes the body elsewhere, this one search serves all that follows.
        nearbyRegion_.reset();
        piecesIn(paths_[path], mover.filter);
        advance(mover, pathOwners_[path], motion);
        if (const Bounds end = mover.box.bounds().grown(); !paths_[path].contains(end)) {
            paths_[path] = paths_[path].with(end);
            strayed = true;
        }
    }
    if (strayed) pathTree_.update(paths_);
    findPairs(maxContacts);
    if (recordCount() > maxContacts) return false;
    for (Obstacle& obstacle : scene_.obstacles) feel(obstacle);

    records_.clear();
    for (auto* list : {&pushes_, &sweeps_, &pairs_, &rests_}) {
        if (!std::ranges::is_sorted(*list, {}, &RankedRecord::rank)) std::ranges::sort(*list, {}, &RankedRecord::rank);
        for (const RankedRecord& ranked : *list) records_.push_back(ranked.record);
    }
    return true;
}

std::span<const Piece> Solver::piecesIn(const Bounds& region, Filter2d filter) {
    if (!nearbyRegion_ || !nearbyRegion_->contains(region)) {
        nearbyRegion_ = region;
        scene_.findPieces(region, filter, nearby_);
    }
    return nearby_;
}

void Solver::plan(std::optional<Vec2> gravity, double dt) {
    paths_.clear();
    pathOwners_.clear();
    for (std::uint32_t index = 0; index < scene_.movers.size(); index++) {
        Mover& mover = scene_.movers[index];
        if (gravity) {
            mover.velocity.x += gravity->x * mover.gravityScale * dt;
            mover.velocity.y += gravity->y * mover.gravityScale * dt;
        }
        const Vec2 motion{mover.velocity.x * dt, mover.velocity.y * dt};
        if (mover.hasCollider) {
            paths_.push_back(mover.box.bounds().swept(motion).grown(2 * kRide));
            pathOwners_.push_back(index);
        } else {
            mover.box = mover.box.shifted(motion);
        }
    }
    pathTree_.update(paths_);
    obstructed_.assign(paths_.size(), 0);
    pathTree_.forEachPairWith(scene_.tree(), [this](std::uint32_t path, std::uint32_t) {
        obstructed_[path] = 1;
        return true;
    });
}

void Solver::advance(Mover& mover, std::uint32_t index, Vec2 motion) {
    if (const std::uint32_t platform = mover.sensor ? kNone : meetPlatforms(mover); platform != kNone)
        slide(mover, scene_.obstacles[platform].motion, {.records = sweeps_, .ignore = platform});
    mover.blocked = slide(mover, motion, {.records = sweeps_});
    if (mover.blocked.x * mover.velocity.x < 0) mover.velocity.x = 0;
    if (mover.blocked.y * mover.velocity.y < 0) mover.velocity.y = 0;
    recordRests(mover, index);
    mover.touching = facesTouching(mover);
}

std::uint32_t Solver::meetPlatforms(Mover& mover) {
    std::uint32_t ridden = kNone;
    for (std::uint32_t next = 0;;) {
        // A push may bring the body into the path of later platforms, so each is looked for from where it is now.
        platformPieces_.clear();
        for (const Piece& piece : piecesIn(mover.box.bounds().grown(kRide), mover.filter)) {
            if (!platformPieces_.empty() && piece.owner != platformPieces_.front().owner) break;
            if (piece.owner >= next && piece.solid && scene_.obstacles[piece.owner].moves())
                platformPieces_.push_back(piece);
        }
        if (platformPieces_.empty()) return ridden;

        const std::uint32_t platform = platformPieces_.front().owner;
        const auto carries = [&](const Piece& piece) {
            const Box solid = scene_.place(piece, platform);
            return overlapSideways(mover.box, solid) && std::abs(mover.box.bottom() - solid.top()) <= kRide;
        };
        if (ridden == kNone && std::ranges::any_of(platformPieces_, carries))
            ridden = platform;
        else
            pushAside(mover, platform);
        next = platform + 1;
    }
}

void Solver::pushAside(Mover& mover, std::uint32_t platform) {
    const Stage stage{.records = pushes_, .rank = platform, .moved = platform, .ignore = platform};
    const Vec2 motion = scene_.obstacles[platform].motion, relative{-motion.x, -motion.y};
    const Box before = mover.box;
    for (const Piece& piece : platformPieces_) {
        if (piece.oneWay) continue;
        const Box from = scene_.place(piece, platform), to = scene_.place(piece);
        const std::optional<Hit> hit = sweep(before, relative, from, Overlap::GoingDeeper);
        if (!hit || !stops(before, relative, piece, from, hit->normal)) continue;
        record(mover, platform, hit->normal, stage);

        // As far as the face that struck it, unless an earlier tile has taken it there.
        const auto [x, y] = hit->normal;
        const Box& now = mover.box;
        slide(mover,
              {x * std::max(0.0, (to.x - now.x) * x + to.halfWidth + now.halfWidth),
               y * std::max(0.0, (to.y - now.y) * y + to.halfHeight + now.halfHeight)},
              stage);
    }
}

Normal Solver::slide(Mover& mover, Vec2 motion, const Stage& stage) {
    Normal blocked;
    // A blocker takes away one axis, so there are at most two passes.
    while (motion != Vec2{}) {
        const std::optional<Hit> hit = cast(mover, motion, stage);
        const double time = hit ? hit->time : 1;
        mover.box = mover.box.shifted({motion.x * time, motion.y * time});
        if (!hit) break;
        if (hit->normal.x != 0) {
            blocked.x = hit->normal.x;
            motion = {0, motion.y * (1 - time)};
        } else {
            blocked.y = hit->normal.y;
            motion = {motion.x * (1 - time), 0};
        }
    }
    return blocked;
}

std::optional<Hit> Solver::cast(const Mover& mover, Vec2 motion, const Stage& stage) {
    passed_.clear();
    std::optional<Passed> blocker;
    for (const Piece& piece : piecesIn(mover.box.bounds().swept(motion).grown(), mover.filter)) {
        if (piece.owner == stage.ignore) continue;
        const Box box = scene_.place(piece, stage.moved);
        const std::optional<Hit> hit = sweep(mover.box, motion, box, overlapRule(piece.sensor || mover.sensor));
        if (!hit) continue;
        const Passed found{*hit, &piece};
        if (!piece.solid || mover.sensor)
            passed_.push_back(found);
        else if (stops(mover.box, motion, piece, box, hit->normal) && (!blocker || comesBefore(found, *blocker)))
            blocker = found;
    }
    if (blocker) {
        std::erase_if(passed_, [&](const Passed& found) { return found.hit.time > blocker->hit.time; });
        passed_.push_back(*blocker);
    }
    std::ranges::sort(passed_, [this](const Passed& a, const Passed& b) { return comesBefore(a, b); });
    for (const Passed& found : passed_) record(mover, found.piece->owner, found.hit.normal, stage);
    return blocker.transform([](const Passed& found) { return found.hit; });
}

bool Solver::comesBefore(const Passed& a, const Passed& b) const {
    if (a.hit.time != b.hit.time) return a.hit.time < b.hit.time;
    if (a.piece->owner != b.piece->owner) {
        const auto idOf = [this](const Passed& found) {
            return world_.id(scene_.obstacles[found.piece->owner].entity);
        };
        if (const int order = idOf(a).compare(idOf(b)); order != 0) return order < 0;
    }
    return a.piece < b.piece; // both are in `nearby_`, which is sorted
}

void Solver::recordRests(const Mover& mover, std::uint32_t index) {
    // Odd ranks leave room before each body for its overlaps with other bodies.
    const Stage stage{.records = rests_, .rank = 2 * index + 1};
    for (const Piece& piece : piecesIn(mover.box.bounds().grown(), mover.filter)) {
        const Box box = scene_.place(piece);
        const auto [x, y] = gapBetween(mover.box, box);
        if (const double gap = std::max(x, y); gap < 0 || (gap == 0 && piece.solid))
            record(mover, piece.owner, restingNormal(mover.box, box), stage);
    }
}

void Solver::record(const Mover& mover, std::uint32_t obstacle, Normal normal, const Stage& stage) {
    if (std::exchange(lastMet_[obstacle], mover.entity) == mover.entity) return;
    const Obstacle& other = scene_.obstacles[obstacle];
    stage.records.push_back(
        {rankOf(stage.rank, stage.records.size()), {mover.entity, other.entity, normal, mover.sensor || other.sensor}});
}

void Solver::findPairs(std::size_t maxContacts) {
    const std::vector<Mover>& movers = scene_.movers;
    pathTree_.forEachPair([&](std::uint32_t firstPath, std::uint32_t secondPath) {
        const auto [first, second] = std::minmax(pathOwners_[firstPath], pathOwners_[secondPath]);
        const Mover &a = movers[first], &b = movers[second];
        if (!a.filter.meets(b.filter)) return true;
        const bool sensor = a.sensor || b.sensor;
        const Vec2 relative{a.displacement().x - b.displacement().x, a.displacement().y - b.displacement().y};
        if (const auto hit = sweep(a.startBox(), relative, b.startBox(), overlapRule(sensor)))
            pairs_.push_back({rankOf(first, second), {a.entity, b.entity, hit->normal, sensor}});
        else if (const Vec2 gap = gapBetween(a.box, b.box); gap.x < 0 && gap.y < 0)
            rests_.push_back({rankOf(2 * first, second), {a.entity, b.entity, restingNormal(a.box, b.box), sensor}});
        return recordCount() <= maxContacts;
    });
}

Faces Solver::facesTouching(const Member& member) {
    if (!member.canBeBlocked()) return 0;
    Faces faces = 0;
    for (const Piece& piece : piecesIn(member.box.bounds().grown(kTouch), member.filter))
        if (piece.solid && scene_.obstacles[piece.owner].entity != member.entity)
            faces |= facesAgainst(member.box, piece, scene_.place(piece));
    return faces;
}

void Solver::feel(Member& member) {
    nearbyRegion_.reset();
    member.touching = facesTouching(member);
}

bool Solver::solidAt(Entity entity, Filter2d filter, Vec2 point) {
    const Box probe{point.x, point.y};
    nearbyRegion_.reset();
    return std::ranges::any_of(piecesIn(probe.bounds().grown(), filter), [&](const Piece& piece) {
        const Vec2 gap = gapBetween(probe, scene_.place(piece));
        return piece.solid && scene_.obstacles[piece.owner].entity != entity && gap.x <= 0 && gap.y <= 0;
    });
}

} // namespace rondo::physics::flat
