// What passes between the player and the solver's module. Both are wasm32, so plain data crosses as its bytes.
//
// A request is any number of calls, each a `Call` and its arguments. Only the last may have a reply.
#pragma once

#include "3d/engine.hpp"

#include <cstring>
#include <utility>

namespace rondo::physics::rigid {

/// Each is the function of that name in engine.hpp. A shape or an engine goes as its address in the solver's memory.
enum class Call : std::uint8_t {
    BuildShape,
    ReleaseShape,
    CreateEngine,
    // These have the engine as their first argument.
    DestroyEngine,
    CreateBody,
    DestroyBody,
    TuneBody,
    SetPose,
    SetVelocities,
    AddImpulse,
    Wake,
    WakeAround,
    Read,
    CenterOfMass,
    CreateJoint,
    DestroyJoint,
    SetMotor,
    Step,
    Raycast,
    Sweep,
    Overlap,
    Save,
    Restore,
};

/// Every item starts at a multiple of eight bytes, so that a list can be used where it lies.
constexpr std::size_t padded(std::size_t size) {
    return (size + 7) & ~std::size_t{7};
}

/// Grows to the largest message, and stays so.
class Message final : public SnapshotWriter, public SnapshotReader {
public:
    using SnapshotWriter::list;

    /// Starts again with `size` bytes to be read, and returns where they must be put.
    std::byte* reset(std::size_t size = 0) {
        size_ = taken_ = 0;
        return extend(size);
    }
    [[nodiscard]] std::span<const std::byte> all() const { return {bytes_.data(), size_}; }
    [[nodiscard]] bool finished() const { return taken_ == size_; }

    template <PlainData... Items>
    void put(const Items&... items) {
        (std::memcpy(extend(sizeof items), &items, sizeof items), ...);
    }
    /// Room for a list, which lasts until the next write.
    template <PlainData T>
    std::span<T> putList(std::size_t count) {
        put(count);
        return {reinterpret_cast<T*>(extend(count * sizeof(T))), count};
    }

    template <PlainData T>
    const T& take() {
        return *reinterpret_cast<const T*>(advance(sizeof(T)));
    }
    template <PlainData T>
    std::span<const T> takeList() {
        const std::size_t count = take<std::size_t>();
        return {reinterpret_cast<const T*>(advance(count * sizeof(T))), count};
    }
    std::string takeText() {
        const std::span text = takeList<char>();
        return {text.begin(), text.end()};
    }

private:
    void bytes(std::span<const std::byte> data) override { std::memcpy(extend(data.size()), data.data(), data.size()); }
    void bytes(std::span<std::byte> data) override { std::memcpy(data.data(), advance(data.size()), data.size()); }

    std::byte* extend(std::size_t size) {
        const std::size_t start = std::exchange(size_, size_ + padded(size));
        if (size_ > bytes_.size()) bytes_.resize(size_ + size_ / 2);
        return bytes_.data() + start;
    }
    const std::byte* advance(std::size_t size) { return bytes_.data() + std::exchange(taken_, taken_ + padded(size)); }

    std::vector<std::byte> bytes_;
    std::size_t size_ = 0, taken_ = 0;
};

} // namespace rondo::physics::rigid
