#include <rondo/assets/shelf.hpp>
#include <rondo/core/hash.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <charconv>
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

/// The number after `prefix`, if it is below `count`.
std::uint32_t indexAfter(std::string_view prefix, std::string_view name, std::size_t count) {
    if (!name.starts_with(prefix)) return kNone;
    name.remove_prefix(prefix.size());
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(name.begin(), name.end(), index);
    return error == std::errc{} && end == name.end() && index < count ? index : kNone;
}

} // namespace

Shelf::Shelf(Library::Options options, WaitListener onWait)
    : hasRoot_(!options.root.empty()), library_(rooted(std::move(options))), onWait_(std::move(onWait)) {}

Load Shelf::request(std::string_view path) {
    const auto supplied = supplied_.find(path);
    return supplied != supplied_.end() ? supplied->second : library_.load(path);
}

Result<Model> Shelf::await(std::string_view path) {
    using namespace std::chrono_literals;
    if (!supplied_.contains(path)) {
        Result<std::string> inside = resolvePath({}, path);
        if (inside && !hasRoot_) inside = fail("file.missing", "the game has no folder to read this from");
        if (!inside) inside.error().where = {.file = std::string(path)};
        RONDO_TRY(inside);
    }
    const Load load = request(path);
    // Most loads are over before there is anything worth telling.
    bool told = false;
    for (int waited = 1; onWait_ && !load.finished(); waited++) {
        std::this_thread::sleep_for(500us);
        if (waited % 200 != 0) continue;
        onWait_(path, load.progress());
        told = true;
    }
    Progress done = load.wait();
    if (told) onWait_(path, done);
    if (done.model) return *std::move(done.model);
    return std::unexpected(*std::move(done.error));
}

Result<const Model*> Shelf::take(std::string_view path) {
    auto found = taken_.find(path);
    if (found == taken_.end()) {
        found = taken_.emplace(path, await(path)).first;
        digests_.emplace(path, found->second ? found->second->outlineDigest() : 0);
    }
    if (!found->second) return std::unexpected(found->second.error()); // a copy, for it is asked for again
    return &*found->second;
}

Result<const Model*> Shelf::examine(std::string_view path) {
    if (!taken_.contains(path)) {
        const Result<Model> model = await(path);
        if (!model) library_.forget(path);
        RONDO_TRY(model);
    }
    return take(path);
}

std::string Shelf::supply(const std::string& file, std::uint64_t occasion) {
    const std::filesystem::path place(file);
    const Source source{place.has_parent_path() ? place.parent_path().string() : ".", place.filename().string()};
    std::string path = format("supplied-{:016x}/{}", hashStep(hashText(file), occasion), source.path);
    if (!supplied_.contains(path)) {
        library_.forget(source);
        supplied_.emplace(path, library_.load(source));
    }
    return path;
}

std::uint32_t clipNamed(const Outline& outline, std::string_view name) {
    const std::uint32_t found = outline.findClip(name);
    return found != kNone ? found : indexAfter("clip:", name, outline.clips.size());
}

std::uint32_t nodeNamed(const Outline& outline, std::string_view name) {
    const std::uint32_t found = outline.findNode(name);
    return found != kNone ? found : indexAfter("node:", name, outline.nodes.size());
}

std::uint32_t targetNamed(const Mesh& mesh, std::string_view name) {
    const auto found = std::ranges::find(mesh.targets, name);
    return found != mesh.targets.end() ? static_cast<std::uint32_t>(found - mesh.targets.begin())
                                       : indexAfter({}, name, mesh.targets.size());
}

} // namespace rondo::assets
