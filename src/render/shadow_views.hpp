// What each light that casts shadows must see, so that the camera's picture is right.
#pragma once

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
        ViewMask mask = lampCount_ > 0 ? lampViewsOf(caster) : 0;
        const double x = dot(caster.centre, sunRight_), y = dot(caster.centre, sunUp_), radius = caster.radius;
        const double z = dot(caster.centre, sunForward_);
        for (int index = 0; index < cascadeCount_; index++) {
            const Cascade& cascade = cascades_[index];
            // No branches: whether one of a crowd is in a cascade is hard to guess.
            const bool shades = (x + radius >= cascade.low.x) & (x - radius <= cascade.high.x) &
                                (y + radius >= cascade.low.y) & (y - radius <= cascade.high.y) &
                                (z - radius <= cascade.high.z) & (radius >= cascade.smallest);
            mask |= ViewMask{shades} << index;
        }
        return mask;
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
        Vec3 low, high;  ///< Of the part of the camera's view that it serves, along the sun's axes.
        double smallest; ///< The radius under which a caster would not show.
        double end, pixel;
    };
    struct Lamp {
        Sphere reach;
        int firstView;
        bool allRound;
    };

    void addCascade(const View& view, double start, double end, double distance);
    void addLampView(Vec3 position, Vec3 direction, double slope, double nearClip);
    [[nodiscard]] ViewMask lampViewsOf(const Sphere& caster) const;
    [[nodiscard]] int lampTileSize() const { return std::clamp(quality_.shadowSize / 4, 32, 768); }

    Quality quality_;
    Vec3 sunRight_, sunUp_, sunForward_;
    int cascadeCount_ = 0, lampCount_ = 0, end_ = kMaxCascades;
    std::array<Cascade, kMaxCascades> cascades_{};
    std::array<Lamp, kMaxShadowedLamps> lamps_{};
    std::array<Tile, kMaxShadowViews> tiles_;
};

} // namespace rondo::render
