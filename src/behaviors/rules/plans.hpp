// The behaviors of each entity in the game file, checked once and ready to run. This is code, and not state.
#pragma once

#include "context.hpp"
#include "script/script_runner.hpp"

#include <rondo/core/json_access.hpp>

#include <unordered_map>
#include <variant>

namespace rondo::behaviors {

// One struct for each `kind`, with its defaults. Texts are views of the document.
namespace rule {

struct Movement {
    double speed = 5;
    std::string_view left = "left", right = "right", up = "up", down = "down";
};
struct Patrol {
    double speed = 1, distance = 1;
    bool vertical = false, turnsAtLedges = false;
};
struct Collectible {
    double score = 1;
};
struct Trigger {
    std::string_view event;
};
struct Health {
    double maximum = 100;
};
struct Spawn {
    const Json* prefabId = nullptr;
    std::string_view onEvent;
};
struct Transition {
    std::string_view sceneId, onEvent;
};
struct Win {
    double count = 1;
};
struct Lifetime {
    std::uint64_t ticks = 60;
};
struct Script {
    ProgramId program{};
};

} // namespace rule

using Rule = std::variant<rule::Movement, rule::Patrol, rule::Collectible, rule::Trigger, rule::Health, rule::Spawn,
                          rule::Transition, rule::Win, rule::Lifetime, rule::Script>;

/// An entity's `audioSource`.
struct Sound {
    const Json* settings = nullptr;
    std::string_view assetId, onEvent;
    std::optional<GameEvent::Kind> onKind; ///< If `onEvent` is also the name of a kind of event.
    double volume = 1;
    bool spatial = false;
};

struct Plan {
    const Json* description = nullptr;
    std::vector<Rule> rules;
    std::optional<Sound> sound;

    [[nodiscard]] std::string_view id() const { return description->find("id")->text; }
    /// One of `rules`, running on `entity`, at its place in the game file.
    [[nodiscard]] Cause causeOf(const Rule& rule, Entity entity, const Context& context) const;
    /// Whether it has a rule of any of these kinds.
    template <class... Kinds>
    [[nodiscard]] bool has() const {
        for (const Rule& each : rules)
            if ((std::holds_alternative<Kinds>(each) || ...)) return true;
        return false;
    }
};

/// Calls `visit(owner, isPrefab)` for each scene of a game and then each prefab. Both list their `entities`.
void forEachOwner(const Json& game, auto&& visit) {
    for (const Json& scene : child(game, "scenes").items) visit(scene, false);
    for (const JsonMember& prefab : child(game, "prefabs").members) visit(prefab.value, true);
}

class Plans {
public:
    /// Reads every entity of every scene and prefab, and loads their scripts.
    void read(const Context& context, ScriptRunner& scripts, Diagnostics& diagnostics);

    /// `description` must be one of the document's entities.
    [[nodiscard]] PlanId find(const Json& description) const { return byDescription_.at(&description); }
    /// `PlanId::None` gives a plan with no rules.
    [[nodiscard]] const Plan& operator[](PlanId id) const {
        return id == PlanId::None ? none_ : plans_[static_cast<std::size_t>(id)];
    }
    [[nodiscard]] bool hasScripts() const { return hasScripts_; }

private:
    std::vector<Plan> plans_;
    std::unordered_map<const Json*, PlanId> byDescription_;
    Plan none_;
    bool hasScripts_ = false;
};

} // namespace rondo::behaviors
