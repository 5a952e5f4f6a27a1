#include "vertices.hpp"

#include <rondo/core/libm.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace rondo::importers {
namespace {

constexpr double kCreaseCosine = 0.85; // a little over 30 degrees, so that a twelve-sided cylinder is round
/// Where more triangles than this meet is the tip of a cone or the hub of a disc, and not worth the search.
constexpr std::size_t kMostNeighbours = 64;

bool lacksNormal(const Vertex& vertex) {
    return vertex.normal == Point{};
}

/// Gives each corner of each triangle a vertex of its own.
void addNormals(Part& part, MissingNormals missing) {
    part = gather(part, part.indices);
    std::vector<Vertex>& corners = part.vertices;
    part.indices.resize(corners.size());
    std::ranges::iota(part.indices, 0);

    std::vector<Vec3> faces;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const auto at = [&](int corner) { return toVec3(corners[first + corner].position); };
        faces.push_back(normalized(cross(at(1) - at(0), at(2) - at(0))));
    }
    // Weighted by its angle at the corner, a quad counts the same however it was cut.
    const auto weightOf = [&](std::uint32_t corner) {
        const std::uint32_t first = corner - corner % 3;
        const auto edge = [&](std::uint32_t step) {
            return normalized(toVec3(corners[first + (corner + step) % 3].position) - toVec3(corners[corner].position));
        };
        return libm::acos(std::clamp(dot(edge(1), edge(2)), -1.0, 1.0));
    };

    const std::vector<std::uint32_t> places = firstAtSamePlace(corners);
    std::vector<std::uint32_t> order = part.indices;
    std::ranges::stable_sort(order, {}, [&](std::uint32_t corner) { return places[corner]; });
    std::vector<Vec3> shares;
    for (auto start = order.begin(), end = start; start != order.end(); start = end) {
        end = std::find_if(start, order.end(), [&](std::uint32_t corner) { return places[corner] != places[*start]; });
        const std::span group(start, end);
        shares.clear();
        if (missing == MissingNormals::Creased && group.size() <= kMostNeighbours)
            for (const std::uint32_t corner : group) shares.push_back(faces[corner / 3] * weightOf(corner));
        for (const std::uint32_t corner : group) {
            if (!lacksNormal(corners[corner])) continue;
            const Vec3 own = faces[corner / 3];
            Vec3 sum;
            for (std::size_t other = 0; other < shares.size(); other++)
                if (dot(own, faces[group[other] / 3]) > kCreaseCosine) sum += shares[other];
            if (sum == Vec3{}) sum = own == Vec3{} ? kUp : own;
            corners[corner].normal = toPoint(normalized(sum) + Vec3{}); // adding turns -0 into 0, so that they merge
        }
    }
}

template <class T>
bool sameBytes(const T& a, const T& b) {
    return std::memcmp(&a, &b, sizeof a) == 0; // NOLINT(bugprone-suspicious-memory-comparison): there is no padding
}

int sameVertex(void* context, unsigned a, unsigned b) {
    const Part& part = *static_cast<const Part*>(context);
    bool same = sameBytes(part.vertices[a], part.vertices[b]) &&
                (part.influences.empty() || sameBytes(part.influences[a], part.influences[b]));
    for (std::size_t target = 0; same && target < part.morphs.size(); target += part.vertices.size())
        same = sameBytes(part.morphs[target + a], part.morphs[target + b]);
    return same ? 1 : 0;
}

void merge(Part& part) {
    const std::size_t count = part.vertices.size();
    std::vector<std::uint32_t> remap(count);
    std::vector<std::uint32_t> kept(
        part.influences.empty() && part.morphs.empty()
            ? meshopt_generateVertexRemap(remap.data(), part.indices.data(), part.indices.size(), part.vertices.data(),
                                          count, sizeof(Vertex))
            : meshopt_generateVertexRemapCustom(remap.data(), part.indices.data(), part.indices.size(),
                                                part.vertices[0].position.data(), count, sizeof(Vertex), sameVertex,
                                                &part));
    std::vector<std::uint32_t> indices = std::move(part.indices);
    for (std::uint32_t& index : indices) {
        kept[remap[index]] = index;
        index = remap[index];
    }
    part = gather(part, kept);
    part.indices = std::move(indices);
}

} // namespace

Status addPart(Import& import, Part part, MissingNormals missing) {
    part.indices.resize(part.indices.size() / 3 * 3);
    if (part.indices.empty()) return {};
    if (std::ranges::max(part.indices) >= part.vertices.size())
        return malformed("a triangle names a vertex that is not there");
    for (Vertex& vertex : part.vertices) {
        if (!isModest(toVec3(vertex.position))) return malformed("a vertex's position is huge, or not a number");
        // Exporters do leave these on slivers, where they cannot be seen.
        vertex.normal = isModest(toVec3(vertex.normal)) ? toPoint(normalized(toVec3(vertex.normal))) : Point{};
        if (!isModest({vertex.uv[0], vertex.uv[1]})) vertex.uv = {};
    }
    if (std::ranges::any_of(part.vertices, lacksNormal)) addNormals(part, missing);
    merge(part);
    import.draft.parts.push_back(std::move(part));
    return {};
}

Part gather(const Part& part, std::span<const std::uint32_t> vertices) {
    const auto pick = [&]<class T>(const std::vector<T>& from) {
        std::vector<T> picked;
        picked.reserve(from.size() / part.vertices.size() * vertices.size());
        for (std::size_t run = 0; run < from.size(); run += part.vertices.size())
            for (const std::uint32_t vertex : vertices) picked.push_back(from[run + vertex]);
        return picked;
    };
    return {.material = part.material,
            .vertices = pick(part.vertices),
            .influences = pick(part.influences),
            .morphs = pick(part.morphs)};
}

std::vector<std::uint32_t> firstAtSamePlace(std::span<const Vertex> vertices) {
    std::vector<std::uint32_t> firsts(vertices.size());
    if (!vertices.empty())
        meshopt_generatePositionRemap(firsts.data(), vertices[0].position.data(), vertices.size(), sizeof(Vertex));
    return firsts;
}

void Pull::add(std::uint16_t joint, float weight) {
    if (!std::isfinite(weight)) return;
    std::pair entry(weight, joint);
    for (auto& place : strongest_)
        if (entry.first > place.first) std::swap(entry, place);
}

Influences Pull::influences(std::uint16_t fallback) const {
    Influences result{{fallback}, {UINT16_MAX}};
    float total = 0;
    for (const auto& [weight, joint] : strongest_) total += weight;
    if (total == 0) return result;
    for (std::size_t i = 0; i < 4; i++) result.joints[i] = strongest_[i].second;
    for (std::size_t i = 1; i < 4; i++) {
        result.weights[i] = toUnorm16(strongest_[i].first / total);
        result.weights[0] -= result.weights[i];
    }
    return result;
}

std::uint16_t toUnorm16(float value) {
    return static_cast<std::uint16_t>(meshopt_quantizeUnorm(value, 16));
}

bool isModest(Vec3 v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1e15;
}

} // namespace rondo::importers
