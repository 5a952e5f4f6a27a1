// What a replay knows of its game and its engine, and how another game compares.
#include "records.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/physics/version.hpp>

#include <algorithm>
#include <set>

namespace rondo::sim {
namespace {

/// Block by block, since an asset may be far larger than any source.
std::uint64_t digestFile(const std::string& path) {
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    std::string block(std::size_t{64} << 10, '\0');
    Hasher hasher;
    while (file && !std::feof(file.get()) && !std::ferror(file.get()))
        hasher.text({block.data(), std::fread(block.data(), 1, block.size(), file.get())});
    return hasher.digest();
}

std::set<std::string_view> entityIds(const Game& game) {
    std::set<std::string_view> ids;
    for (const Json& scene : game.scenes())
        for (const Json& entity : child(scene, "entities").items) ids.insert(child(entity, "id").text);
    return ids;
}

/// Why two games are not one, or nothing.
std::string tellApart(const Game& recorded, const Game& other) {
    const std::string &ours = child(recorded.document(), "id").text, &theirs = child(other.document(), "id").text;
    if (!ours.empty() && !theirs.empty())
        return ours == theirs ? "" : format("their ids are {} and {}", quote(ours), quote(theirs));
    if (recorded.isLoneModule() != other.isLoneModule()) return "only one of them is a lone module";

    const std::set<std::string_view> before = entityIds(recorded), after = entityIds(other);
    const std::size_t shared = std::ranges::count_if(before, [&](std::string_view id) { return after.contains(id); });
    return 2 * shared < std::min(before.size(), after.size()) ? "most of their entities have different ids" : "";
}

} // namespace

ReplayHeader currentVersions() {
    return {.engine = RONDO_VERSION, .physics = physics::libraryVersion()};
}

Game recordedGame(const Replay& replay, Diagnostics& diagnostics) {
    SourceFiles files;
    for (const auto& [path, text] : replay.sources) files.add(path, text);
    for (const auto& [path, digest] : replay.assets)
        if (!replay.sources.contains(path)) files.add(path, "");
    return {std::move(files), replay.header.entry, diagnostics};
}

AssetDigests digestAssets(const Game& game) {
    AssetDigests digests;
    for (const JsonMember& asset : child(game.document(), "assets").members) {
        const Result<std::string> path = resolvePath({}, asset.value.text);
        if (!path || digests.contains(*path)) continue;
        digests[*path] = game.files().hasFolder() ? digestFile(game.files().displayPath(*path)) : 0;
    }
    return digests;
}

Status checkSameGame(const Game& recorded, const Game& other) {
    const std::string reason = tellApart(recorded, other);
    if (reason.empty()) return {};
    return fail("replay.wrong-game", format("the replay is of another game than {}: {}", quote(other.title()), reason),
                {}, "versions of a game are known by the 'id' in their game.json, or else by their entities");
}

} // namespace rondo::sim
