// A game that several peers play together. Guests send their input to the host, who passes on everyone's and has the
// last word on who plays when. It reads no clock. See docs/netplay.md.
//
//     const auto match = net::join(transport, {.host = address, .game = net::digestOf(loaded)});
//     while (!match->terms() && !match->isOver()) match->update(now());
//     ...                                     // start a simulation with the terms' seed and scene
//     match->play(simulation, packing, {.input = [&](std::uint64_t) { return readDevices(); }});
//     while (!match->isOver()) match->update(now());
#pragma once

#include <rondo/net/rollback.hpp>
#include <rondo/net/transport.hpp>
#include <rondo/sim/divergence.hpp>

namespace rondo::net {

inline constexpr std::uint32_t kProtocolVersion = 1;
inline constexpr std::uint32_t kMaxInputDelay = 60, kMaxWindow = 60;
inline constexpr std::size_t kMaxSpectators = 16;

/// What the host lays down for all.
struct Terms {
    std::size_t players = 2;
    std::uint32_t inputDelay = 2; ///< Ticks from a press to its effect, which it spends travelling.
    std::uint32_t window = 8;     ///< How many ticks may be guessed. 0 is pure lockstep.
    std::uint64_t seed = 1;
    std::string scene; ///< Empty for the entry scene.
    bool keepGoing = false;
    std::uint64_t lastTick = UINT64_MAX;
    double speed = 1; ///< A multiple of the game's tick rate, up to 1,000.
};

/// What peers must have in common: a hash of each file, by path.
using GameDigest = std::map<std::string, std::uint64_t>;
/// Of all that a loaded simulation has read.
[[nodiscard]] GameDigest digestOf(const sim::Simulation& simulation);

struct HostOptions {
    GameDigest game;
    std::string code; ///< What guests must know.
    Terms terms;
    bool spectates = false;               ///< Otherwise the host is player 0.
    std::optional<std::size_t> startWith; ///< How many players to wait for. By default, all.
    double timeout = 5;                   ///< Seconds of silence after which a peer is gone.
};

struct JoinOptions {
    Address host;
    GameDigest game;
    std::string code;
    bool spectates = false;
    std::optional<std::size_t> player;   ///< By default the first that nobody plays.
    std::uint64_t lastTick = UINT64_MAX; ///< Where to leave, if the host goes on.
    double timeout = 5;
};

struct MatchHooks {
    /// What this peer's player does in a tick. It is asked once for each, `inputDelay` ahead.
    std::function<InputFrame(std::uint64_t tick)> input;
    /// On the host, once for each tick: `sim::Saves::deliver`.
    std::function<void(InputFrame&)> deliver;
    /// A line for the user: "player 1 joins at tick 300".
    std::function<void(const std::string&)> onNews;
    TickListeners ticks;
};

enum class Stage : std::uint8_t {
    Connecting,
    Waiting,    ///< For enough players to begin.
    CatchingUp, ///< Running through the ticks that the others have played. It gives no cues.
    Playing,
    Stalled,   ///< Some input is too far behind.
    Comparing, ///< Looking for the cause of a desync.
    Leaving,
    Over,
};

/// How a guest's game came to differ from the host's.
struct Desync {
    std::size_t player = 0;
    std::uint64_t lastAgreed = 0;
    /// Whether the ticks differed again when both ran them once more. If not, `found.tick` is only where it was
    /// noticed.
    bool repeats = false;
    sim::Divergence found; ///< The host's values are the first.
};

struct LinkStatus {
    Address address;
    bool isHost = false;
    std::optional<std::size_t> player; ///< A guest's, unless it is a spectator.
    std::uint64_t tick = 0;
    double roundTrip = 0;                           ///< In seconds.
    double loss = 0;                                ///< The share of its packets that have lately not arrived.
    std::uint64_t bytesSent = 0, bytesReceived = 0; ///< With the headers of IPv4 and UDP.
};

struct MatchStatus {
    std::uint64_t confirmed = 0;
    RollbackCounts counts;
    double secondsStalled = 0;
    std::uint64_t packetsDropped = 0;    ///< Damaged, or from a stranger.
    std::vector<std::size_t> waitingFor; ///< The players that the start, or a stall, is waiting for.
    std::vector<LinkStatus> links;
};

class Match {
public:
    virtual ~Match() = default;

    /// Call it at least once a frame, with a time in seconds. It receives, runs the ticks that are due, and sends.
    virtual void update(double now) = 0;
    /// Once there are terms. `simulation` has just started under them, and must outlive the match.
    virtual void play(sim::Simulation& simulation, sim::InputPacking packing, MatchHooks hooks) = 0;
    /// Says goodbye, which takes a few more updates. When the host leaves, the match is over for all.
    virtual void leave() = 0;

    [[nodiscard]] virtual Stage stage() const = 0;
    /// The simulation is then at the last confirmed tick.
    [[nodiscard]] bool isOver() const { return stage() == Stage::Over; }
    /// Null until the host has let this peer in.
    [[nodiscard]] virtual const Terms* terms() const = 0;
    /// Which one this peer plays.
    [[nodiscard]] virtual std::optional<std::size_t> player() const = 0;
    /// How far to draw between the last two ticks.
    [[nodiscard]] virtual double alpha() const = 0;
    [[nodiscard]] virtual MatchStatus status() const = 0;
    /// Why it is over: a refusal, a silence, a desync. A tick that failed goes to `TickListeners::onConfirmed` instead.
    [[nodiscard]] virtual const Status& outcome() const = 0;
    [[nodiscard]] virtual const std::optional<Desync>& desync() const = 0;
};

/// `transport` must outlive the match.
[[nodiscard]] Result<std::unique_ptr<Match>> host(Transport& transport, HostOptions options);
[[nodiscard]] std::unique_ptr<Match> join(Transport& transport, JoinOptions options);

} // namespace rondo::net
