// What the importers' tests share: a folder to bake from, and ways to write files into it.
#pragma once

#include "support/testing.hpp"

#include <rondo/assets/draft.hpp>
#include <rondo/core/text.hpp>
#include <rondo/importers/importers.hpp>

#include <png.h>

#include <algorithm>
#include <cmath>

namespace rondo::importers {

using namespace assets;
using Bytes = std::vector<std::uint8_t>;
using Codes = std::vector<std::string>;

template <class T>
std::string bytesOf(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

inline std::string png(unsigned width, const Bytes& rgba) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = width,
                    .height = static_cast<unsigned>(rgba.size() / 4 / width),
                    .format = PNG_FORMAT_RGBA};
    std::string bytes(rgba.size() + 1000, '\0');
    std::size_t size = bytes.size();
    png_image_write_to_memory(&image, bytes.data(), &size, 0, rgba.data(), 0, nullptr);
    return bytes.substr(0, size);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_TRUE(text.contains(from)) << from;
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

/// With the indices of its fullest level only.
inline Part partOf(const Model& model, std::size_t index = 0) {
    Model::Buffer buffer;
    const Geometry geometry = model.readPart(index, buffer).value();
    return {model.contents().parts[index].material,
            {std::from_range, geometry.vertices},
            {std::from_range, geometry.indices.first(geometry.details[0].indexCount)},
            {std::from_range, geometry.details},
            {std::from_range, geometry.influences},
            {std::from_range, geometry.morphs}};
}

inline std::size_t indexAt(const Part& part, Point position) {
    return std::ranges::find(part.vertices, position, &Vertex::position) - part.vertices.begin();
}

inline Vertex vertexAt(const Part& part, Point position) {
    return part.vertices.at(indexAt(part, position));
}

/// Of its largest level.
inline Bytes pixelsOf(const Model& model, std::size_t texture) {
    const std::string bytes = bytesOf(model.readTexture(texture).value());
    return {bytes.begin(), bytes.begin() + model.contents().textures[texture].offsetOf(1)};
}

inline Codes warningsOf(const Model& model) {
    Codes codes;
    for (const Error& warning : model.provenance().warnings) codes.push_back(warning.code);
    return codes;
}

/// Builds a glTF file around one buffer. `top` is the rest of its JSON.
class Gltf {
public:
    /// Adds a view and an accessor, which have the next index.
    template <class T>
    void add(const char* type, const std::vector<T>& numbers, std::string_view more = "") {
        const std::string_view name = type;
        const std::size_t width = name == "SCALAR" ? 1 : name == "MAT4" ? 16 : name.back() - '0';
        const int code = std::floating_point<T> ? 5126 : (sizeof(T) == 1 ? 5121 : 5123) - (std::is_signed_v<T> ? 1 : 0);
        const char* comma = count_ == 0 ? "" : ",\n";
        views_ += format(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", comma, buffer.size(),
                         numbers.size() * sizeof(T));
        accessors_ += format(R"({}{{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"{}}})", comma,
                             count_++, code, numbers.size() / width, type, more);
        buffer += bytesOf(numbers);
        buffer.append(-buffer.size() % 4, '\0');
    }

    [[nodiscard]] std::string json(std::string_view uri) const {
        return format("{{\"asset\": {{\"version\": \"2.0\"}},\n\"accessors\": [{}],\n\"bufferViews\": [{}],\n"
                      "\"buffers\": [{{\"uri\": \"{}\", \"byteLength\": {}}}],\n{}}}",
                      accessors_, views_, uri, buffer.size(), top);
    }

    [[nodiscard]] std::string glb() const {
        std::string text = replaced(json(""), R"("uri": "", )", "");
        text.append(-text.size() % 4, ' ');
        const auto word = [](std::size_t value) { return bytesOf(std::vector{static_cast<std::uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
               word(buffer.size()) + std::string("BIN", 4) + buffer;
    }

    std::string top, buffer;

private:
    std::string views_, accessors_;
    int count_ = 0;
};

/// Accessor 0 is its positions, and 1 its coordinates.
inline Gltf triangle(std::string_view material = "{}", std::string_view more = "") {
    Gltf file;
    file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    file.add<float>("VEC2", {0, 1, 1, 1, 0, 0});
    file.top = format(R"("nodes": [{{"mesh": 0}}], "materials": [{}], {}
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}])",
                      material, more);
    return file;
}

/// A triangle whose second corner is on a joint that a clip lifts, and which has a morph target.
inline Gltf rigged() {
    Gltf file = triangle();
    file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    file.add<float>("VEC4", {1, 0, 0, 0, 0, 1, 0, 0, 0.75F, 0.25F, 0, 0});
    file.add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1, //
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    file.add<float>("VEC3", {0, 0, 2, 0, 0, 0, 0, 0, 0});
    file.add<float>("SCALAR", {0, 2}, R"(, "min": [0], "max": [2])");
    file.add<float>("VEC3", {1, 0, 0, 1, 4, 0});
    file.add<float>("SCALAR", {0, 1});
    file.top = R"("scene": 0, "scenes": [{"nodes": [2, 1]}],
        "nodes": [{"name": "tip", "translation": [1, 0, 0]}, {"name": "body", "mesh": 0, "skin": 0},
                  {"name": "base", "children": [0]}],
        "skins": [{"joints": [2, 0], "inverseBindMatrices": 4}],
        "meshes": [{"extras": {"targetNames": ["poke"]}, "weights": [0], "primitives": [
            {"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "targets": [{"POSITION": 5}]}]}],
        "animations": [{"name": "lift",
            "samplers": [{"input": 6, "output": 7, "interpolation": "LINEAR"}, {"input": 6, "output": 8}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}},
                         {"sampler": 1, "target": {"node": 1, "path": "weights"}}]}])";
    return file;
}

inline constexpr const char* kQuadObj = "mtllib m.mtl\no quad\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                                        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\n"
                                        "usemtl paint\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";
inline constexpr const char* kTriangleStl = "solid t\n facet normal 0 0 0\n  outer loop\n   vertex 0 0 0\n"
                                            "   vertex 1 0 0\n   vertex 0 1e0 0\n  endloop\n endfacet\nendsolid t\n";

struct Baking : testing::Test {
    test::TempFolder folder;

    Result<Model> tryBaking(const std::string& name, std::string_view bytes) {
        folder.write(name, bytes);
        return bake({folder.path(), name}).and_then([](std::string baked) {
            return Model::fromBytes(std::move(baked));
        });
    }
    std::string outcome(const std::string& name, std::string_view bytes) {
        return test::outcome(tryBaking(name, bytes));
    }
    Model baked(const std::string& name, std::string_view bytes) {
        Result<Model> model = tryBaking(name, bytes);
        EXPECT_OK(model);
        return model.value();
    }
};

} // namespace rondo::importers
