#include "draw_queue.hpp"

namespace rondo::render {
namespace {

constexpr double kTolerancePixels = 0.5;

MeshLevel& chooseLevel(MeshResource& mesh, double tolerance, double stretch) {
    MeshLevel* level = mesh.levels.data();
    while (level != &mesh.levels.back() && level->deviation * stretch > tolerance) level++;
    return *level;
}

/// What a draw needs to know of its transform, worked out from the floats that the GPU is given.
class Placing {
public:
    Placing(const Affine& world, Vec3 origin)
        : x_(rowOf(world, origin, &Vec3::x)), y_(rowOf(world, origin, &Vec3::y)), z_(rowOf(world, origin, &Vec3::z)) {}

    [[nodiscard]] Rows rows() const { return std::bit_cast<Rows>(std::array{x_, y_, z_}); }
    /// As `stretchOf`.
    [[nodiscard]] float stretch() const {
        const Float4 squares = x_ * x_ + y_ * y_ + z_ * z_, skews = x_ * next(x_) + y_ * next(y_) + z_ * next(z_);
        const Float4 shear = skews < 0 ? -skews : skews;
        return std::sqrt(std::max({squares[0], squares[1], squares[2]}) + shear[0] + shear[1] + shear[2]);
    }
    [[nodiscard]] bool mirrors() const {
        const Float4 terms = x_ * next(y_ * next(z_) - next(y_) * z_);
        return terms[0] + terms[1] + terms[2] < 0;
    }

private:
    static Float4 rowOf(const Affine& world, Vec3 origin, double Vec3::* axis) {
        return Float4{static_cast<float>(world.x.*axis), static_cast<float>(world.y.*axis),
                      static_cast<float>(world.z.*axis), static_cast<float>(origin.*axis)};
    }
    /// Each of the first three lanes takes the one after it, in a ring.
    static Float4 next(Float4 row) { return __builtin_shufflevector(row, row, 1, 2, 0, 3); }

    Float4 x_, y_, z_;
};

template <class Caster>
std::vector<Caster>& listOf(std::vector<std::vector<Caster>>& byView, std::size_t view) {
    if (view >= byView.size()) [[unlikely]]
        byView.resize(view + 1);
    return byView[view];
}

} // namespace

inline Bucket& DrawQueue::bucketFor(MeshLevel& level, const BatchKey& key) {
    for (std::uint32_t index = level.bucket; index != MeshLevel::kNoBucket; index = buckets_[index].next)
        if (buckets_[index].key.maps == key.maps && buckets_[index].key.variant == key.variant) return buckets_[index];
    return addBucket(level, key);
}

bool DrawQueue::add(const Mesh& mesh, const Affine& world, const Paint& paint, const Pose* pose) {
    if (mesh->levels.empty() || paint.finish.color[3] == 0) return false;
    Variant variant = paint.variant;
    std::uint32_t flags = paint.flags;
    if (mesh->translucent && paint.blendsVertices) {
        variant.blended = true;
        flags |= Placement::kBlended | Placement::kUsesAlpha;
    }
    variant.posed = pose && mesh->influences;

    // Subtracting in double precision, before anything becomes a float, is what keeps a far-off scene steady.
    const Vec3 origin = world.origin - view_.origin();
    const Sphere local = variant.posed ? boundsOf(*mesh, *pose) : Sphere{mesh->centre, mesh->radius};
    const Placing placing(world, origin);
    const double stretch = placing.stretch();
    const Sphere bounds{origin + world.vector(local.centre), local.radius * stretch};
    const bool seen = view_.draws(bounds);
    const ViewMask views = paint.castsShadows && !variant.blended ? shadows_.viewsOf(bounds) : 0;
    if (!seen && (views == 0 || !View::isReal(bounds))) return false;

    if (!mesh->inQueue) {
        mesh->inQueue = true;
        meshes_.push_back(mesh);
    }
    // What only casts a shadow is as detailed as it would be if the camera turned to it.
    const double depth = seen ? view_.depthOf(bounds.centre) : std::sqrt(dot(bounds.centre, bounds.centre));
    MeshLevel& level = chooseLevel(*mesh, kTolerancePixels * view_.pixelAt(depth - bounds.radius), stretch);
    variant.mirrored = placing.mirrors();
    if (variant.posed) flags |= poses_.add(*mesh, *pose);
    const BatchKey key{mesh.get(), &level, paint.maps, variant};

    const Placement placement{placing.rows(), flags};
    if (variant.blended) {
        blended_.push_back({depth, static_cast<std::uint32_t>(blendedAsDrawn_.size()), key});
        blendedAsDrawn_.emplace_back(placement, paint.finish);
        return seen;
    }
    Bucket& bucket = bucketFor(level, key);
    if (seen) bucket.seen.emplace_back(placement, paint.finish);
    bucket.views |= views;
    forEachView(views, [&](int view) {
        if (bucket.hasHoles())
            listOf(bucket.holed, view).emplace_back(placement, paint.finish);
        else
            listOf(bucket.solid, view).push_back(placement);
    });
    return seen;
}

void DrawQueue::addSplats(std::uint32_t index, double depth) {
    blended_.push_back({depth, index, {}});
}

Bucket& DrawQueue::addBucket(MeshLevel& level, const BatchKey& key) {
    if (bucketCount_ == buckets_.size()) buckets_.emplace_back();
    Bucket& bucket = buckets_[bucketCount_];
    bucket.key = key;
    bucket.next = level.bucket;
    level.bucket = bucketCount_++;
    return bucket;
}

std::span<const Batch> DrawQueue::sortBlended() {
    std::ranges::sort(blended_, [](const Blended& a, const Blended& b) {
        return a.depth != b.depth ? a.depth > b.depth : a.index < b.index;
    });
    blendedSorted_.reserve(blended_.size()); // so that the spans below stay valid
    for (const Blended& draw : blended_) {
        if (!draw.key.mesh) {
            batches_.push_back({.splats = draw.index});
            continue;
        }
        blendedSorted_.push_back(blendedAsDrawn_[draw.index]);
        if (Batch* last = batches_.empty() ? nullptr : &batches_.back(); last && last->key == draw.key)
            last->instances = {last->instances.data(), last->instances.size() + 1};
        else
            batches_.push_back({draw.key, {&blendedSorted_.back(), 1}});
    }
    return batches_;
}

void DrawQueue::clear() {
    for (const Mesh& mesh : meshes_) {
        mesh->inQueue = false;
        for (MeshLevel& level : mesh->levels) level.bucket = MeshLevel::kNoBucket;
    }
    for (Bucket& bucket : std::span(buckets_).first(bucketCount_)) {
        bucket.seen.clear();
        for (std::vector<Placement>& casters : bucket.solid) casters.clear();
        for (std::vector<Instance>& casters : bucket.holed) casters.clear();
        bucket.views = 0;
    }
    bucketCount_ = 0;
    meshes_.clear();
    poses_.clear();
    blended_.clear();
    blendedAsDrawn_.clear();
    blendedSorted_.clear();
    batches_.clear();
}

} // namespace rondo::render
