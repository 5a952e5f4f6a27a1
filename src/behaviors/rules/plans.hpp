// The behaviors of each entity in the game file, checked once and ready to run. This is code, and not state.
#pragma once

#include "context.hpp"
#include "script/script_runner.hpp"

#include <rondo/core/json_access.hpp>

#include <map>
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
    std::string params; ///< Packed, if `Tuning` has given it others than its program's.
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
    const Json* description = nullptr; ///< In the game as it was loaded, by which presentation knows it.
    const Json* edited = nullptr;      ///< The same in `gameFile`, the version that `rules` were read from.
    const SourceFile* gameFile = nullptr;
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
    /// Reads every entity of every scene and prefab, and loads their scripts, as a version that is then in force.
    /// Later versions have the same entities and kinds of behavior, so a `PlanId` means the same in all.
    void read(std::uint32_t version, const Sources& sources, bool is2d, ScriptRunner& scripts,
              Diagnostics& diagnostics);
    [[nodiscard]] bool knows(std::uint32_t version) const { return editions_.contains(version); }
    void use(std::uint32_t version) { current_ = &editions_.at(version); }
    [[nodiscard]] std::uint32_t version() const { return current_->version; }
    [[nodiscard]] const Json* document() const { return current_->document; }

    /// `description` must be one of the entities of that `document`.
    [[nodiscard]] PlanId find(const Json& description) const { return current_->byDescription.at(&description); }
    /// `PlanId::None` gives a plan with no rules.
    [[nodiscard]] const Plan& operator[](PlanId id) const {
        return id == PlanId::None ? none_ : current_->plans[static_cast<std::size_t>(id)];
    }
    [[nodiscard]] const Plan& in(std::uint32_t version, PlanId id) const {
        return editions_.at(version).plans[static_cast<std::size_t>(id)];
    }
    [[nodiscard]] bool hasScripts() const { return hasScripts_; }

private:
    struct Edition {
        std::uint32_t version = 0;
        const Json* document = nullptr;
        std::vector<Plan> plans;
        std::unordered_map<const Json*, PlanId> byDescription;
    };

    std::map<std::uint32_t, Edition> editions_;
    Edition* current_ = &editions_[0];
    Plan none_;
    bool hasScripts_ = false;
};

} // namespace rondo::behaviors
