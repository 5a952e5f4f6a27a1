// Shows a simulation: playing in a window, or as one picture.
//
//     if (player::hasDisplay()) return player::play(simulation, {.window = {.title = "Bounce"}});
//     return player::capture(simulation, "bounce.png");
#pragma once

#include <rondo/assets/shelf.hpp>
#include <rondo/player/controls.hpp>
#include <rondo/render/quality.hpp>

#include <functional>

namespace rondo {
class World;
struct InputFrame;
} // namespace rondo
namespace rondo::net {
class Match;
struct MatchHooks;
} // namespace rondo::net
namespace rondo::sim {
class InputPacking;
class Simulation;
struct Reload;
} // namespace rondo::sim

namespace rondo::player {

class Overlay;
class Particles;

/// Hears once of each thing that is wrong with a file that only the picture needs.
using WarningListener = std::function<void(const Error&)>;

struct WindowOptions {
    std::string title;
    int width = 1280, height = 720;
    std::optional<render::Quality> quality; ///< By default high, but low if there is no GPU.
    WarningListener onWarning;
    Controls controls;          ///< From `readControls`. With none, the game gets only the devices' events.
    std::string controlsFolder; ///< Where the controls that players choose are kept. Empty for nowhere.
    Overlay* overlay = nullptr; ///< Such as the tools.
};

struct PlayOptions {
    WindowOptions window;
    std::size_t players = 1;            ///< How many share it.
    std::optional<std::uint64_t> ticks; ///< Close after this many.
    /// Called before every step with new input, to add to what the devices did.
    std::function<void(InputFrame&)> beforeTick;
    /// Called after every step, with its input and outcome.
    std::function<void(const sim::Simulation&, const InputFrame&, const Status&)> afterTick;
    /// If given, the game's files are watched, and it is called at the start and whenever one has been saved.
    /// It is to return `Simulation::reload()`, having shown the user what came of that.
    std::function<sim::Reload()> reload;
    std::function<void(const assets::Shelf::Edit&)> onAssetEdit;
    /// For a reset: starts the game afresh from its files, and may change the options for it. The old simulation must
    /// last until the next step. With none, a reset goes back to tick 0.
    std::function<Result<sim::Simulation*>(PlayOptions&)> restart;
};

struct CaptureOptions {
    int width = 1280, height = 720;
    std::optional<render::Quality> quality; ///< By default high.
    WarningListener onWarning;
    std::uint32_t player = 0; ///< Whose view.
    /// Advanced after each tick up to this one. With none, only emitters that are running have particles.
    Particles* particles = nullptr;
};

/// Whether a window can be opened.
[[nodiscard]] bool hasDisplay();

/// Plays a started simulation until its window is closed, or SIGINT or SIGTERM arrives.
/// After a failed tick the game waits, showing the last good one, and tries that tick's input again after each edit;
/// with `ticks` set it returns instead.
/// The errors returned are the window's and the GPU's, never the game's.
[[nodiscard]] Status play(sim::Simulation& simulation, const PlayOptions& options);

/// Plays a match that has its terms, and leaves it when the window closes. The devices give the input, unless
/// `hooks.input` does; of `hooks.ticks`, only `onConfirmed` is called. The match still has to be updated until it is
/// over.
[[nodiscard]] Status play(sim::Simulation& simulation, net::Match& match, const net::MatchHooks& hooks,
                          const WindowOptions& options, bool closesWhenOver = false);
/// How a match packs the input of a game with these controls.
[[nodiscard]] sim::InputPacking packingFor(const Controls& controls);

/// Draws a game as it is, with no window, and saves the picture. It waits for every model and texture that shows.
[[nodiscard]] Status capture(const sim::Simulation& simulation, const std::string& pngPath,
                             const CaptureOptions& options = {});
/// The same for a bare world, which has no files.
[[nodiscard]] Status capture(const World& world, const std::string& pngPath, const CaptureOptions& options = {});

} // namespace rondo::player
