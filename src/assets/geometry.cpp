#include <rondo/assets/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::assets {

void measure(Geometry& geometry) {
    std::array<float, 3> low{}, high{};
    if (!geometry.vertices.empty()) low = high = geometry.vertices.front().position;
    for (const Vertex& vertex : geometry.vertices) {
        for (std::size_t axis = 0; axis < 3; axis++) {
            low[axis] = std::min(low[axis], vertex.position[axis]);
            high[axis] = std::max(high[axis], vertex.position[axis]);
        }
    }
    for (std::size_t axis = 0; axis < 3; axis++) geometry.centre[axis] = low[axis] / 2 + high[axis] / 2;

    const auto squared = [](double x, double y, double z) { return x * x + y * y + z * z; };
    const auto [x, y, z] = geometry.centre;
    double radius = 0, reach = 0;
    for (const Vertex& vertex : geometry.vertices)
        radius = std::max(radius, squared(vertex.position[0] - x, vertex.position[1] - y, vertex.position[2] - z));
    for (const MorphDelta& delta : geometry.morphs)
        reach = std::max(reach, squared(delta.position[0], delta.position[1], delta.position[2]));
    geometry.radius = static_cast<float>(std::sqrt(radius));
    geometry.morphReach = static_cast<float>(std::sqrt(reach));
}

} // namespace rondo::assets
