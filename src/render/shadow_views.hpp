// What each light that casts shadows must see, so that the camera's picture is right.
#pragma once

#include "lanes.hpp"
#include "view.hpp"

#include <rondo/gpu/resources.hpp>
#include <rondo/render/quality.hpp>

namespace rondo::render {

inline constexpr int kMaxCascades = 4, kMaxShadowedLamps = 10, kMaxShadowViews = 64;

/// A bit for each view: the cascades have the first four, and the lamps' follow.
using ViewMask = std::uint64_t;

/// Matches `Shadows` in shaders/shadows.wgsl.
struct ShadowUniforms {
    std::array<float, kMaxCascades> cascadeEnds{}, cascadePixels{};
    std::uint32_t cascades = 0, soft = 0;
    alignas(16) std::array<Matrix, kMaxShadowViews> toAtlas{};
};

void forEachView(ViewMask views, auto&& visit) {
    for (; views != 0; views &= views - 1) visit(std::countr_zero(views));
}

class ShadowViews {
public:
    struct Tile {
        Projector projector;
        gpu::Area area; ///< In the sun's atlas or the lamps'.
    };

    /// Starts a layer, with the cascades of `sun` if there is one.
    void begin(const View& view, const Quality& quality, const Light* sun, double distance);
    /// What `lamp_reaches` in shaders/shadows.wgsl takes. All zero if no more lamps may cast shadows.
    [[nodiscard]] std::array<float, 3> addLamp(const Light& lamp, Vec3 fromCamera);

    /// The views in which something with these bounds may shade what the camera sees.
    [[nodiscard]] ViewMask viewsOf(const Sphere& caster) const {
        const Float4 centre = lanesOf(caster.centre);
        const Float4 place = toSun_[0] * centre[0] + toSun_[1] * centre[1] + toSun_[2] * centre[2];
        const auto radius = static_cast<float>(caster.radius);
        const Float4 low = place - radius, high = place + radius;
        const Int4 shades = (high[0] >= reach_.lowX) & (low[0] <= reach_.highX) & (high[1] >= reach_.lowY) &
                            (low[1] <= reach_.highY) & (low[2] <= reach_.highZ) & (radius >= reach_.smallest);
        return (bitsOf(shades) & ((1U << cascadeCount_) - 1)) | (lampCount_ > 0 ? lampViewsOf(caster) : 0);
    }

    [[nodiscard]] int cascadeCount() const { return cascadeCount_; }
    /// One past the last of the lamps' views.
    [[nodiscard]] int end() const { return end_; }
    [[nodiscard]] const Tile& tile(int view) const { return tiles_[view]; }
    [[nodiscard]] PixelSize sunAtlasSize() const;
    [[nodiscard]] PixelSize lampAtlasSize() const;
    void describe(ShadowUniforms& uniforms) const;

private:
    struct Cascade {
        double end, pixel;
    };
    /// A lane for each cascade: the part of the camera's view that it serves, along the sun's axes.
    struct Reach {
        Float4 lowX{}, highX{}, lowY{}, highY{}, highZ{};
        Float4 smallest{}; ///< The radius under which a caster would not show.
    };
    struct Lamp {
        Sphere reach;
        int firstView;
        bool allRound;
    };

    [[nodiscard]] Vec3 alongSun(Vec3 v) const;
    void addCascade(const View& view, double start, double end, double distance);
    void addLampView(Vec3 position, Vec3 direction, double slope, double nearClip);
    [[nodiscard]] ViewMask lampViewsOf(const Sphere& caster) const;
    [[nodiscard]] int lampTileSize() const { return std::clamp(quality_.shadowSize / 4, 32, 768); }

    Quality quality_;
    Vec3 sunRight_, sunUp_, sunForward_;
    std::array<Float4, 3> toSun_{}; ///< The world's axes along those.
    Reach reach_;
    int cascadeCount_ = 0, lampCount_ = 0, end_ = kMaxCascades;
    std::array<Cascade, kMaxCascades> cascades_{};
    std::array<Lamp, kMaxShadowedLamps> lamps_{};
    std::array<Tile, kMaxShadowViews> tiles_;
};

} // namespace rondo::render
