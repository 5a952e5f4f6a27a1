#include "parts.hpp"

#include "vertices.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>

namespace rondo::importers {
namespace {

using Triangle = std::array<std::uint32_t, 3>;

constexpr std::size_t kMostDetails = 8, kFewestTriangles = 32;
/// A level with more than this share of the last one's triangles is not worth its bytes.
constexpr double kMostKept = 0.6;

/// Cuts a part across its longest side, again and again, until each piece is small enough.
class Cutter {
public:
    Cutter(const Part& part, std::vector<Part>& pieces)
        : part_(part), pieces_(pieces), triangles_(part.indices.size() / 3), local_(part.vertices.size(), kNone) {
        std::memcpy(triangles_.data(), part.indices.data(), part.indices.size() * sizeof(std::uint32_t));
    }

    void run() { cut(triangles_); }

private:
    void cut(std::span<Triangle> triangles) {
        std::vector<std::uint32_t> used, indices;
        for (const Triangle& triangle : triangles) {
            for (const std::uint32_t vertex : triangle) {
                if (local_[vertex] == kNone) {
                    local_[vertex] = used.size();
                    used.push_back(vertex);
                }
                indices.push_back(local_[vertex]);
            }
        }
        for (const std::uint32_t vertex : used) local_[vertex] = kNone;

        // The lower levels of detail together have at most as many indices again.
        const PartInfo size{.vertexCount = static_cast<std::uint32_t>(used.size()),
                            .indexCount = static_cast<std::uint32_t>(indices.size() * 2),
                            .detailCount = kMostDetails,
                            .jointCount = part_.influences.empty() ? 0U : 1U,
                            .targetCount = static_cast<std::uint32_t>(part_.morphs.size() / part_.vertices.size())};
        const std::size_t pieces = std::min((size.bytes() + kPieceBytes - 1) / kPieceBytes, triangles.size());
        if (pieces == 1) {
            pieces_.emplace_back(gather(part_, used)).indices = std::move(indices);
            return;
        }
        const std::size_t axis = longestAxis(used), half = triangles.size() * (pieces / 2) / pieces;
        const auto place = [&](const Triangle& triangle) {
            const auto at = [&](int corner) { return part_.vertices[triangle[corner]].position[axis]; };
            return at(0) + at(1) + at(2);
        };
        std::ranges::nth_element(triangles, triangles.begin() + half, {}, place);
        cut(triangles.first(half));
        cut(triangles.subspan(half));
    }

    [[nodiscard]] std::size_t longestAxis(std::span<const std::uint32_t> vertices) const {
        Point sides{};
        for (std::size_t axis = 0; axis < 3; axis++) {
            const auto along = [&](std::uint32_t vertex) { return part_.vertices[vertex].position[axis]; };
            const auto [low, high] = std::ranges::minmax(vertices, {}, along);
            sides[axis] = along(high) - along(low);
        }
        return std::ranges::max_element(sides) - sides.begin();
    }

    const Part& part_;
    std::vector<Part>& pieces_;
    std::vector<Triangle> triangles_;
    std::vector<std::uint32_t> local_;
};

/// For each vertex of each piece in turn, whether another piece has one in the same place. Those stay put at every
/// level of detail, so neighbours meet whichever levels they are drawn at.
std::vector<unsigned char> findSeams(std::span<const Part> pieces) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> owners;
    for (std::uint32_t piece = 0; piece < pieces.size(); piece++) {
        vertices.append_range(pieces[piece].vertices);
        owners.resize(vertices.size(), piece);
    }
    const std::vector<std::uint32_t> firsts = firstAtSamePlace(vertices);
    std::vector<unsigned char> locks(vertices.size());
    for (std::size_t vertex = 0; vertex < locks.size(); vertex++)
        if (owners[vertex] != owners[firsts[vertex]]) locks[firsts[vertex]] = meshopt_SimplifyVertex_Lock;
    for (std::size_t vertex = 0; vertex < locks.size(); vertex++) locks[vertex] = locks[firsts[vertex]];
    return locks;
}

void addDetails(Part& part, const unsigned char* locks) {
    const std::size_t full = part.indices.size(), count = part.vertices.size();
    part.details = {{0, static_cast<std::uint32_t>(full), 0}};
    if (!part.morphs.empty()) return; // what is flat at rest may be just what a target moves

    // Besides the shape, keep the shading, the painted colours, and the places where one joint hands over to another.
    using Traits = std::array<float, 7>;
    constexpr Traits kWeights{0.25F, 0.25F, 0.25F, 1, 1, 1, 0.5F};
    std::vector<Traits> traits;
    bool textured = false;
    for (const Vertex& vertex : part.vertices) {
        const auto color = [&](int channel) { return static_cast<float>(vertex.color[channel]) / UINT16_MAX; };
        traits.push_back({vertex.normal[0], vertex.normal[1], vertex.normal[2], color(0), color(1), color(2)});
        textured = textured || vertex.uv != part.vertices[0].uv;
    }
    for (std::size_t vertex = 0; vertex < part.influences.size(); vertex++) {
        const auto& [joints, weights] = part.influences[vertex];
        for (std::size_t i = 0; i < 4; i++)
            traits[vertex][6] += static_cast<float>(weights[i]) / UINT16_MAX * joints[i];
    }
    unsigned options = meshopt_SimplifyErrorAbsolute;
    if (!textured) options |= meshopt_SimplifyPermissive; // or nothing that is flat-shaded could be simplified
    if (!part.influences.empty()) options |= meshopt_SimplifyRegularize;

    const float* positions = part.vertices[0].position.data();
    const float mostError = meshopt_simplifyScale(positions, count, sizeof(Vertex)) / 4;
    std::vector<std::uint32_t> simpler(full);
    while (part.details.size() < kMostDetails && part.details.back().indexCount > 6 * kFewestTriangles) {
        const Detail last = part.details.back();
        float error = 0;
        const std::size_t kept =
            meshopt_simplifyWithAttributes(simpler.data(), &part.indices[last.firstIndex], last.indexCount, positions,
                                           count, sizeof(Vertex), traits[0].data(), sizeof(Traits), kWeights.data(),
                                           kWeights.size(), locks, last.indexCount / 9 * 3, mostError, options, &error);
        if (kept == 0 || kept > last.indexCount * kMostKept || part.indices.size() + kept > 2 * full) break;
        part.details.push_back(
            {last.firstIndex + last.indexCount, static_cast<std::uint32_t>(kept), last.deviation + error});
        part.indices.append_range(std::span(simpler).first(kept));
    }
}

void orderForGpu(Part& part) {
    constexpr float kCacheLoss = 1.05F; // how much of the vertex cache's good may be traded for less overdraw
    const std::size_t count = part.vertices.size();
    for (const Detail& detail : part.details) {
        std::uint32_t* indices = &part.indices[detail.firstIndex];
        meshopt_optimizeVertexCache(indices, indices, detail.indexCount, count);
        meshopt_optimizeOverdraw(indices, indices, detail.indexCount, part.vertices[0].position.data(), count,
                                 sizeof(Vertex), kCacheLoss);
    }
    std::vector<std::uint32_t> remap(count), order(count);
    meshopt_optimizeVertexFetchRemap(remap.data(), part.indices.data(), part.indices.size(), count);
    for (std::uint32_t vertex = 0; vertex < count; vertex++) order[remap[vertex]] = vertex;
    Part ordered = gather(part, order);
    for (const std::uint32_t index : part.indices) ordered.indices.push_back(remap[index]);
    ordered.details = std::move(part.details);
    part = std::move(ordered);
}

bool isStill(const MorphDelta& delta) {
    return delta.position == std::array<float, 4>{} && delta.normal == std::array<float, 4>{};
}

} // namespace

void optimiseParts(Draft& draft, const std::function<void(double)>& report) {
    double total = 0, done = 0;
    for (const Part& part : draft.parts) total += part.indices.size();

    std::vector<Part> pieces;
    for (Mesh& mesh : draft.contents.meshes) {
        const std::size_t first = pieces.size();
        for (Part& part : std::span(draft.parts).subspan(mesh.firstPart, mesh.partCount)) {
            Cutter(part, pieces).run();
            part = {};
        }
        mesh.firstPart = first;
        mesh.partCount = pieces.size() - first;

        const std::vector<unsigned char> seams = findSeams(std::span(pieces).subspan(first));
        const unsigned char* locks = seams.data();
        for (Part& piece : std::span(pieces).subspan(first)) {
            report(done / total);
            done += piece.indices.size();
            if (std::ranges::all_of(piece.morphs, isStill)) piece.morphs.clear();
            addDetails(piece, locks);
            locks += piece.vertices.size();
            orderForGpu(piece);
        }
    }
    draft.parts = std::move(pieces);
}

} // namespace rondo::importers
