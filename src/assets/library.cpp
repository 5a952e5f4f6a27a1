#include "cache.hpp"

#include <rondo/assets/library.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/threads.hpp>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace rondo::assets {
namespace {

/// Gives the model, and notes in `outcome` how that went.
Result<Model> obtain(const Source& source, const Library::Options& options, const ProgressListener& listener,
                     Progress& outcome) {
    if (!listener("opening", 0)) return fail("import.cancelled", "loading was cancelled");
    Result<std::string> real = source.locate(source.fileName());
    if (!real && real.error().code == "file.missing") {
        const Result<std::string> standIn = source.locate(source.fileName() + std::string(Model::kExtension));
        if (standIn) return Model::open(*standIn, source.path);
    }
    RONDO_TRY(real);
    Result<Model> model = Model::open(*real, source.path);
    if (model || model.error().code != "baked.not-baked" || source.extension() == Model::kExtension) return model;
    if (!options.importer.bake) {
        return fail("import.unavailable", "this is not a baked model, and this program has no importers", {},
                    "bake it with 'rondo bake', and name the result instead");
    }

    std::optional<CacheEntry> entry;
    if (!options.cache.empty()) {
        Result<CacheEntry> named = CacheEntry::of(source, options.cache, options.importer.version);
        RONDO_TRY(named);
        entry = *std::move(named);
        outcome.origin = Progress::Origin::Cache;
        if (std::optional<Model> cached = entry->fetch()) return *std::move(cached);
    }

    outcome.origin = Progress::Origin::Importer;
    Result<std::string> baked = options.importer.bake(source, listener);
    RONDO_TRY(baked);
    if (entry) {
        if (Status stored = entry->store(*baked, options.cacheBytes); !stored) {
            outcome.cacheWarning = std::move(stored.error());
            outcome.cacheWarning->severity = Severity::Warning;
        } else if (std::optional<Model> cached = entry->fetch()) {
            return *std::move(cached); // from the disk, so that the bulk does not stay in memory
        }
    }
    return Model::fromBytes(*std::move(baked), source.path);
}

Source normalForm(const Source& source) {
    return {source.root, resolvePath({}, source.path).value_or(source.path)};
}

} // namespace

struct Load::Job {
    Source source;
    std::atomic<bool> cancelled = false;
    std::mutex mutex;
    std::condition_variable changed;
    Progress progress;

    void run(const Library::Options& options) {
        Progress outcome{.fraction = 1};
        Result<Model> model = attempt(options, outcome);
        if (model) {
            outcome.warnings = model->provenance().warnings;
            for (Error& warning : outcome.warnings) warning.where.file = source.path;
            outcome.model = *std::move(model);
        } else {
            outcome.error = std::move(model.error());
            if (outcome.error->where.file.empty()) outcome.error->where.file = source.path;
        }
        outcome.state = outcome.model ? Progress::State::Ready : Progress::State::Failed;
        outcome.stage = outcome.model ? "ready" : "failed";
        const std::scoped_lock lock(mutex);
        progress = std::move(outcome);
        changed.notify_all();
    }

    Result<Model> attempt(const Library::Options& options, Progress& outcome) {
        const auto listener = [this](std::string_view stage, double fraction) {
            const std::scoped_lock lock(mutex);
            progress.state = Progress::State::Working;
            progress.stage = stage;
            progress.fraction = fraction;
            return !cancelled;
        };
        try {
            return obtain(source, options, listener, outcome);
        } catch (const std::exception& exception) { // memory ran out, or an importer of the caller's threw
            return fail("import.failed", format("loading failed: {}", exception.what()));
        }
    }
};

Progress Load::progress() const {
    const std::scoped_lock lock(job_->mutex);
    return job_->progress;
}

bool Load::finished() const {
    const std::scoped_lock lock(job_->mutex);
    return job_->progress.finished();
}

Progress Load::wait() const {
    std::unique_lock lock(job_->mutex);
    job_->changed.wait(lock, [this] { return job_->progress.finished(); });
    return job_->progress;
}

void Load::cancel() const {
    const std::scoped_lock lock(job_->mutex);
    if (!job_->progress.finished()) job_->cancelled = true;
}

struct Library::Workshop {
    Options options;
    std::mutex mutex;
    std::condition_variable wanted;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<Load::Job>> known;
    std::deque<std::shared_ptr<Load::Job>> queue;
    std::vector<std::shared_ptr<Load::Job>> running;
    bool closing = false;
    std::vector<std::jthread> workers; ///< Last, so that they are joined first.

    void work() {
        std::unique_lock lock(mutex);
        while (true) {
            wanted.wait(lock, [this] { return closing || !queue.empty(); });
            if (queue.empty()) return;
            const std::shared_ptr job = running.emplace_back(std::move(queue.front()));
            queue.pop_front();
            lock.unlock();
            job->run(options);
            lock.lock();
            std::erase(running, job);
        }
    }
};

Library::Library(Options options) : workshop_(std::make_unique<Workshop>(std::move(options))) {}

Library::~Library() {
    const std::scoped_lock lock(workshop_->mutex);
    for (const auto& job : workshop_->queue) job->cancelled = true;
    for (const auto& job : workshop_->running) job->cancelled = true;
    workshop_->closing = true;
    workshop_->wanted.notify_all();
}

Load Library::load(std::string_view path) {
    return load({workshop_->options.root, std::string(path)});
}

Load Library::load(const Source& source) {
    Workshop& shop = *workshop_;
    Source normal = normalForm(source);
    std::unique_lock lock(shop.mutex);
    std::shared_ptr<Load::Job>& known = shop.known[{normal.root, normal.path}];
    if (known && !known->cancelled) return Load(known);

    const std::shared_ptr job = known = std::make_shared<Load::Job>(std::move(normal));
    if (shop.options.workers == 0 || !kHasThreads) {
        lock.unlock();
        job->run(shop.options);
        return Load(job);
    }
    shop.queue.push_back(job);
    if (shop.workers.size() < std::min<std::size_t>(shop.options.workers, shop.queue.size() + shop.running.size()))
        shop.workers.emplace_back([&shop] { shop.work(); });
    shop.wanted.notify_one();
    return Load(job);
}

void Library::forget(std::string_view path) {
    forget({workshop_->options.root, std::string(path)});
}

void Library::forget(const Source& source) {
    const Source normal = normalForm(source);
    const std::scoped_lock lock(workshop_->mutex);
    workshop_->known.erase({normal.root, normal.path});
}

} // namespace rondo::assets
