// Gives the model at a path, whether that is a baked file or a source that must be baked first.
//
//     Library library({.root = gameFolder, .importer = importers::importer()});
//     const Load load = library.load("models/ship.glb"); // returns at once
//     drawBar(load.progress().fraction);                 // a frame polls…
//     const Progress done = load.wait();                 // …and a tick, which must not depend on timing, waits
//     for (const Error& warning : done.warnings) report(warning);
//     if (done.model) spawn(done.model->outline()); else report(*done.error);
//
// A source is baked on a worker thread, and the result is kept on disk until the source, a file that it names or the
// importer changes. A cache that is damaged or cannot be written costs only time. A load that is ready has its outline
// and its catalogue: streaming the pieces to the GPU is the caller's business (see model.hpp).
//
// Where "ship.glb" is missing, "ship.glb.baked" stands in for it. That is how an exported game holds its assets.
#pragma once

#include <rondo/assets/model.hpp>
#include <rondo/assets/source.hpp>

namespace rondo::assets {

/// `$XDG_CACHE_HOME/rondo/baked`, or that under `~/.cache`. Empty if there is no home.
[[nodiscard]] std::string defaultCacheFolder();

struct Progress {
    enum class State : std::uint8_t { Queued, Working, Ready, Failed };
    enum class Origin : std::uint8_t { BakedFile, Cache, Importer };

    State state = State::Queued;
    std::string stage; ///< For people: "textures".
    double fraction = 0;

    std::optional<Model> model; ///< If ready.
    Origin origin = Origin::BakedFile;
    std::optional<Error> error;  ///< If failed. A load that was cancelled has "import.cancelled".
    std::vector<Error> warnings; ///< The same from the cache as from the importer.
    /// Why the cache could not be written. It depends on the machine, so keep it from the simulation.
    std::optional<Error> cacheWarning;

    [[nodiscard]] bool finished() const { return state == State::Ready || state == State::Failed; }
};

/// A handle, which any thread may use, and which may outlive its library.
class Load {
public:
    /// Never waits for the work.
    [[nodiscard]] Progress progress() const;
    /// Like `progress().finished()`, but allocates nothing.
    [[nodiscard]] bool finished() const;
    [[nodiscard]] Progress wait() const;
    /// For every holder of this load. It does nothing to one that has finished.
    void cancel() const;

private:
    friend class Library;
    struct Job;

    explicit Load(std::shared_ptr<Job> job) : job_(std::move(job)) {}

    std::shared_ptr<Job> job_;
};

class Library {
public:
    struct Options {
        std::string root;
        Importer importer;                        ///< With none, as in an exported game, only baked files load.
        std::string cache = defaultCacheFolder(); ///< Empty for none.
        std::uint64_t cacheBytes = 2ULL << 30;    ///< Past this, what has gone unused for longest is removed.
        unsigned workers = 2;                     ///< Started when needed. With none, `load` does the work itself.
    };

    explicit Library(Options options);
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    /// Cancels what is unfinished.
    ~Library();

    /// `path` is relative to the root. Asking again gives the same load, failed or not, unless it was cancelled.
    [[nodiscard]] Load load(std::string_view path);
    /// For a file that the player supplies, with a root of its own.
    [[nodiscard]] Load load(const Source& source);
    /// Lets go of a model, so that the next load looks at the disk again. Those who hold it keep it.
    void forget(std::string_view path);
    void forget(const Source& source);

private:
    struct Workshop;

    std::unique_ptr<Workshop> workshop_;
};

} // namespace rondo::assets
