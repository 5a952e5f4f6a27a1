// The models, pictures, sounds and fonts of one running game, by path. The simulation and whoever shows it share one,
// on one thread.
//
//     shelf.prefetch("models/ship.glb");                               // starts a worker on it
//     const Result<const Model*> ship = shelf.take("models/ship.glb"); // a tick waits, and reads its outline
//     const Load hull = shelf.request("textures/hull.png");            // a frame only polls
//     const Result<Shelf::Bytes> font = shelf.read("title.ttf", checkFont); // sounds and fonts are not baked
//
// What `take` and `measure` answer for a path never changes, whatever becomes of the file. So a tick that runs again
// gets what it got the first time, and when data arrives never changes the simulation. `request` and `read` follow
// edits, as long as the simulation could not tell the difference:
//
//     if (std::exchange(seen, shelf.revision()) != shelf.revision())
//         std::erase_if(cache, [&](const auto& held) { return held.revision != shelf.revisionOf(held.path); });
#pragma once

#include <rondo/assets/library.hpp>

#include <map>

namespace rondo::assets {

class Shelf {
public:
    /// Hears now and then of a load that the simulation is waiting for, and once more when that has finished.
    using WaitListener = std::function<void(std::string_view path, const Progress& progress)>;
    /// By path, a model's outline digest or a file's measure plus one. That of a load that failed is 0.
    using Digests = std::map<std::string, std::uint64_t, std::less<>>;
    /// A file that is used as it is. It never changes, and any thread may hold it.
    using Bytes = std::shared_ptr<const std::string>;
    /// Says whether such a file is usable. Any thread may call it.
    using Check = Status (*)(std::string_view bytes);
    /// Likewise, and gives all that the simulation is to know of it: a sound's length.
    using Measure = Result<std::uint64_t> (*)(std::string_view bytes);

    /// What came of a file that was saved.
    struct Edit {
        enum class Outcome : std::uint8_t {
            Shown,
            NeedsReset, ///< The simulation could tell the difference, so the old one stays on this shelf.
            Broken,     ///< The old one stays.
        };

        std::string path;
        Outcome outcome = Outcome::Shown;
        std::vector<Error> problems; ///< An error if it is broken, and any warnings.
    };

    /// With no root, only supplied files load.
    explicit Shelf(Library::Options options, WaitListener onWait = {});
    Shelf(const Shelf&) = delete;
    Shelf& operator=(const Shelf&) = delete;
    ~Shelf();

    // For presentation

    /// Starts the load if need be, and never waits. A path that leaves the root gives one that fails.
    [[nodiscard]] Load request(std::string_view path);
    /// The first call reads the disk, and the answer is kept, good or bad. An error's place is the file, as a whole.
    [[nodiscard]] Result<Bytes> read(std::string_view path, Check check = nullptr);
    /// Goes up with each edit that is shown.
    [[nodiscard]] std::uint64_t revision() const;
    /// What `revision` became when `request` or `read` last changed its answer for `path`. At first 0.
    [[nodiscard]] std::uint64_t revisionOf(std::string_view path) const;

    // For the simulation

    void prefetch(std::string_view path) { (void)request(path); }
    /// Waits for the outline. The model lasts as long as the shelf. An error's place is the file, as a whole.
    [[nodiscard]] Result<const Model*> take(std::string_view path);
    /// `take` for a file that is not baked. A path has one `how`.
    [[nodiscard]] Result<std::uint64_t> measure(std::string_view path, Measure how);
    /// Like `take`, `measure` and `read`, for checking a game before it runs: after an error, the next call looks at
    /// the disk again.
    [[nodiscard]] Result<const Model*> examine(std::string_view path);
    [[nodiscard]] Result<std::uint64_t> examine(std::string_view path, Measure how);
    [[nodiscard]] Result<Bytes> examine(std::string_view path, Check check);
    /// Makes room for a file from anywhere on the disk, which is read with its own folder as the root. Gives the path
    /// to load it by, which ends in the file's name and tells nothing of its folder. Each `occasion` reads it afresh.
    [[nodiscard]] std::string supply(const std::string& file, std::uint64_t occasion);

    // For replays

    /// Of every path that has been taken or measured.
    [[nodiscard]] const Digests& digests() const;
    /// Null unless `take` has given it.
    [[nodiscard]] const Model* taken(std::string_view path) const;

    // For live editing

    /// The files on the disk behind all that has been asked for, found or not, with those that the models name.
    [[nodiscard]] std::vector<std::string> sought();
    /// Whether `sought` would now give something new. It allocates nothing.
    [[nodiscard]] bool hasSoughtMore() const;
    /// One of those has changed. Whatever was made from it is made again, in the background.
    void refresh(std::string_view file);
    /// Between ticks. Puts in place what has been made again since the last call, and never waits.
    [[nodiscard]] std::vector<Edit> takeEdits();

private:
    struct Store;

    std::unique_ptr<Store> store_;
};

/// A clip or a node by its name, else as NodeTool spells an index: "clip:2", "node:0". Otherwise `kNone`.
[[nodiscard]] std::uint32_t clipNamed(const Outline& outline, std::string_view name);
[[nodiscard]] std::uint32_t nodeNamed(const Outline& outline, std::string_view name);
/// A morph target by its name, else by its index in decimal. Otherwise `kNone`.
[[nodiscard]] std::uint32_t targetNamed(const Mesh& mesh, std::string_view name);

} // namespace rondo::assets
