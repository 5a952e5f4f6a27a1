// How a shelf follows the files that are edited while a game plays.
#include "shelf_store.hpp"

#include <rondo/core/source.hpp>
#include <rondo/core/threads.hpp>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace rondo::assets {
namespace {

using Outcome = Shelf::Edit::Outcome;

/// Notes where a file that `source` names is, or where it would be.
void noteFile(std::vector<std::string>& files, const Source& source, std::string_view name) {
    const Result<std::string> inside = resolvePath(source.path, name);
    if (!inside) return;
    std::string file = (std::filesystem::path(source.root) / *inside).string();
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) file = source.locate(name).value_or(file); // its case may differ
    if (!std::ranges::contains(files, file)) files.push_back(std::move(file));
}

/// Entities hold indices of nodes, clips and morph targets, which must go on meaning the same.
bool areAlikeToSimulation(const Model& before, const Model& after) {
    const Contents &old = before.contents(), &edited = after.contents();
    return before.outlineDigest() == after.outlineDigest() && (old.cloud.count > 0) == (edited.cloud.count > 0) &&
           std::ranges::equal(old.meshes, edited.meshes, {}, &Mesh::targets, &Mesh::targets);
}

} // namespace

std::uint64_t Shelf::revision() const {
    return store_->revision;
}

std::uint64_t Shelf::revisionOf(std::string_view path) const {
    const auto revisionIn = [&](const auto& entries) -> std::uint64_t {
        const auto found = entries.find(path);
        return found != entries.end() ? found->second.revision : 0;
    };
    return std::max(revisionIn(store_->baked), revisionIn(store_->plain));
}

std::vector<std::string> Shelf::sought() {
    Store& store = *store_;
    store.hasGrown = false;
    store.unfinished.clear();
    std::vector<std::string> all;
    if (store.root.empty()) return all;

    const auto add = [&](const std::string& path, Store::Entry& entry, const std::optional<Model>& model) {
        const Source source{store.root, path};
        if (entry.files.empty()) noteFile(entry.files, source, source.fileName());
        if (model)
            for (const Provenance::Input& input : model->provenance().inputs) noteFile(entry.files, source, input.path);
        all.append_range(entry.files);
    };
    for (auto& [path, entry] : store.baked) {
        if (entry.isSupplied) continue;
        const Progress progress = entry.load ? entry.load->progress() : Progress{};
        if (entry.load && !progress.finished()) store.unfinished.push_back(*entry.load);
        add(path, entry, progress.model);
    }
    for (auto& [path, entry] : store.plain) add(path, entry, std::nullopt);
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
}

bool Shelf::hasSoughtMore() const {
    return store_->hasGrown || std::ranges::any_of(store_->unfinished, &Load::finished);
}

void Shelf::Store::readAgain(const std::string& path, Plain& entry) const {
    entry.isNextStale = entry.next.valid(); // dropping that would wait for it
    constexpr std::launch kWhen = kHasThreads ? std::launch::async : std::launch::deferred;
    if (!entry.isNextStale) entry.next = std::async(kWhen, readPlain, root, path, entry.check, entry.how);
}

void Shelf::refresh(std::string_view file) {
    Store& store = *store_;
    for (auto& [path, entry] : store.baked) {
        if (!std::ranges::contains(entry.files, file)) continue;
        if (entry.next) entry.next->cancel();
        store.library.forget(path);
        entry.next = store.library.load(path);
    }
    for (auto& [path, entry] : store.plain)
        if (std::ranges::contains(entry.files, file)) store.readAgain(path, entry);
    store.isRefreshing = true;
}

Shelf::Edit Shelf::Store::settle(const std::string& path, Baked& entry) {
    const Load load = *std::exchange(entry.next, std::nullopt);
    Progress done = load.progress();
    if (!done.model) return {path, Outcome::Broken, {*std::move(done.error)}};
    if (entry.taken && !(*entry.taken && areAlikeToSimulation(**entry.taken, *done.model)))
        return {path, Outcome::NeedsReset, std::move(done.warnings)};
    entry.load = load;
    entry.revision = ++revision;
    hasGrown = true; // it may name other textures now
    return {path, Outcome::Shown, std::move(done.warnings)};
}

Shelf::Edit Shelf::Store::settle(const std::string& path, Plain& entry) {
    Reading reading = entry.next.get();
    if (!reading.bytes) return {path, Outcome::Broken, {std::move(reading.bytes.error())}};
    if (entry.measured && *entry.measured != reading.measure) return {path, Outcome::NeedsReset};
    entry.bytes = std::move(reading.bytes);
    entry.revision = ++revision;
    return {path, Outcome::Shown};
}

std::vector<Shelf::Edit> Shelf::takeEdits() {
    Store& store = *store_;
    std::vector<Edit> edits;
    if (!std::exchange(store.isRefreshing, false)) return edits;
    for (auto& [path, entry] : store.baked) {
        if (entry.next && entry.next->finished()) edits.push_back(store.settle(path, entry));
        store.isRefreshing |= entry.next.has_value();
    }
    for (auto& [path, entry] : store.plain) {
        if (entry.next.valid() && entry.next.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
            if (entry.isNextStale) {
                entry.next = {};
                store.readAgain(path, entry);
            } else {
                edits.push_back(store.settle(path, entry));
            }
        }
        store.isRefreshing |= entry.next.valid();
    }
    return edits;
}

} // namespace rondo::assets
