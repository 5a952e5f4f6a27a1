// A game's controls, and players' hands on them.
#pragma once

#include "local_input.hpp"
#include "support/testing.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/world/world.hpp>

namespace rondo::player {

using Kind = platform::Event::Kind;
using Names = std::vector<std::string>;

/// For a game with `keys` at its top.
struct Hands {
    explicit Hands(const std::string& keys = "", const std::string& entities = "", LocalInput::Options options = {})
        : controls(read(keys, entities)), input(controls, nullptr, std::move(options)) {}

    Controls read(const std::string& keys, const std::string& entities) {
        SourceFiles files;
        files.add("game.json", format("{{{}\n\"scenes\": [{{\"id\": \"s\", \"entities\": [{}]}}]}}", keys, entities));
        const sim::Game game(std::move(files), "game.json", diagnostics);
        return game.valid() ? readControls(game, diagnostics) : Controls{};
    }

    InputFrame after(std::initializer_list<platform::Event> events) {
        for (const platform::Event& event : events) input.receive(event);
        return input.take();
    }

    /// The actions that a tap on a key gives.
    Names tap(std::string_view key, std::size_t player = 0) {
        return after({{Kind::KeyDown, key}, {Kind::KeyUp, key}}).player(player).justPressed;
    }

    void ask(const Cue& cue) { input.follow(world, {&cue, 1}); }

    Diagnostics diagnostics;
    Controls controls;
    LocalInput input;
    World world;
};

inline platform::Event stick(std::uint8_t axis, double value, std::uint8_t pad = 0) {
    return {.kind = Kind::PadAxis, .value = value, .index = axis, .pad = pad};
}

inline platform::Event button(std::uint8_t index, double value, std::uint8_t pad = 0) {
    return {.kind = Kind::PadButton, .value = value, .index = index, .pad = pad};
}

inline platform::Event motion(double dx, double dy) {
    return {.kind = Kind::PointerMove, .dx = dx, .dy = dy};
}

} // namespace rondo::player
