#include "view.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::render {

Matrix Projector::matrix() const {
    Matrix columns{};
    std::size_t row = 0;
    for (const auto& [axis, offset] : {x, y, z, w}) {
        std::size_t column = 0;
        for (const double value : {axis.x, axis.y, axis.z, offset}) columns[column++][row] = static_cast<float>(value);
        row++;
    }
    return columns;
}

View::View(const Camera& camera, PixelSize size) : origin_(camera.position), size_(size), culls_(camera.culls) {
    const Quat rotation = normalized(camera.rotation);
    right_ = rotation * kRight;
    up_ = rotation * kUp;
    forward_ = rotation * kForward;
    aspect_ = static_cast<double>(std::max(size.width, 1)) / std::max(size.height, 1);
    pixel_ = 2.0 / std::max(size.height, 1);

    if (camera.projection == Camera::Projection::Perspective) {
        slope_ = libm::tan(radians(within(camera.fieldOfView, 0.001, 179)) / 2);
        near_ = within(camera.nearClip, 1e-6, 1e12);
        slantX_ = libm::hypot(1, slope_ * aspect_);
        slantY_ = libm::hypot(1, slope_);
    } else {
        halfHeight_ = within(camera.height, 1e-9, 1e15) / 2;
        near_ = within(camera.nearClip, -1e12, 1e12);
    }
    far_ = within(camera.farClip, near_ + 1e-3, 1e15);
}

Projector View::projector() const {
    const double depthScale = (perspective() ? near_ : 1) / (far_ - near_);
    return {.x = {right_ / halfWidthAt(1)},
            .y = {up_ / halfHeightAt(1)},
            .z = Coordinate{-forward_, far_} * depthScale,
            .w = perspective() ? Coordinate{forward_} : Coordinate{.offset = 1}};
}

} // namespace rondo::render
