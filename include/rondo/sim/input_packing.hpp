// One player's input for one tick, in few bytes. Nothing carries over from frame to frame, so any may be lost.
//
//     const InputPacking packing({"jump", "fire"}, {"moveX", "moveZ"});
//     packing.quantize(frame);     // what this machine's own simulation is then given
//     packing.pack(frame, bytes);
//     const std::optional<InputFrame> same = packing.unpack(bytes);
#pragma once

#include <rondo/world/input.hpp>

#include <optional>

namespace rondo::sim {

class InputPacking {
public:
    /// Both ends must have the same lists. A name that they lack is spelt out, and so costs more.
    InputPacking(std::vector<std::string> actions, std::vector<std::string> axes);

    /// Makes the frame one that `unpack` gives back exactly. It rounds numbers, and drops
    /// `Drop` events, `edits`, `others`, and whatever is past the limits of a packed frame.
    void quantize(InputFrame& frame) const;
    /// Appends the frame as `quantize` would leave it. An idle one is one byte.
    void pack(const InputFrame& frame, std::string& out) const;
    /// Nothing unless `bytes` are one whole frame. Any bytes are safe, and what they give can go in a replay.
    [[nodiscard]] std::optional<InputFrame> unpack(std::string_view bytes) const;

private:
    std::vector<std::string> actions_, axes_;
};

} // namespace rondo::sim
