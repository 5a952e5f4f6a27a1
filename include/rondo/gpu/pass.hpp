// Drawing, described as plain data. Depth is reversed: greater is nearer.
#pragma once

#include <rondo/gpu/resources.hpp>

#include <array>
#include <span>
#include <string_view>

namespace rondo::gpu {

inline constexpr std::size_t kMaxStreams = 3, kMaxGroups = 3;

struct Attribute {
    enum class Type : std::uint8_t {
        Float2,
        Float3,
        Float4,
        Unorm8x4,
        Snorm8x4,
        Unorm16x2,
        Unorm16x4,
        Uint16x4,
        Uint32
    };

    std::uint32_t location = 0;
    Type type = Type::Float4;
    std::uint32_t offset = 0;
};

struct StreamLayout {
    std::uint32_t stride = 0;
    std::span<const Attribute> attributes;
    bool perInstance = false;
};

/// Which faces are drawn, by the way that they wind in the picture.
struct Faces {
    bool clockwise = false; ///< Of a front face.
    bool both = false;
};

enum class Depth : std::uint8_t { None, Test, TestAndWrite };

struct PipelineDesc {
    std::string_view shader;                ///< WGSL.
    std::string_view vertex = "vertex";     ///< Its entry points.
    std::string_view fragment = "fragment"; ///< Empty to draw depth alone.
    std::span<const StreamLayout> streams;
    std::array<std::span<const Slot>, kMaxGroups> groups; ///< Each one's bindings count from 0.
    std::optional<Format> colorFormat;
    int samples = 1;
    Faces faces;
    bool blended = false; ///< Puts premultiplied colour over what is there.
    Depth depth = Depth::None;
    float depthSlope = 0; ///< Moves a face away by this many pixels' worth of its own slope.
};

struct Draw {
    struct Stream {
        const BufferObject* buffer = nullptr;
        std::size_t offset = 0;

        bool operator==(const Stream&) const = default;
    };

    const PipelineObject* pipeline = nullptr;
    std::array<const BindingsObject*, kMaxGroups> groups{};
    std::uint32_t uniformBlock = 0; ///< For a `Slot::UniformsAtOffset`.
    std::array<Stream, kMaxStreams> streams{};
    const BufferObject* indices = nullptr; ///< 32 bits each. With none, vertices are taken in order.
    std::uint32_t first = 0, count = 3;    ///< Of the triangles' corners.
    std::uint32_t instances = 1;
    Area viewport; ///< All of a pass's draws have one, or none does.
    Area clip;     ///< Likewise, where there is no viewport. Nothing is drawn outside it.
};

struct Pass {
    const TextureObject* color = nullptr;
    /// Receives the average of a multisampled `color`, which then holds nothing.
    const TextureObject* resolve = nullptr;
    const TextureObject* depth = nullptr; ///< Starts at the far plane. It is kept only by a pass with no colour.
    std::optional<std::array<float, 4>> clearColor; ///< Linear. Without one, the pass draws over what is there.
    std::span<const Draw> draws;
};

} // namespace rondo::gpu
