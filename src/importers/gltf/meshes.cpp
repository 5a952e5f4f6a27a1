#include "meshes.hpp"

#include "accessors.hpp"
#include "vertices.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace rondo::importers::gltf {
namespace {

constexpr std::uint32_t kTriangles = 4, kStrip = 5, kFan = 6;

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Json& primitive)
        : document_(document), primitive_(primitive), attributes_(child(primitive, "attributes")) {}

    Part read(const MaterialUse& material, std::uint32_t mode, std::size_t targets) && {
        part_.material = material.index;
        const std::vector<float> positions = readFloats(document_, child(attributes_, "POSITION"), {.width = 3});
        part_.vertices.resize(positions.size() / 3, {.normal = {}});
        if (part_.vertices.empty()) return {};
        for (std::size_t i = 0; i < positions.size(); i++) part_.vertices[i / 3].position[i % 3] = positions[i];
        readShading(material);
        readInfluences();
        readMorphs(targets);
        readTriangles(mode);
        return std::move(part_);
    }

private:
    /// Calls `take` with each vertex's index and numbers, if the attribute is there.
    void each(const Json& reference, std::size_t width, auto take) {
        const std::vector<float> numbers = readFloats(document_, reference, {width, part_.vertices.size()});
        for (std::size_t vertex = 0; vertex * width < numbers.size(); vertex++) take(vertex, &numbers[vertex * width]);
    }

    void eachUv(const UvSource& source, auto take) {
        const auto [sin, cos] = libm::sinCos(source.rotation);
        each(child(attributes_, format("TEXCOORD_{}", source.set)), 2, [&](std::size_t vertex, const float* uv) {
            const double u = uv[0] * source.scale[0], v = uv[1] * source.scale[1];
            take(part_.vertices[vertex], static_cast<float>(cos * u + sin * v + source.offset[0]),
                 static_cast<float>(cos * v - sin * u + source.offset[1]));
        });
    }

    void readShading(const MaterialUse& material) {
        each(child(attributes_, "NORMAL"), 3, [&](std::size_t vertex, const float* normal) {
            std::copy_n(normal, 3, part_.vertices[vertex].normal.begin());
        });
        const Json& colors = child(attributes_, "COLOR_0");
        const std::size_t channels = document_.text(document_.itemOf("accessors", colors), "type") == "VEC3" ? 3 : 4;
        each(colors, channels, [&](std::size_t vertex, const float* color) {
            std::transform(color, color + channels, part_.vertices[vertex].color.begin(), toUnorm16);
        });
        eachUv(material.uv, [](Vertex& vertex, float u, float v) { vertex.uv = {u, v}; });
        if (material.secondUv) {
            eachUv(*material.secondUv,
                   [](Vertex& vertex, float u, float v) { vertex.secondUv = {toUnorm16(u), toUnorm16(v)}; });
        }
        // Tangents belong with the normals and coordinates that they were made for.
        if (!attributes_.find("NORMAL") || material.uv.rotation != 0) return;
        each(child(attributes_, "TANGENT"), 4, [&](std::size_t vertex, const float* tangent) {
            for (std::size_t i = 0; i < 4; i++)
                part_.vertices[vertex].tangent[i] = static_cast<std::int8_t>(meshopt_quantizeSnorm(tangent[i], 8));
        });
    }

    void readInfluences() {
        std::vector<Pull> pulls;
        for (int set = 0; const Json* reference = attributes_.find(format("JOINTS_{}", set)); set++) {
            const std::vector<std::uint32_t> joints = readIndices(document_, *reference, {4, part_.vertices.size()});
            if (joints.empty()) return;
            pulls.resize(part_.vertices.size());
            each(child(attributes_, format("WEIGHTS_{}", set)), 4, [&](std::size_t vertex, const float* weights) {
                for (std::size_t i = 0; i < 4; i++)
                    pulls[vertex].add(std::min<std::uint32_t>(joints[vertex * 4 + i], UINT16_MAX), weights[i]);
            });
        }
        for (const Pull& pull : pulls) part_.influences.push_back(pull.influences(0));
    }

    void readMorphs(std::size_t count) {
        const std::span<const Json> targets = document_.list(primitive_, "targets");
        if (targets.empty()) return;
        part_.morphs.resize(count * part_.vertices.size());
        for (std::size_t target = 0; target < targets.size(); target++) {
            MorphDelta* deltas = &part_.morphs[target * part_.vertices.size()];
            each(child(targets[target], "POSITION"), 3,
                 [&](std::size_t vertex, const float* by) { std::copy_n(by, 3, deltas[vertex].position.begin()); });
            each(child(targets[target], "NORMAL"), 3,
                 [&](std::size_t vertex, const float* by) { std::copy_n(by, 3, deltas[vertex].normal.begin()); });
        }
    }

    void readTriangles(std::uint32_t mode) {
        std::vector<std::uint32_t> corners = readIndices(document_, child(primitive_, "indices"), {});
        if (!primitive_.find("indices")) {
            corners.resize(part_.vertices.size());
            std::ranges::iota(corners, 0);
        }
        if (mode == kTriangles) {
            part_.indices = std::move(corners);
            return;
        }
        for (std::size_t i = 2; i < corners.size(); i++) {
            std::array triangle{corners[mode == kFan ? 0 : i - 2], corners[i - 1], corners[i]};
            if (mode == kStrip && i % 2 == 1) std::swap(triangle[0], triangle[1]);
            part_.indices.append_range(triangle);
        }
    }

    Document& document_;
    const Json &primitive_, &attributes_;
    Part part_;
};

} // namespace

std::uint32_t readMesh(Document& document, Materials& materials, const Json& mesh) {
    std::vector<std::string> targets;
    for (const Json& primitive : document.list(mesh, "primitives"))
        targets.resize(std::max(targets.size(), document.list(primitive, "targets").size()));
    const std::vector<Json>& names = child(child(mesh, "extras"), "targetNames").items;
    for (std::size_t target = 0; target < std::min(targets.size(), names.size()); target++)
        targets[target] = names[target].text;

    Import& import = document.import();
    for (const Json& primitive : document.list(mesh, "primitives")) {
        const std::uint32_t mode = document.whole(primitive, "mode", kTriangles);
        if (mode < kTriangles || mode > kFan) {
            import.warn("import.not-triangles", "its points and lines are left out");
            continue;
        }
        const MaterialUse& material = materials.use(child(primitive, "material"));
        Part part = PrimitiveReader(document, primitive).read(material, mode, targets.size());
        if (!document.status()) break;
        if (const Status added = addPart(import, std::move(part), MissingNormals::Flat); !added)
            document.fault(primitive, added.error().message);
    }
    return import.closeMesh(std::move(targets));
}

} // namespace rondo::importers::gltf
