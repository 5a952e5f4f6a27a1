// A game built around one behavior script, `a.js` on the entity "me".
#pragma once

#include "fixture.hpp"

#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::sim {

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

struct ScriptedGame {
    std::string script;
    int ticks = 1;
    std::string keys; ///< More of the script's behavior, each key with a comma after it. So too for the next three.
    std::string me = R"("transform2d": {"x": 1, "y": 2},)";
    std::string before; ///< Entities that come before it.
    std::string top = R"("dimension": "2d",)";
    std::string otherScript = "({onStart() {}})"; ///< `b.js`.

    [[nodiscard]] Files files() const {
        const std::string entity =
            R"({"id": "me", )" + me + R"( "behaviors": [{)" + keys + R"( "kind": "script", "file": "a.js"}]})";
        return {{"game.json", gameWith(before + entity, top)}, {"a.js", script}, {"b.js", otherScript}};
    }
};

/// What the snapshot holds for an entity's first behavior, with single quotes.
inline std::string storedState(const Running& game, const std::string& id = "me", bool whole = false) {
    const Json snapshot = parseJson(toJson(game.simulation)).value();
    const Json* state = snapshot.find("scriptState")->find(R"(["main",")" + id + R"(",0])");
    if (!state) return "none";
    std::string text = (!whole && state->find("$lifecycle") ? state->find("state") : state)->dump();
    std::ranges::replace(text, '"', '\'');
    return text;
}

/// The script's state at the end, or "code file:line:column message".
inline std::string play(const ScriptedGame& described, bool whole = false) {
    Running game(described.files(), {.verifyRewind = true});
    const Status status = game.run(described.ticks);
    return status ? storedState(game, "me", whole) : test::outcome(status) + " " + status.error().message;
}

/// A function whose state is the value of an expression of `input`.
inline std::string stating(const std::string& expression) {
    return "input => ({state: " + expression + ", commands: []})";
}

} // namespace rondo::sim

#define EXPECT_STARTS(text, start) EXPECT_EQ(std::string(text).substr(0, std::string_view(start).size()), start)
