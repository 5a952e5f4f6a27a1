// Input frames as a stream of bytes. A tick costs only what changed in it, and a name is spelt only once.
#pragma once

#include <rondo/sim/coding.hpp>

#include <rondo/world/input.hpp>

#include <array>
#include <map>

namespace rondo::sim {

/// The parts of a player's frame, in the order of their bits. From `Pressed` to `Absent`, a part lasts until it is
/// given again.
enum class InputPart : std::uint8_t {
    Events,
    JustPressed,
    Loaded,
    Pressed,
    Axes,
    Look,
    Saves,
    Pointer,
    Absent,
    Labels,
    Edits,
    Count
};

class InputEncoder {
public:
    using Names = std::map<std::string, std::size_t>;

    /// Adds a tick. If it passes a limit, this says which, and the encoder has only the earlier ticks to give.
    [[nodiscard]] std::string_view add(const InputFrame& frame);
    /// Appends the ticks since the last call.
    void moveTo(std::string& out);

    [[nodiscard]] std::size_t nameCount() const { return names_.size(); }
    /// Goes back to a `moveTo` at which there were that many names, and `last` was the latest tick's frame.
    void goBack(std::size_t nameCount, const InputFrame& last);

private:
    using Parts = std::array<std::string, static_cast<std::size_t>(InputPart::Count)>;

    /// Each part of an empty frame.
    [[nodiscard]] static const Parts& unchanged();
    /// Appends to `tick_` the bits of the parts that are given, and those parts. Says which limit it passed, if any.
    [[nodiscard]] std::string_view addPlayer(const InputFrame& frame, Parts& lasting);

    std::string bytes_, tick_, parts_, part_;
    std::vector<Parts> lasting_{unchanged()}; ///< By player.
    Names names_;
    std::uint32_t quietTicks_ = 0; ///< How many the last byte stands for.
};

class InputDecoder : public Decoder {
public:
    /// The bytes must outlive the decoder.
    using Decoder::continueWith;
    using Decoder::Decoder;

    /// Moves `frame` on by a tick.
    void next();
    [[nodiscard]] const InputFrame& frame() const { return frame_; }
    [[nodiscard]] bool exhausted() const { return quietTicks_ == 0 && rest().empty(); }

    void name(std::string& value);

private:
    void readParts(InputFrame& frame, std::uint32_t given);

    InputFrame frame_;
    std::vector<std::string> names_;
    std::uint32_t quietTicks_ = 0; ///< Still to come.
};

} // namespace rondo::sim
