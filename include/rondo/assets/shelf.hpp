// The models and pictures of one running game, by path. The simulation and whoever draws it share one, on one thread.
//
//     shelf.prefetch("models/ship.glb");                           // starts a worker on it
//     const Result<const Model*> ship = shelf.take("models/ship.glb"); // a tick waits, and reads its outline
//     const Load hull = shelf.request("textures/hull.png");        // a frame only polls
//
// What `take` answers for a path never changes, whatever becomes of the file. So a tick that runs again gets what it
// got the first time, and when data arrives never changes the simulation.
#pragma once

#include <rondo/assets/library.hpp>

#include <map>

namespace rondo::assets {

class Shelf {
public:
    /// Hears now and then of a load that the simulation is waiting for, and once more when that has finished.
    using WaitListener = std::function<void(std::string_view path, const Progress& progress)>;
    /// Outline digests by path. That of a load that failed is 0.
    using Digests = std::map<std::string, std::uint64_t, std::less<>>;

    /// With no root, only supplied files load.
    explicit Shelf(Library::Options options, WaitListener onWait = {});

    // For presentation

    /// Starts the load if need be, and never waits. A path that leaves the root gives one that fails.
    [[nodiscard]] Load request(std::string_view path);

    // For the simulation

    void prefetch(std::string_view path) { (void)request(path); }
    /// Waits for the outline. The model lasts as long as the shelf. An error's place is the file, as a whole.
    [[nodiscard]] Result<const Model*> take(std::string_view path);
    /// Like `take`, for checking a game before it runs: after an error, the next call looks at the disk again.
    [[nodiscard]] Result<const Model*> examine(std::string_view path);
    /// Makes room for a file from anywhere on the disk, which is read with its own folder as the root. Gives the path
    /// to load it by, which ends in the file's name and tells nothing of its folder. Each `occasion` reads it afresh.
    [[nodiscard]] std::string supply(const std::string& file, std::uint64_t occasion);

    // For replays

    /// Of every path that has been taken.
    [[nodiscard]] const Digests& digests() const { return digests_; }

private:
    [[nodiscard]] Result<Model> await(std::string_view path);

    bool hasRoot_;
    Library library_;
    WaitListener onWait_;
    std::map<std::string, Load, std::less<>> supplied_;
    std::map<std::string, Result<Model>, std::less<>> taken_;
    Digests digests_;
};

/// A clip or a node by its name, else as NodeTool spells an index: "clip:2", "node:0". Otherwise `kNone`.
[[nodiscard]] std::uint32_t clipNamed(const Outline& outline, std::string_view name);
[[nodiscard]] std::uint32_t nodeNamed(const Outline& outline, std::string_view name);
/// A morph target by its name, else by its index in decimal. Otherwise `kNone`.
[[nodiscard]] std::uint32_t targetNamed(const Mesh& mesh, std::string_view name);

} // namespace rondo::assets
