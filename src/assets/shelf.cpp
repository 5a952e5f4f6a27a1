#include "shelf_store.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <chrono>
#include <filesystem>
#include <thread>

namespace rondo::assets {
namespace {

/// Nothing can be opened under this, as it is not a folder.
constexpr const char* kNowhere = "/dev/null";

Library::Options rooted(Library::Options options) {
    if (options.root.empty()) options.root = kNowhere;
    return options;
}

std::unexpected<Error> about(std::string_view path, Error error) {
    error.where = {.file = std::string(path)};
    return std::unexpected(std::move(error));
}

Status checkInside(const std::string& root, std::string_view path) {
    Result<std::string> inside = resolvePath({}, path);
    if (inside && root.empty()) inside = fail("file.missing", "the game has no folder to read this from");
    return inside ? Status() : about(path, std::move(inside.error()));
}

} // namespace

Shelf::Store::Store(Library::Options options, WaitListener listener)
    : root(options.root), library(rooted(std::move(options))), onWait(std::move(listener)) {}

Shelf::Store::Baked& Shelf::Store::bakedAt(std::string_view path) {
    if (const auto found = baked.find(path); found != baked.end()) return found->second;
    hasGrown = true;
    return baked[std::string(path)];
}

Shelf::Store::Plain& Shelf::Store::plainAt(std::string_view path) {
    if (const auto found = plain.find(path); found != plain.end()) return found->second;
    hasGrown = true;
    return plain[std::string(path)];
}

Result<Model> Shelf::Store::await(std::string_view path, const Load& load) const {
    using namespace std::chrono_literals;
    if (!baked.find(path)->second.isSupplied) RONDO_TRY(checkInside(root, path));
    // Most loads are over before there is anything worth telling.
    bool told = false;
    for (int waited = 1; onWait && !load.finished(); waited++) {
        std::this_thread::sleep_for(500us);
        if (waited % 200 != 0) continue;
        onWait(path, load.progress());
        told = true;
    }
    Progress done = load.wait();
    if (told) onWait(path, done);
    if (done.model) return *std::move(done.model);
    return std::unexpected(*std::move(done.error));
}

Shelf::Store::Reading Shelf::Store::readPlain(const std::string& root, const std::string& path, Check check,
                                              Measure how) {
    if (Status inside = checkInside(root, path); !inside) return {std::unexpected(std::move(inside.error()))};
    const Source source{root, path};
    Result<std::string> bytes = source.read(source.fileName());
    if (!bytes) return {about(path, std::move(bytes.error()))};
    if (Status usable = check ? check(*bytes) : Status(); !usable) return {about(path, std::move(usable.error()))};
    Result<std::uint64_t> measure = how ? how(*bytes) : 0;
    if (!measure) return {about(path, std::move(measure.error()))};
    return {std::make_shared<const std::string>(*std::move(bytes)), *measure};
}

Shelf::Shelf(Library::Options options, WaitListener onWait)
    : store_(std::make_unique<Store>(std::move(options), std::move(onWait))) {}

Shelf::~Shelf() = default;

Load Shelf::request(std::string_view path) {
    Store::Baked& entry = store_->bakedAt(path);
    if (!entry.load) {
        entry.load = store_->library.load(path);
        store_->hasGrown = true;
    }
    return *entry.load;
}

Result<Shelf::Bytes> Shelf::read(std::string_view path, Check check) {
    Store::Plain& entry = store_->plainAt(path);
    const bool isNewCheck = check && !entry.check;
    if (isNewCheck) entry.check = check;
    if (!entry.bytes) {
        entry.bytes = Store::readPlain(store_->root, std::string(path), entry.check, nullptr).bytes;
    } else if (isNewCheck && *entry.bytes) {
        if (Status usable = check(***entry.bytes); !usable) entry.bytes = about(path, std::move(usable.error()));
    }
    return *entry.bytes;
}

Result<const Model*> Shelf::take(std::string_view path) {
    std::optional<Result<Model>>& taken = store_->bakedAt(path).taken;
    if (!taken) {
        taken = store_->await(path, request(path));
        store_->digests.emplace(path, *taken ? (*taken)->outlineDigest() : 0);
    }
    if (!*taken) return std::unexpected(taken->error()); // a copy, for it is asked for again
    return &**taken;
}

Result<std::uint64_t> Shelf::measure(std::string_view path, Measure how) {
    Store::Plain& entry = store_->plainAt(path);
    if (!entry.measured) {
        entry.how = how;
        entry.measured = read(path).and_then([&](const Bytes& bytes) { return how(*bytes); });
        if (!*entry.measured) entry.measured = about(path, entry.measured->error());
        store_->digests.emplace(path, *entry.measured ? **entry.measured + 1 : 0);
    }
    return *entry.measured;
}

Result<const Model*> Shelf::examine(std::string_view path) {
    if (Store::Baked& entry = store_->bakedAt(path); !entry.taken) {
        const Result<Model> model = store_->await(path, request(path));
        if (!model && !entry.isSupplied) {
            store_->library.forget(path);
            entry.load.reset();
        }
        RONDO_TRY(model);
    }
    return take(path);
}

Result<std::uint64_t> Shelf::examine(std::string_view path, Measure how) {
    Store::Plain& entry = store_->plainAt(path);
    const bool wasMeasured = entry.measured.has_value();
    Result<std::uint64_t> result = measure(path, how);
    if (!result && !wasMeasured) {
        entry.bytes.reset();
        entry.measured.reset();
        store_->digests.erase(std::string(path));
    }
    return result;
}

Result<Shelf::Bytes> Shelf::examine(std::string_view path, Check check) {
    Result<Bytes> bytes = read(path, check);
    if (!bytes) store_->plainAt(path).bytes.reset();
    return bytes;
}

std::string Shelf::supply(const std::string& file, std::uint64_t occasion) {
    const std::filesystem::path place(file);
    const Source source{place.has_parent_path() ? place.parent_path().string() : ".", place.filename().string()};
    std::string path = format("supplied-{:016x}/{}", hashStep(hashText(file), occasion), source.path);
    if (Store::Baked& entry = store_->bakedAt(path); !entry.isSupplied) {
        store_->library.forget(source);
        entry.load = store_->library.load(source);
        entry.isSupplied = true;
    }
    return path;
}

const Shelf::Digests& Shelf::digests() const {
    return store_->digests;
}

const Model* Shelf::taken(std::string_view path) const {
    const auto found = store_->baked.find(path);
    if (found == store_->baked.end()) return nullptr;
    const std::optional<Result<Model>>& taken = found->second.taken;
    return taken && *taken ? &**taken : nullptr;
}

} // namespace rondo::assets
