#include "tracks.hpp"

#include <algorithm>

namespace rondo::net {

std::string Tracks::pack(const InputFrame& frame) const {
    std::string packed;
    if (!frame.absent) packing_.pack(frame, packed);
    return packed;
}

bool Tracks::add(std::size_t track, std::string_view packed) {
    Track& to = tracks_[track];
    if (packed.empty()) {
        to.guess.clear();
    } else if (packed != to.latest) {
        std::optional<InputFrame> frame = packing_.unpack(packed);
        if (!frame) return false;
        to.guess = pack({.pressed = std::move(frame->pressed),
                         .axes = std::move(frame->axes),
                         .saves = frame->saves,
                         .absent = frame->absent,
                         .pointer = frame->pointer});
    }
    to.latest = to.ticks.emplace_back(packed);
    return true;
}

std::uint64_t Tracks::known() const {
    return first_ +
           std::ranges::min_element(tracks_, {}, [](const Track& it) { return it.ticks.size(); })->ticks.size();
}

void Tracks::forgetBefore(std::uint64_t tick) {
    for (; first_ < tick; first_++)
        for (Track& track : tracks_) track.ticks.pop_front();
}

const std::string& Tracks::at(const Track& track, std::uint64_t tick) const {
    return tick - first_ < track.ticks.size() ? track.ticks[tick - first_] : track.guess;
}

void Tracks::read(std::uint64_t tick, PackedTick& packed) const {
    for (std::size_t track = 0; track < tracks_.size(); track++) packed[track] = at(tracks_[track], tick);
}

bool Tracks::matches(std::uint64_t tick, const PackedTick& packed) const {
    for (std::size_t track = 0; track < tracks_.size(); track++)
        if (packed[track] != at(tracks_[track], tick)) return false;
    return true;
}

InputFrame Tracks::unpack(std::string_view packed) const {
    return packed.empty() ? InputFrame{.absent = true} : packing_.unpack(packed).value();
}

InputFrame Tracks::unpack(const PackedTick& packed) const {
    // Only the host speaks for the game, whatever a player's own frame says.
    const auto ofPlayer = [&](std::size_t player) {
        InputFrame frame = unpack(packed[player]);
        frame.loaded.clear();
        frame.saves = SaveProgress::Idle;
        return frame;
    };
    InputFrame frame = ofPlayer(0), game = unpack(packed[players()]);
    frame.loaded = std::move(game.loaded);
    frame.saves = game.saves;
    frame.events.insert_range(frame.events.begin(), game.events);
    frame.others.reserve(players() - 1);
    for (std::size_t player = 1; player < players(); player++) frame.others.push_back(ofPlayer(player));
    return frame;
}

} // namespace rondo::net
