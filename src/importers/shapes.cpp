#include "shapes.hpp"

#include "vertices.hpp"

#include <rondo/assets/pose.hpp>
#include <rondo/core/text.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <cfloat>

namespace rondo::importers {
namespace {

/// Counting each mesh as often as a node shows it.
constexpr std::uint64_t kMostTriangles = 100'000'000;
/// Past this many, each mesh is simplified before its copies are put together.
constexpr double kMostJoined = 2'000'000;

Bounds enclose(Bounds bounds, Vec3 point) {
    const auto [low, high] = bounds;
    return {{std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
            {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
}

constexpr Bounds kNothing{{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};

/// Merges the points that are in one place, and drops those that are unused.
void weld(TriangleMesh& mesh) {
    auto& [points, indices] = mesh;
    std::vector<std::uint32_t> remap(points.size());
    std::vector<Point> merged(meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(), points.data(),
                                                          points.size(), sizeof(Point)));
    for (std::uint32_t& index : indices) {
        merged[remap[index]] = points[index];
        index = remap[index];
    }
    points = std::move(merged);
}

/// `error` is a share of the mesh's size.
void simplify(TriangleMesh& mesh, std::size_t triangles, float error, bool sloppy = false) {
    auto& [points, indices] = mesh;
    if (indices.size() <= 3 * triangles) return;
    std::vector<std::uint32_t> kept(indices.size());
    kept.resize(sloppy ? meshopt_simplifySloppy(kept.data(), indices.data(), indices.size(), points[0].data(),
                                                points.size(), sizeof(Point), nullptr, 3 * triangles, error, nullptr)
                       : meshopt_simplify(kept.data(), indices.data(), indices.size(), points[0].data(), points.size(),
                                          sizeof(Point), 3 * triangles, error, 0, nullptr));
    if (kept.empty() && !sloppy) return;
    indices = std::move(kept);
    weld(mesh);
}

/// The points that reach farthest in each of 218 directions, which are spread to suit the shape's proportions.
std::vector<Point> extremes(std::span<const Point> points) {
    if (points.empty()) return {};
    Bounds bounds = kNothing;
    for (const Point& point : points) bounds = enclose(bounds, toVec3(point));
    const Vec3 size = bounds.size();
    const auto per = [](int steps, double side) { return side > 0 ? steps / side : 0; };

    std::vector<Point> found;
    constexpr int kReach = 3, kSide = 2 * kReach + 1;
    for (int cell = 0; cell < kSide * kSide * kSide / 2; cell++) { // each direction's opposite comes with it
        const int x = cell % kSide - kReach, y = cell / kSide % kSide - kReach, z = cell / (kSide * kSide) - kReach;
        if (std::max({std::abs(x), std::abs(y), std::abs(z)}) < kReach) continue;
        const Vec3 direction{per(x, size.x), per(y, size.y), per(z, size.z)};
        double least = DBL_MAX, most = -DBL_MAX;
        const Point *nearest = points.data(), *farthest = nearest;
        for (const Point& point : points) {
            const double reach = dot(toVec3(point), direction);
            if (reach < least) std::tie(least, nearest) = std::pair(reach, &point);
            if (reach > most) std::tie(most, farthest) = std::pair(reach, &point);
        }
        for (const Point* point : {nearest, farthest})
            if (!std::ranges::contains(found, *point)) found.push_back(*point);
    }
    return found;
}

Vec3 restingPlace(const Part& part, std::size_t vertex, std::span<const float> weights) {
    Vec3 place = toVec3(part.vertices[vertex].position);
    for (std::size_t target = 0; !part.morphs.empty() && target < weights.size(); target++) {
        const auto& delta = part.morphs[target * part.vertices.size() + vertex].position;
        place += Vec3{delta[0], delta[1], delta[2]} * weights[target];
    }
    return place;
}

Vec3 skinned(Vec3 place, const Influences& influences, std::span<const Affine> joints) {
    Vec3 sum;
    for (std::size_t i = 0; i < 4; i++) sum += joints[influences.joints[i]].point(place) * influences.weights[i];
    return sum / UINT16_MAX;
}

/// One mesh, as one or more nodes show it.
struct Shape {
    std::vector<Point> points, extremes;
    TriangleMesh surface;
};

class Shapes {
public:
    explicit Shapes(Draft& draft) : draft_(draft), pose_(draft.outline) {}

    Status add() {
        std::uint64_t triangles = 0;
        for (const Node& node : draft_.outline.nodes)
            for (const Part& part : partsOf(node)) triangles += part.indices.size() / 3;
        if (triangles == 0) return {};
        if (triangles > kMostTriangles)
            return fail("import.too-large",
                        format("it shows {} triangles; the limit is {}", triangles, kMostTriangles));
        share_ = kMostJoined / triangles;

        std::map<std::uint32_t, Shape> rigid;
        for (std::size_t index = 0; index < draft_.outline.nodes.size(); index++) {
            const Node& node = draft_.outline.nodes[index];
            if (node.mesh == kNone) continue;
            if (node.skin != kNone || !node.weights.empty()) {
                place(shapeOf(node, pose_.matrices()[index]), {});
                continue;
            }
            if (!rigid.contains(node.mesh)) rigid[node.mesh] = shapeOf(node, {});
            place(rigid[node.mesh], pose_.matrices()[index]);
        }
        if (!modest_) return malformed("a node, a joint or a morph target puts a vertex at no finite place");

        weld(surface_);
        constexpr std::size_t kMost = Outline::kMaxSurfaceTriangles;
        simplify(surface_, kMost, 0.01F);
        simplify(surface_, kMost, 1, true); // for what is all separate scraps
        simplify(surface_, 0, 1e-4F);       // flat faces need few triangles
        Outline& outline = draft_.outline;
        outline.bounds = bounds_;
        outline.hull = extremes(hull_);
        outline.surface = std::move(surface_);
        return {};
    }

private:
    [[nodiscard]] std::span<const Part> partsOf(const Node& node) const {
        if (node.mesh == kNone) return {};
        const Mesh& mesh = draft_.contents.meshes[node.mesh];
        return std::span(draft_.parts).subspan(mesh.firstPart, mesh.partCount);
    }

    Point checked(Vec3 place) {
        modest_ = modest_ && isModest(place);
        return modest_ ? toPoint(place + Vec3{}) : Point{}; // adding turns -0 into 0, so that they weld
    }

    static void append(TriangleMesh& to, std::span<const std::uint32_t> indices, const Affine& matrix) {
        const auto first = static_cast<std::uint32_t>(to.points.size());
        const bool mirrored = dot(cross(matrix.x, matrix.y), matrix.z) < 0;
        for (std::size_t i = 0; i < indices.size(); i += 3)
            for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2})
                to.indices.push_back(first + indices[i + corner]);
    }

    Shape shapeOf(const Node& node, const Affine& matrix) {
        std::span<const Affine> joints;
        if (node.skin != kNone) joints = pose_.joints(draft_.contents.skins[node.skin]);
        Shape shape;
        for (const Part& part : partsOf(node)) {
            const bool isSkinned = !joints.empty() && !part.influences.empty();
            append(shape.surface, part.indices, isSkinned ? Affine{} : matrix);
            for (std::size_t vertex = 0; vertex < part.vertices.size(); vertex++) {
                const Vec3 place = restingPlace(part, vertex, node.weights);
                shape.surface.points.push_back(
                    checked(isSkinned ? skinned(place, part.influences[vertex], joints) : matrix.point(place)));
            }
        }
        weld(shape.surface);
        shape.points = shape.surface.points;
        shape.extremes = extremes(shape.points);
        if (share_ < 1)
            simplify(shape.surface, static_cast<std::size_t>(share_ * shape.surface.indices.size() / 3), 0.05F);
        return shape;
    }

    void place(const Shape& shape, const Affine& matrix) {
        for (const Point& point : shape.points) bounds_ = enclose(bounds_, matrix.point(toVec3(point)));
        for (const Point& point : shape.extremes) hull_.push_back(checked(matrix.point(toVec3(point))));
        append(surface_, shape.surface.indices, matrix);
        for (const Point& point : shape.surface.points) surface_.points.push_back(checked(matrix.point(toVec3(point))));
    }

    Draft& draft_;
    Pose pose_;
    double share_ = 1;
    bool modest_ = true;
    Bounds bounds_ = kNothing;
    std::vector<Point> hull_;
    TriangleMesh surface_;
};

} // namespace

Status addShapes(Draft& draft) {
    return Shapes(draft).add();
}

} // namespace rondo::importers
