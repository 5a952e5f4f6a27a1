#include <rondo/assets/outline.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::assets {
namespace {

template <class Named>
std::uint32_t indexOf(const std::vector<Named>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Named::name);
    return found == list.end() ? kNone : static_cast<std::uint32_t>(found - list.begin());
}

} // namespace

std::uint32_t Outline::findNode(std::string_view name) const {
    return indexOf(nodes, name);
}

std::uint32_t Outline::findClip(std::string_view name) const {
    return indexOf(clips, name);
}

Transform fit(const Bounds& bounds, const Fit& room) {
    const Vec3 size = bounds.size();
    const auto allowed = [](double limit, double extent) {
        return limit > 0 && extent > 0 ? limit / extent : HUGE_VAL;
    };
    double scale = std::min(allowed(room.footprint, std::max(size.x, size.z)), allowed(room.height, size.y));
    if (!std::isfinite(scale)) scale = 1;
    const Vec3 base = bounds.low + Vec3{size.x / 2, 0, size.z / 2};
    return {.position = base * -scale, .scale = {scale, scale, scale}};
}

} // namespace rondo::assets
