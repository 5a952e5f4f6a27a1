// Every player's input by tick, as far as it is known, and the best guess beyond.
#pragma once

#include <rondo/sim/input_packing.hpp>

#include <array>
#include <deque>

namespace rondo::net {

/// One tick of every track, packed.
using PackedTick = std::array<std::string, kMaxPlayers + 1>;

class Tracks {
public:
    Tracks(sim::InputPacking packing, std::size_t players) : packing_(std::move(packing)), tracks_(players + 1) {}

    [[nodiscard]] std::size_t players() const { return tracks_.size() - 1; }
    [[nodiscard]] std::string pack(const InputFrame& frame) const;

    bool add(std::size_t track, std::string_view packed);
    [[nodiscard]] std::uint64_t length(std::size_t track) const { return first_ + tracks_[track].ticks.size(); }
    [[nodiscard]] std::string_view latest(std::size_t track) const { return tracks_[track].latest; }
    [[nodiscard]] std::uint64_t known() const;
    void forgetBefore(std::uint64_t tick);

    void read(std::uint64_t tick, PackedTick& packed) const;
    [[nodiscard]] bool matches(std::uint64_t tick, const PackedTick& packed) const;
    [[nodiscard]] InputFrame unpack(const PackedTick& packed) const;

private:
    struct Track {
        std::deque<std::string> ticks;
        std::string latest;
        std::string guess; ///< What is held stays held, and nothing new happens.
    };

    [[nodiscard]] const std::string& at(const Track& track, std::uint64_t tick) const;
    [[nodiscard]] InputFrame unpack(std::string_view packed) const;

    sim::InputPacking packing_;
    std::vector<Track> tracks_;
    std::uint64_t first_ = 0; ///< The tick that each track begins with.
};

} // namespace rondo::net
