// The player's saves. They lie outside the simulation: requests come from its outbox, and results go back as input,
// so history never needs them.
//
//     saves.serve(simulation.outbox().requests(), simulation); // once, after `start`
//     saves.deliver(frame);
//     RONDO_TRY(simulation.step(frame));
//     saves.serve(simulation.outbox().requests(), simulation);
//     for (const Error& warning : saves.takeWarnings()) report(warning);
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/core/state.hpp>
#include <rondo/world/input.hpp>
#include <rondo/world/outbox.hpp>

#include <deque>
#include <map>

namespace rondo::sim {

class FileWriter;
class Game;
class Simulation;

/// Nothing here stops a game: what goes wrong is a warning.
class Saves {
public:
    static constexpr std::size_t kMostSlots = 16; ///< In each scope.
    static constexpr std::size_t kMostResultsPerTick = 2, kMostWaiting = 8;
    static constexpr std::size_t kMostDataBytes = 16 << 10, kMostSnapshotBytes = 4 << 20;

    /// Kept in memory alone.
    Saves();
    /// Kept in `folder` too, which is made by the first save. Another thread writes the files.
    explicit Saves(std::string folder);
    Saves(Saves&&) noexcept;
    Saves& operator=(Saves&&) noexcept;
    ~Saves();

    /// Fills slots in memory from `{"progress": {SLOT: DATA}, "settings": {SLOT: DATA}}`.
    void preload(const SourceFile& file, Diagnostics& diagnostics);

    /// Carries out a completed tick's requests, in order. `simulation` is the game after that tick.
    void serve(std::span<const StorageRequest> requests, const Simulation& simulation);
    /// Gives the frame the results that have waited longest, and how saves are getting on, unless it has its own.
    /// A saved game to resume comes alone, and the next frame then begins by saying again what devices there are.
    void deliver(InputFrame& frame);
    /// Waits until every save is on the disk, as the destructor does.
    void flush();
    [[nodiscard]] std::vector<Error> takeWarnings();

    /// The slots that are in memory, as members of an object in the form that `preload` reads.
    void describe(Visitor& visitor) const;

private:
    struct Slot {
        std::string data;
        std::string snapshot; ///< The bytes of a `SavedGame`, or none.
    };
    /// By name. None for a file that has not been read yet.
    using Slots = std::map<std::string, std::optional<Slot>, std::less<>>;

    [[nodiscard]] static Result<Slot> readSlot(const std::string& path);
    Status save(const StorageRequest& request, const Simulation& simulation);
    Status load(const StorageRequest& request);
    void noteDevices(std::span<const InputEvent> events);
    [[nodiscard]] Slots& slotsOf(const std::string& scope);
    [[nodiscard]] std::string pathOf(const StorageRequest& request) const;

    std::string folder_;
    std::map<std::string, Slots, std::less<>> scopes_;
    std::deque<LoadedData> waiting_;
    std::vector<Error> warnings_;
    std::unique_ptr<FileWriter> writer_;
    std::vector<InputEvent> devices_; ///< The last word on the view, the pointer, and each gamepad and its sticks.
    bool lastRefused_ = false, justResumed_ = false;
};

/// The folder for this game's saves, among the user's data. Fails if the environment names no such place.
[[nodiscard]] Result<std::string> saveFolderOf(const Game& game);

} // namespace rondo::sim
