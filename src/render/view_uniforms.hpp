// A camera and an environment, as shaders/view.wgsl reads them.
#pragma once

#include "view.hpp"

namespace rondo::render {

struct ViewUniforms {
    using Floats = std::array<float, 3>;
    struct Sun {
        alignas(16) Floats toLight{};
        alignas(16) Floats color{};
    };

    ViewUniforms() = default;
    ViewUniforms(const View& view, const Environment& environment);

    Matrix toClip{};
    std::array<float, 4> eye{};
    Floats forward{};
    std::uint32_t sunCount = 0;
    Floats right{};
    float emissiveFactor = 1;
    Floats up{};
    float ambientIntensity = 1;
    Floats zenith{};
    float panoramaIntensity = 0;
    Floats horizon{};
    float panoramaTurns = 0;
    Floats ground{};
    float fogStart = 0;
    Floats fogColor{};
    float fogSlope = 0;
    std::array<float, 2> size{};
    float fogDensity = 0;
    std::array<Sun, Environment::kMaxSuns> suns; ///< The one that casts shadows is first.

private:
    void setSuns(const Environment& environment);
    void setSurroundings(const Environment& environment);
};

/// The directional light that casts shadows, or null.
[[nodiscard]] const Light* findShadowedSun(const Environment& environment);

} // namespace rondo::render
