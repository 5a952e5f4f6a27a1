// The schema has checked the type of each key. What is left is which keys go with which kind, and what they refer to.
#include "plans.hpp"

#include <rondo/core/characters.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace rondo::behaviors {
namespace {

using Names = std::set<std::string_view>;

constexpr std::size_t kMostBehaviors3d = 64, kLongestEventName = 128;

struct Signature {
    std::string_view kind;
    std::array<std::string_view, 7> keys; ///< Those that are required come first.
    std::size_t required = 0;
};

constexpr std::array<Signature, 10> kSignatures{{
    {"movement", {"speed", "left", "right", "up", "down"}},
    {"patrol", {"speed", "distance", "axis", "turnAtLedges"}},
    {"collectible", {"score"}},
    {"trigger", {"event"}, 1},
    {"health", {"maximum"}},
    {"spawn", {"prefabId", "onEvent"}, 2},
    {"sceneTransition", {"sceneId", "onEvent"}, 2},
    {"winWhenCollected", {"count"}},
    {"lifetime", {"ticks", "fade", "endScale"}},
    {"script", {"source", "file", "maxCommands", "maxTickMs", "params", "values", "runsWhilePaused"}},
}};

double numberOr(const Json& object, std::string_view key, double fallback) {
    return numberAt<double>(object, key).value_or(fallback);
}

Names templatesOf(const Json& owner) {
    Names ids;
    for (const Json& entity : child(owner, "entities").items)
        if (child(entity, "templateOnly").boolean) ids.insert(child(entity, "id").text);
    return ids;
}

/// The names that the whole game declares.
struct Declared {
    explicit Declared(const Json& game) {
        for (const Json& action : child(game, "inputActions").items) actions.insert(action.text);
        for (const JsonMember& asset : child(game, "assets").members) {
            assets.insert(asset.key);
            assetKinds.emplace(asset.key, child(asset.value, "mediaKind").text);
        }
        for (const JsonMember& prefab : child(game, "prefabs").members) prefabs.insert(prefab.key);
        for (const Json& scene : child(game, "scenes").items) {
            scenes.insert(child(scene, "id").text);
            templates.merge(templatesOf(scene));
        }
    }

    Names actions, assets, prefabs, scenes, templates;
    std::unordered_map<std::string_view, std::string_view> assetKinds;
};

/// Reads the entities of one scene or prefab.
class Reader final : public ParamScope {
public:
    Reader(const Sources& sources, const Declared& declared, const Json& owner, bool is2d, bool isPrefab,
           ScriptRunner& scripts, Diagnostics& diagnostics)
        : sources_(sources), declared_(declared), is2d_(is2d), isPrefab_(isPrefab), scripts_(scripts),
          diagnostics_(diagnostics),
          // A prefab may be spawned in any scene.
          templates_(isPrefab ? Names{} : templatesOf(owner)) {
        for (const Json& entity : child(owner, "entities").items) entities_.insert(child(entity, "id").text);
    }

    Plan read(const Json& entity) {
        entity_ = &entity;
        Plan plan{.edited = &entity, .gameFile = &sources_.gameFile};
        const std::vector<Json>& behaviors = child(entity, "behaviors").items;
        if (!is2d_ && behaviors.size() > kMostBehaviors3d) {
            report("game.bad-value", behaviors[kMostBehaviors3d],
                   format("a 3D entity can have at most {} behaviors", kMostBehaviors3d));
            return plan;
        }
        for (const Json& behavior : behaviors)
            if (!overwhelmed() && checkKeys(behavior)) plan.rules.push_back(readRule(behavior));
        if (const Json* sound = entity.find("audioSource"); sound && !overwhelmed()) plan.sound = readSound(*sound);
        return plan;
    }

    [[nodiscard]] bool inPrefab() const override { return isPrefab_; }
    [[nodiscard]] bool hasEntity(std::string_view id) const override { return entities_.contains(id); }
    [[nodiscard]] std::optional<std::string_view> assetKind(std::string_view name) const override {
        const auto found = declared_.assetKinds.find(name);
        return found == declared_.assetKinds.end() ? std::nullopt : std::optional(found->second);
    }

private:
    /// More errors would not be shown, and each costs a search for what was meant.
    [[nodiscard]] bool overwhelmed() const { return diagnostics_.errorCount() >= 50; }

    void report(Error error) {
        if (error.entity.empty()) error.entity = child(*entity_, "id").text;
        diagnostics_.add(std::move(error));
    }
    void report(const char* code, const Json& value, std::string message, std::string hint = {}) {
        report({code, std::move(message), sources_.locate(value), std::move(hint)});
    }
    void reportKey(const JsonMember& member, std::string message, std::string hint) {
        report({"game.unknown-key", std::move(message), sources_.gameFile.locate(member.keyOffset, member.keySize),
                std::move(hint)});
    }

    void expectAmong(const Names& known, const Json& name, const char* code, std::string_view lack,
                     std::string_view remedy = {}) {
        if (known.contains(name.text)) return;
        const std::string guess = suggestWord(name.text, std::vector(known.begin(), known.end()));
        report(code, name, format("{} {}", lack, quote(name.text)), guess.empty() ? std::string(remedy) : guess);
    }

    bool checkKeys(const Json& behavior) {
        const Signature& signature = *std::ranges::find(kSignatures, child(behavior, "kind").text, &Signature::kind);
        const std::span<const std::string_view> keys(signature.keys.begin(), std::ranges::find(signature.keys, ""));
        const std::size_t errorsBefore = diagnostics_.errorCount();
        for (const JsonMember& member : behavior.members) {
            if (member.key == "kind" || std::ranges::contains(keys, member.key)) continue;
            reportKey(member, format("a {} behavior has no key {}", signature.kind, quote(member.key)),
                      suggestWord(member.key, keys));
        }
        for (const std::string_view key : keys.first(signature.required)) {
            if (behavior.find(key)) continue;
            report({"game.missing-key", format("a {} behavior needs the key {}", signature.kind, quote(key)),
                    sources_.gameFile.locate(behavior.offset)});
        }
        return diagnostics_.errorCount() == errorsBefore;
    }

    Rule readRule(const Json& json) {
        const std::string& kind = child(json, "kind").text;
        if (kind == "movement") return readMovement(json);
        if (kind == "patrol") return readPatrol(json);
        if (kind == "collectible") return rule::Collectible{numberOr(json, "score", rule::Collectible{}.score)};
        if (kind == "trigger") return readTrigger(child(json, "event"));
        if (kind == "health") return rule::Health{numberOr(json, "maximum", rule::Health{}.maximum)};
        if (kind == "spawn") return readSpawn(json);
        if (kind == "winWhenCollected") return rule::Win{numberOr(json, "count", rule::Win{}.count)};
        if (kind == "lifetime")
            return rule::Lifetime{numberAt<std::uint64_t>(json, "ticks").value_or(rule::Lifetime{}.ticks)};
        if (kind == "sceneTransition") {
            expectAmong(declared_.scenes, child(json, "sceneId"), "game.unknown-scene", "the game has no scene");
            return rule::Transition{child(json, "sceneId").text, child(json, "onEvent").text};
        }
        Result<ProgramId> program = scripts_.load(json, sources_, *this);
        if (!program) report(std::move(program.error()));
        return rule::Script{program.value_or(ProgramId{})};
    }

    void expectBody(const Json& behavior, bool kinematic) {
        const Json &kind = child(behavior, "kind"), *body = entity_->find("body2d");
        if (!is2d_) {
            report("game.wrong-dimension", kind, format("a {} behavior is for 2D games", kind.text),
                   "in 3D, use 'character3d' or a script");
        } else if (!body || (kinematic && child(*body, "type").text == "static")) {
            report("game.missing-body", kind,
                   format("a {} behavior needs a{} 'body2d' on its entity", kind.text, kinematic ? " kinematic" : ""),
                   R"(give the entity "body2d": {"type": "kinematic"})");
        }
    }

    rule::Movement readMovement(const Json& json) {
        expectBody(json, true);
        rule::Movement movement;
        movement.speed = numberOr(json, "speed", movement.speed);
        for (std::string_view* action : {&movement.left, &movement.right, &movement.up, &movement.down}) {
            // Each action is named after its key by default.
            const Json* name = json.find(*action);
            if (!name) continue;
            *action = name->text;
            if (sources_.document.find("inputActions"))
                expectAmong(declared_.actions, *name, "game.unknown-action", "'inputActions' does not list");
        }
        return movement;
    }

    rule::Patrol readPatrol(const Json& json) {
        expectBody(json, false);
        const rule::Patrol defaults;
        return {.speed = numberOr(json, "speed", defaults.speed),
                .distance = numberOr(json, "distance", defaults.distance),
                .vertical = child(json, "axis").text == "y",
                .turnsAtLedges = child(json, "turnAtLedges").boolean};
    }

    rule::Trigger readTrigger(const Json& event) {
        if (countCharacters(event.text) > kLongestEventName)
            report("game.bad-value", event, format("'event' can have at most {} characters", kLongestEventName));
        return {event.text};
    }

    rule::Spawn readSpawn(const Json& json) {
        const Json& id = child(json, "prefabId");
        const Names& templates = isPrefab_ ? declared_.templates : templates_;
        if (!templates.contains(id.text) && !declared_.prefabs.contains(id.text)) {
            Names known = templates;
            known.insert(declared_.prefabs.begin(), declared_.prefabs.end());
            expectAmong(known, id, "game.unknown-prefab", "there is no template or prefab",
                        R"(a template is an entity of the scene with "templateOnly": true)");
        }
        return {&id, child(json, "onEvent").text};
    }

    Sound readSound(const Json& json) {
        const Json& asset = child(json, "assetId");
        expectAmong(declared_.assets, asset, "game.unknown-asset", "the game has no asset", "list it under 'assets'");
        if (const std::string_view kind = assetKind(asset.text).value_or(""); !kind.empty() && kind != "audio")
            report("game.bad-value", asset,
                   format("{} must be an audio asset, not {}", quote(asset.text), quote(kind)));

        Sound sound{.settings = &json,
                    .assetId = asset.text,
                    .onEvent = child(json, "onEvent").text,
                    .volume = numberOr(json, "volume", 1),
                    .spatial = child(json, "spatial").boolean};
        if (const auto* kind = std::ranges::find(kEventKindNames, sound.onEvent); kind != kEventKindNames.end())
            sound.onKind = static_cast<GameEvent::Kind>(kind - kEventKindNames.begin());
        return sound;
    }

    const Sources& sources_;
    const Declared& declared_;
    bool is2d_, isPrefab_;
    ScriptRunner& scripts_;
    Diagnostics& diagnostics_;
    Names templates_, entities_;
    const Json* entity_ = nullptr;
};

} // namespace

Cause Plan::causeOf(const Rule& rule, Entity entity, const Context& context) const {
    const Json& behavior = child(*edited, "behaviors").items[&rule - rules.data()];
    return {format("behavior {}", quote(child(behavior, "kind").text)), gameFile,
            gameFile->locate(behavior.offset, behavior.size), context.world.label(entity)};
}

void Plans::read(std::uint32_t version, const Sources& sources, bool is2d, ScriptRunner& scripts,
                 Diagnostics& diagnostics) {
    current_ = &(editions_[version] = {version, &sources.document});
    const Declared declared(sources.document);
    forEachOwner(sources.document, [&](const Json& owner, bool isPrefab) {
        Reader reader(sources, declared, owner, is2d, isPrefab, scripts, diagnostics);
        for (const Json& entity : child(owner, "entities").items) {
            const std::size_t index = current_->plans.size();
            current_->byDescription.emplace(&entity, static_cast<PlanId>(index));
            Plan& plan = current_->plans.emplace_back(reader.read(entity));
            plan.description = editions_[0].plans[index].edited;
            hasScripts_ |= plan.has<rule::Script>();
        }
    });
}

} // namespace rondo::behaviors
