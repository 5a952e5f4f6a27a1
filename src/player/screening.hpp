// One simulation in one window: its picture, its sound, its devices and any overlay. It runs no ticks.
#pragma once

#include "local_input.hpp"
#include "title.hpp"

#include <rondo/player/hud.hpp>
#include <rondo/player/overlay.hpp>
#include <rondo/player/player.hpp>
#include <rondo/player/speakers.hpp>
#include <rondo/player/world_view.hpp>

namespace rondo::player {

/// What outlasts a reset.
struct Theatre {
    struct Detach {
        void operator()(Overlay* attached) const { attached->detach(); }
    };

    [[nodiscard]] static Result<Theatre> open(const WindowOptions& options);

    std::unique_ptr<platform::Window> window;
    render::Renderer renderer;
    std::unique_ptr<Overlay, Detach> overlay; ///< Last, so that it lets go of the two above while they are there.
};

class Screening : public Playing {
public:
    /// All must outlive it. The window is for `players` players, from `firstPlayer`.
    Screening(sim::Simulation& simulation, const WindowOptions& options, Theatre& theatre, std::size_t firstPlayer,
              std::size_t players);
    Screening(const Screening&) = delete;
    Screening& operator=(const Screening&) = delete;
    virtual ~Screening() = default;

    void receive(const platform::Event& event);

    [[nodiscard]] sim::Simulation& simulation() final { return simulation_; }
    [[nodiscard]] render::Renderer& renderer() final { return theatre_.renderer; }
    [[nodiscard]] WorldView& view() final { return view_; }
    [[nodiscard]] platform::Window* window() final { return theatre_.window.get(); }
    [[nodiscard]] const Error* failure() const final { return title_.failure ? &*title_.failure : nullptr; }
    [[nodiscard]] const Error* refusal() const final { return title_.refusal ? &*title_.refusal : nullptr; }

protected:
    /// What the devices and the HUD's buttons have done since the last call.
    [[nodiscard]] InputFrame& takeInput();
    /// After a tick that the player has not seen before.
    void present(std::span<const Cue> cues);
    [[nodiscard]] Status draw(double alpha);
    void setFailure(std::optional<Error> failure);
    void setRefusal(std::optional<Error> refusal);

    sim::Simulation& simulation_;
    Overlay* overlay_;
    WarningListener warn_;
    WorldView view_;
    Speakers speakers_;
    LocalInput input_;

private:
    Theatre& theatre_;
    Title title_;
    double drawnAt_;
};

} // namespace rondo::player
