// Rolling ground of a million triangles, as the bytes of a source model.
#pragma once

#include <rondo/core/libm.hpp>
#include <rondo/core/math.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace rondo {

struct Ground {
    static constexpr std::uint32_t kColumns = 1000, kRows = 500, kVertices = (kColumns + 1) * (kRows + 1);

    std::vector<std::array<float, 8>> vertices; ///< Position, normal and coordinates.
    std::vector<std::uint32_t> indices;

    Ground() {
        for (std::uint32_t index = 0; index < kVertices; index++) {
            const std::uint32_t column = index % (kColumns + 1), row = index / (kColumns + 1);
            const libm::SinCos x = libm::sinCos(column / 20.0), z = libm::sinCos(row / 30.0);
            const Vec3 up = normalized(Vec3{-x.cos * z.sin / 2, 1, -x.sin * z.cos / 3});
            std::ranges::copy(std::array{column / 10.0, x.sin * z.sin, row / 10.0, up.x, up.y, up.z,
                                         1.0 * column / kColumns, 1.0 * row / kRows},
                              vertices.emplace_back().begin());
            if (column == kColumns || row == kRows) continue;
            for (const std::uint32_t step : {0U, kColumns + 1, 1U, 1U, kColumns + 1, kColumns + 2})
                indices.push_back(index + step);
        }
    }

    [[nodiscard]] std::string obj() const {
        std::string text;
        for (const auto& [x, y, z, nx, ny, nz, u, v] : vertices)
            text += format("v {:.5f} {:.5f} {:.5f}\nvn {:.4f} {:.4f} {:.4f}\nvt {:.4f} {:.4f}\n", x, y, z, nx, ny, nz,
                           u, v);
        for (std::size_t i = 0; i < indices.size(); i += 3)
            text += format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", indices[i] + 1, indices[i + 1] + 1,
                           indices[i + 2] + 1);
        return text;
    }

    [[nodiscard]] std::string glb() const {
        const std::string first = bytesOf(vertices), second = bytesOf(indices);
        std::string json = format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}],
            "nodes": [{{"mesh": 0}}], "buffers": [{{"byteLength": {4}}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}}, "indices": 3}}]}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {2}, "byteStride": 32}},
                            {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {0}, "type": "VEC3"}},
                          {{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": {0}, "type": "VEC3"}},
                          {{"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": {0}, "type": "VEC2"}},
                          {{"bufferView": 1, "componentType": 5125, "count": {1}, "type": "SCALAR"}}]}})",
                                  kVertices, indices.size(), first.size(), second.size(), first.size() + second.size());
        json.append(-json.size() % 4, ' ');
        const auto word = [](std::size_t value) { return bytesOf(std::vector{static_cast<std::uint32_t>(value)}); };
        const std::string chunks = word(json.size()) + "JSON" + json + word(first.size() + second.size()) +
                                   std::string("BIN", 4) + first + second;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    template <class T>
    static std::string bytesOf(const std::vector<T>& items) {
        return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
    }
};

} // namespace rondo
