// The heap of boxes on Jolt alone: no listener, no read-back and no history.
#pragma once

#include <rondo/core/math.hpp>

#include <memory>
#include <span>

class BareJolt {
public:
    /// Unit cubes that never sleep, above a floor.
    explicit BareJolt(std::span<const rondo::Transform> boxes);
    ~BareJolt();

    void step();
    [[nodiscard]] double meanHeight() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};
