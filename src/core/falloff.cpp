#include <rondo/core/falloff.hpp>
#include <rondo/core/libm.hpp>

#include <algorithm>

namespace rondo {

float Falloff::gainAt(double distance) const {
    const double near = std::max(1e-6, double{refDistance}), far = std::max(near, double{maxDistance});
    const double beyond = std::min(distance, far) - near;
    if (beyond <= 0 || rollOff <= 0) return 1;
    const double gain = model == DistanceModel::Linear    ? 1 - rollOff * beyond / (far - near)
                        : model == DistanceModel::Inverse ? near / (near + rollOff * beyond)
                                                          : libm::pow(1 + beyond / near, -double{rollOff});
    return gain > 0 ? static_cast<float>(gain) : 0;
}

} // namespace rondo
