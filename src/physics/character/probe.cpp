#include "probe.hpp"

#include <rondo/core/libm.hpp>

#include <algorithm>

namespace rondo::physics::walking {
namespace {

/// The cosine of about ten degrees.
constexpr double kNearlyParallel = 0.985;

} // namespace

Probe::Probe(const PhysicsWorld& world, const CharacterBody& character, double slopeLimit, std::vector<ShapeHit>& hits)
    : world_(world), capsule_(character.capsule),
      // A slope of exactly the limit is walkable, however its normal is rounded. A wall never is.
      leastGroundY_(std::max(libm::cos(radians(slopeLimit)) - 1e-4, 0.01)), hits_(hits) {
    const BodySettings settings = world.settings(character.body);
    solids_ = {.mask = settings.mask, .category = settings.category, .ignore = character.body};
    sensors_ = solids_;
    sensors_.sensors = true;
    sensors_.solids = false;
}

void Probe::keep(Status status) {
    if (status) return;
    hits_.clear();
    if (status_) status_ = std::move(status);
}

std::span<const ShapeHit> Probe::castAll(Vec3 center, Vec3 motion) {
    const double distance = length(motion);
    if (distance == 0) return {};
    // It looks further than it goes, to see a surface that only the skin would reach.
    const double reach = distance + 4 * kSlop;
    const Vec3 direction = motion / distance;
    const Capsule swept{std::max(capsule_.radius + clearance_ - kSlop, kMinShapeSize), capsule_.halfHeight};
    keep(world_.sweepAll(swept, {.position = center, .motion = direction * reach}, hits_, solids_));

    std::size_t kept = 0;
    for (ShapeHit hit : hits_) {
        double lack = kSlop;
        // Boxes have rounded edges, which leave a groove at every seam. Taking the face instead bridges it.
        if (const double cosine = dot(hit.normal, hit.faceNormal); cosine > kNearlyParallel && cosine < 1 - 1e-6) {
            lack += swept.radius * (1 - cosine);
            hit.normal = hit.faceNormal;
        }
        const double approach = -dot(direction, hit.normal);
        if (approach < 1e-3) continue;
        const double travel = hit.fraction * reach - lack / approach;
        if (travel > distance) continue;
        hit.fraction = travel < kNoise ? 0 : travel / distance;
        hits_[kept++] = hit;
    }
    hits_.resize(kept);
    std::ranges::sort(hits_, {}, [](const ShapeHit& hit) { return std::pair(hit.fraction, hit.body.slot); });
    return hits_;
}

Vec3 Probe::settle(Vec3 center) {
    constexpr int kMostRounds = 4;
    for (int round = 0;; round++) {
        keep(world_.overlapParts(capsule_, {.position = center, .margin = kCharacterSkin + kSlop}, hits_, solids_));
        const Vec3 shift = round < kMostRounds ? wayOut() : Vec3{};
        if (length(shift) < kNoise) break;
        center += shift;
    }
    clearance_ = kCharacterSkin;
    for (const ShapeHit& hit : hits_)
        if (repels(hit) && -hit.depth < kCharacterSkin - kSlop / 2) clearance_ = std::min(clearance_, -hit.depth);
    clearance_ = std::max(clearance_, -capsule_.radius / 2);
    return center;
}

Vec3 Probe::wayOut() const {
    // Averaging, unlike taking the surfaces in turn, comes to rest between two that face each other.
    Vec3 shift;
    for (int pass = 0; pass < 16; pass++) {
        Vec3 sum;
        int count = 0;
        for (const ShapeHit& hit : hits_) {
            const double depth = hit.depth + kCharacterSkin - dot(shift, hit.normal);
            if (depth < kNoise / 4 || !repels(hit)) continue;
            // Straight up from the ground, or each small correction would be a step downhill.
            const bool rests = walkable(hit.normal) && depth < kCharacterSkin * hit.normal.y;
            sum += rests ? kUp * (depth / hit.normal.y) : hit.normal * depth;
            count++;
        }
        if (count == 0) break;
        shift += sum / count;
    }
    return shift;
}

std::optional<double> Probe::ledgeAt(const ShapeHit& hit) {
    constexpr double kInward = 0.02, kAbove = 0.08;
    const Ray ray{.origin = hit.point - normalized(flatten(hit.normal)) * kInward + kUp * kAbove,
                  .direction = -kUp,
                  .maxDistance = kAbove + 2 * kInward};
    const Result<std::optional<RayHit>> top = world_.raycast(ray, solids_);
    if (!top) keep(std::unexpected(top.error()));
    if (!top || !*top || (*top)->distance == 0 || !walkable((*top)->normal)) return std::nullopt;
    return (*top)->point.y;
}

std::span<const ShapeHit> Probe::sensorsAlong(Vec3 center, Vec3 motion) {
    keep(world_.sweepAll(capsule_, {.position = center, .motion = motion}, hits_, sensors_));
    return hits_;
}

std::span<const ShapeHit> Probe::sensorsAt(Vec3 center) {
    keep(world_.overlap(capsule_, {.position = center}, hits_, sensors_));
    return hits_;
}

} // namespace rondo::physics::walking
