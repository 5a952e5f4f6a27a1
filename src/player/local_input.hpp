// The players at this machine: their devices on the way in, and what the game asks of those on the way out.
//
//     LocalInput input(controls, &window, {.players = 2, .folder = saveFolder});
//     input.follow(simulation.world(), simulation.outbox().cues()); // once, after `start`
//     for (const platform::Event& event : window.poll()) input.receive(event);
//     RONDO_TRY(simulation.step(input.take()));
//     input.follow(simulation.world(), simulation.outbox().cues());
#pragma once

#include "input_queue.hpp"
#include "rebindings.hpp"
#include "rumbler.hpp"

#include <rondo/world/outbox.hpp>

#include <functional>

namespace rondo {
class World;
}

namespace rondo::player {

class LocalInput {
public:
    struct Options {
        std::size_t players = 1;     ///< How many share the devices.
        std::size_t firstPlayer = 0; ///< The game's number for the first of them, which `take` does not use.
        std::string folder;          ///< Where the controls that they choose are kept. Empty for nowhere.
        std::function<void(const Error&)> onWarning;
    };

    /// `window`, which may be null, must outlive this.
    LocalInput(const Controls& controls, platform::Window* window, Options options);

    void receive(const platform::Event& event);
    /// While no ticks run, or for a release that something else has taken.
    void receiveWhileStopped(const platform::Event& event) { queue_.addWhileStopped(event); }
    /// The next tick's frame, with any further local players as its `others`. Valid until the next call.
    [[nodiscard]] InputFrame& take();

    /// After a tick: rumbles, captures the mouse, rebinds or closes the window, as its cues ask.
    void follow(const World& world, std::span<const Cue> cues);
    /// While something else needs the pointer, it cannot be captured.
    void lendPointer(bool lent);
    [[nodiscard]] bool isPointerCaptured() const { return captured_; }
    [[nodiscard]] const TouchLayout& touchLayout() { return queue_.players()[0].touch().layout(); }

private:
    /// A name that is waiting for a control.
    struct Listening {
        std::size_t player = 0;
        std::string name;
    };

    void play(std::string_view kind, const Json& details);
    void listen(std::size_t player, const std::string& name);
    /// Returns whether the event has ended the wait.
    bool answer(const platform::Event& event);
    void applyRebindings(std::size_t player);
    void updateCapture();
    void warn(Status status) const;
    [[nodiscard]] std::string seatOf(std::size_t player) const { return Rebindings::seatOf(player, options_.players); }

    platform::Window* window_;
    Options options_;
    std::vector<Controls> unchanged_; ///< By player: what the game gives them.
    InputQueue queue_;
    Rebindings rebindings_;
    Rumbler rumbler_{window_};
    std::optional<Listening> listening_;
    std::vector<bool> wantsLabels_; ///< By player.
    bool capturesOnClick_, wantsCapture_ = false, captured_ = false, lent_ = false, paused_ = false;
};

} // namespace rondo::player
