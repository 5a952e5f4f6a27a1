#include "capture.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::importers {
namespace {

/// Captures have Y pointing down.
constexpr Quat kUpright{0, 0, 1, 0};
/// Far enough for any capture, and near enough that its square is a float.
constexpr float kFarthest = 1e9F;
/// A few wild coefficients must not cost the rest their precision.
constexpr float kLargestCoefficient = 4;
/// The bounds leave out this share of the splats on each side, as most captures have a few strays.
constexpr double kStrays = 0.002;

struct Ranked {
    float prominence;
    std::uint32_t row;
};

/// The most prominent first, so that a cloud that is streaming in soon has its shape.
std::vector<Ranked> rank(Import& import, const Capture& capture) {
    std::vector<Ranked> ranked;
    for (std::uint32_t index = 0; index < capture.count; index++) {
        const Capture::Row row = capture.row(index);
        const auto [x, y, z] = row.spread;
        const float prominence = (x * y + y * z + z * x) * row.colorAndOpacity[3];
        const bool placed = std::ranges::all_of(row.position, [](float part) { return std::abs(part) < kFarthest; });
        if (placed && std::isfinite(prominence)) ranked.push_back({prominence, index});
    }
    if (ranked.size() < capture.count)
        import.warn("import.bad-splats",
                    format("{} of {} splats were left out, as their place or size is not a usable number",
                           capture.count - ranked.size(), capture.count));
    std::ranges::stable_sort(ranked, std::greater(), &Ranked::prominence);
    return ranked;
}

void addHarmonics(const Capture& capture, std::span<const Ranked> ranked, Draft& draft) {
    CloudInfo& info = draft.contents.cloud;
    info.degree = capture.coefficients >= 15 ? 3 : capture.coefficients >= 8 ? 2 : capture.coefficients >= 3 ? 1 : 0;
    const std::size_t used = info.degree * (info.degree + 2);
    const auto forEachCoefficient = [&](auto&& visit) {
        for (std::size_t splat = 0; splat < ranked.size(); splat++) {
            for (std::size_t index = 0; index < 3 * used; index++) {
                const float value =
                    capture.coefficient(ranked[splat].row, index % 3 * capture.coefficients + index / 3);
                visit(splat * info.harmonicBytes() + index,
                      std::isnan(value) ? 0 : std::clamp(value, -kLargestCoefficient, kLargestCoefficient));
            }
        }
    };
    float largest = 0;
    forEachCoefficient([&](std::size_t, float value) { largest = std::max(largest, std::abs(value)); });
    if (largest < 1e-4F) {
        info.degree = 0;
        return;
    }
    info.harmonicScale = largest;
    draft.harmonics.resize(ranked.size() * info.harmonicBytes());
    forEachCoefficient([&](std::size_t place, float value) {
        draft.harmonics[place] = static_cast<std::int8_t>(std::lround(value / largest * 127));
    });
}

void measure(Draft& draft) {
    CloudInfo& info = draft.contents.cloud;
    std::array<float, 3> low{}, high{};
    std::vector<float> along(draft.splats.size());
    const auto strays = static_cast<std::ptrdiff_t>(static_cast<double>(along.size()) * kStrays);
    for (std::size_t axis = 0; axis < 3; axis++) {
        std::ranges::transform(draft.splats, along.begin(),
                               [axis](const Splat& splat) { return splat.position[axis]; });
        std::ranges::nth_element(along, along.begin() + strays);
        low[axis] = along[strays];
        std::ranges::nth_element(along, along.end() - 1 - strays);
        high[axis] = *(along.end() - 1 - strays);
        info.centre[axis] = (low[axis] + high[axis]) / 2;
    }
    for (const Splat& splat : draft.splats) {
        const auto [x, y, z] = splat.position;
        const double away = length(Vec3{x - info.centre[0], y - info.centre[1], z - info.centre[2]});
        info.radius = std::max(info.radius, static_cast<float>(away) + 3.5F * fromHalf(std::ranges::max(splat.spread)));
    }

    Outline& outline = draft.outline;
    outline.bounds = {{-high[0], -high[1], low[2]}, {-low[0], -low[1], high[2]}};
    for (const float x : {-high[0], -low[0]})
        for (const float y : {-high[1], -low[1]})
            for (const float z : {low[2], high[2]}) outline.hull.push_back({x, y, z});
}

} // namespace

Status addCloud(Import& import, const Capture& capture) {
    if (capture.count > CloudInfo::kMaxSplats)
        return fail("import.too-large",
                    format("there are {} splats, and the most is {}", capture.count, CloudInfo::kMaxSplats));
    import.supervisor().report("splats", 0.2);
    const std::vector<Ranked> ranked = rank(import, capture);
    if (ranked.empty()) return fail("import.empty", "there are no splats in this file");

    Draft& draft = import.draft;
    draft.splats.reserve(ranked.size());
    for (const Ranked& entry : ranked) {
        const Capture::Row row = capture.row(entry.row);
        const auto [w, x, y, z] = row.rotation;
        draft.splats.push_back(makeSplat(row.position, row.colorAndOpacity, row.spread, {x, y, z, w}));
    }
    import.supervisor().report("harmonics", 0.5);
    addHarmonics(capture, ranked, draft);
    measure(draft);
    draft.outline.nodes.push_back({.name = "splats", .rest = {.rotation = kUpright}});
    return {};
}

} // namespace rondo::importers
