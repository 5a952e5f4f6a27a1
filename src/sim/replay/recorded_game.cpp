// What a replay knows of its game and its engine, and how another game compares.
#include "game_marks.hpp"
#include "records.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/physics/version.hpp>

#include <algorithm>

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
    return GameMarks::of(recorded).checkSame(other, "replay.wrong-game", "replay");
}

} // namespace rondo::sim
