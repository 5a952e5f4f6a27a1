#include "game_marks.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

/// Why two games are not one, or nothing.
std::string tellApart(const GameMarks& ours, const GameMarks& theirs) {
    if (!ours.id.empty() && !theirs.id.empty())
        return ours.id == theirs.id ? "" : format("their ids are {} and {}", quote(ours.id), quote(theirs.id));
    if (ours.isLoneModule != theirs.isLoneModule) return "only one of them is a lone module";

    const std::size_t shared =
        std::ranges::count_if(ours.entityIds, [&](const std::string& id) { return theirs.entityIds.contains(id); });
    const bool differ = 2 * shared < std::min(ours.entityIds.size(), theirs.entityIds.size());
    return differ ? "most of their entities have different ids" : "";
}

} // namespace

GameMarks GameMarks::of(const Game& game) {
    GameMarks marks{child(game.document(), "id").text, game.isLoneModule()};
    for (const Json& scene : game.scenes())
        for (const Json& entity : child(scene, "entities").items) marks.entityIds.insert(child(entity, "id").text);
    return marks;
}

Status GameMarks::checkSame(const Game& game, std::string code, std::string_view holder) const {
    const std::string reason = tellApart(*this, of(game));
    if (reason.empty()) return {};
    return fail(std::move(code), format("the {} is of another game than {}: {}", holder, quote(game.title()), reason),
                {}, "versions of a game are known by the 'id' in their game.json, or else by their entities");
}

} // namespace rondo::sim
