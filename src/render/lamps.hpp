// The point and spot lights in view, sorted into slices of it so that a pixel pays only for those near it.
#pragma once

#include "shadow_views.hpp"

#include <span>

namespace rondo::render {

/// Matches `one_lamp` in shaders/lighting.wgsl.
struct PackedLamp {
    std::array<float, 3> position{};
    float inverseRange = 0;
    std::array<float, 3> direction{};
    float coneScale = 0;
    std::array<float, 3> color{};
    float coneOffset = 1;
    std::array<float, 3> shadow{};
    float unused = 0;
};

/// Matches `LampGrid` there.
struct LampGrid {
    static constexpr int kSlices = 32;
    using Bits = std::array<std::uint32_t, Environment::kMaxLamps / 32>;

    float nearest = 0, inverseDepth = 0;
    std::uint32_t groups = 0;
    alignas(16) std::array<std::array<Bits, kSlices>, 3> slices{}; ///< Across, down and in depth.
};

class Lamps {
public:
    /// Also gives the nearest that ask for shadows their views.
    void gather(const View& view, std::span<const Light> lights, ShadowViews& shadows);

    [[nodiscard]] std::span<const PackedLamp> packed() const { return packed_; }
    [[nodiscard]] const LampGrid& grid() const { return grid_; }

private:
    struct Seen {
        const Light* light;
        Sphere bounds;
        double gap; ///< From the camera to where it reaches.
    };

    void slice(const View& view);

    std::vector<Seen> seen_;
    std::vector<PackedLamp> packed_;
    LampGrid grid_;
};

} // namespace rondo::render
