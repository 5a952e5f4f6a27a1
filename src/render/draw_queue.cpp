#include "draw_queue.hpp"

#include "linear.hpp"

namespace rondo::render {
namespace {

constexpr double kTolerancePixels = 0.5;

/// No less than the most that `map` lengthens any vector, and exactly that unless it shears.
double stretchOf(const Affine& map) {
    const double shear = std::abs(dot(map.x, map.y)) + std::abs(dot(map.y, map.z)) + std::abs(dot(map.z, map.x));
    return std::sqrt(std::max({dot(map.x, map.x), dot(map.y, map.y), dot(map.z, map.z)}) + shear);
}

} // namespace

bool DrawQueue::add(const View& view, const Mesh& mesh, const Affine& world, const Finish& finish) {
    // Subtracting in double precision, before anything becomes a float, is what keeps a far-off scene steady.
    const Vec3 origin = world.origin - view.origin();
    const Vec3 centre = origin + world.vector(mesh->centre);
    const double stretch = stretchOf(world), radius = mesh->radius * stretch;
    if (mesh->levels.empty() || finish.color[3] == 0 || !view.sees(centre, radius)) return false;

    const double depth = view.depthOf(centre), tolerance = kTolerancePixels * view.pixelAt(depth - radius);
    MeshLevel* level = mesh->levels.data();
    while (level != &mesh->levels.back() && level->deviation * stretch > tolerance) level++;

    if (!mesh->inQueue) {
        mesh->inQueue = true;
        meshes_.push_back(mesh);
    }
    const bool mirrored = dot(world.x, cross(world.y, world.z)) < 0;
    const bool blended = finish.color[3] < 1 || mesh->translucent;
    if (blended) blended_.push_back({depth, level, static_cast<std::uint32_t>(blended_.size()), mirrored});
    (blended ? blendedAsDrawn_ : level->queued[mirrored]).emplace_back(world, origin, finish);
    return true;
}

std::span<const Batch> DrawQueue::batch() {
    for (const Mesh& mesh : meshes_)
        for (const MeshLevel& level : mesh->levels)
            for (const bool mirrored : {false, true})
                if (!level.queued[mirrored].empty())
                    batches_.push_back({&level, mirrored, false, level.queued[mirrored]});

    std::ranges::sort(blended_, [](const Blended& a, const Blended& b) {
        return a.depth != b.depth ? a.depth > b.depth : a.index < b.index;
    });
    blendedSorted_.reserve(blended_.size()); // so that the spans below stay valid
    for (const Blended& draw : blended_) {
        blendedSorted_.push_back(blendedAsDrawn_[draw.index]);
        Batch* last = batches_.empty() ? nullptr : &batches_.back();
        if (last && last->blended && last->level == draw.level && last->mirrored == draw.mirrored)
            last->instances = {last->instances.data(), last->instances.size() + 1};
        else
            batches_.push_back({draw.level, draw.mirrored, true, {&blendedSorted_.back(), 1}});
    }
    return batches_;
}

void DrawQueue::clear() {
    for (const Mesh& mesh : meshes_) {
        mesh->inQueue = false;
        for (MeshLevel& level : mesh->levels)
            for (std::vector<Instance>& queued : level.queued) queued.clear();
    }
    meshes_.clear();
    blended_.clear();
    blendedAsDrawn_.clear();
    blendedSorted_.clear();
    batches_.clear();
}

} // namespace rondo::render
