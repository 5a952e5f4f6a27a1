#include "entity_checks.hpp"

#include "json_access.hpp"

#include <rondo/core/characters.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/model.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace rondo::sim {
namespace {

constexpr std::size_t kMostTags = 64, kMostProps = 64, kLongestName = 128, kMostPropBytes = 64 << 10;
constexpr int kDeepestProp = 16;
constexpr std::array<std::string_view, 3> kReservedKeys{"__proto__", "constructor", "prototype"};

using Ids = std::set<std::string_view>;

bool isTooLong(std::string_view name) {
    return countCharacters(name) > kLongestName;
}

/// For "coin#7" and "coin#7/glow", gives "coin".
std::optional<std::string_view> prefabOfSpawnId(std::string_view id) {
    const std::size_t mark = id.find('#');
    if (mark == std::string_view::npos) return std::nullopt;
    const std::size_t end = std::min(id.find_first_not_of("0123456789", mark + 1), id.size());
    return end > mark + 1 && (end == id.size() || id[end] == '/') ? std::optional(id.substr(0, mark)) : std::nullopt;
}

class Checker {
public:
    Checker(const Game& game, Diagnostics& diagnostics) : game_(game), diagnostics_(diagnostics) {}

    void check() {
        Ids prefabIds;
        for (const JsonMember& prefab : child(game_.document(), "prefabs").members) {
            prefabIds.insert(prefab.key);
            checkPrefab(prefab);
        }
        for (const Json& scene : game_.scenes()) {
            checkScene(child(scene, "entities").items, prefabIds);
            checkFog(child(child(scene, "environment"), "fog"));
        }
    }

private:
    void refuse(const Json& value, std::string message, std::string hint = {}) {
        diagnostics_.error("game.bad-value", std::move(message), game_.locate(value), std::move(hint));
    }

    void checkPrefab(const JsonMember& prefab) {
        if (game_.is2d()) {
            return diagnostics_.error("game.wrong-dimension", "prefabs are for 3D games", game_.locateKey(prefab),
                                      R"(in 2D, spawn an entity that has "templateOnly": true)");
        }
        const std::vector<Json>& members = child(prefab.value, "entities").items;
        std::vector<std::string_view> ids;
        for (const Json& member : members) {
            ids.emplace_back(child(member, "id").text);
            checkData(member);
        }
        const Json* rootId = prefab.value.find("rootId");
        const std::size_t root = rootId ? std::ranges::find(ids, rootId->text) - ids.begin() : 0;
        if (root == ids.size()) {
            diagnostics_.error("game.unknown-entity",
                               format("the prefab {} has no entity {}", quote(prefab.key), quote(rootId->text)),
                               game_.locate(*rootId), suggestWord(rootId->text, ids));
        } else if (const Json* parentId = members[root].find("parentId")) {
            refuse(*parentId, format("the root of the prefab {} cannot have a parent", quote(prefab.key)));
        }
    }

    void checkFog(const Json& fog) {
        const Json* far = fog.find("far");
        if (far && far->number <= child(fog, "near").number) refuse(*far, "'far' must be more than 'near'");
    }

    void checkScene(std::span<const Json> entities, const Ids& prefabIds) {
        Ids templateIds;
        for (const Json& entity : entities)
            if (booleanAt(entity, "templateOnly", false)) templateIds.insert(child(entity, "id").text);
        for (const Json& entity : entities) {
            const Json& id = child(entity, "id");
            const auto prefab = prefabOfSpawnId(id.text);
            if (prefab && (templateIds.contains(*prefab) || prefabIds.contains(*prefab))) {
                diagnostics_.error("game.duplicate-id",
                                   format("the id {} is kept for an instance of {}", quote(id.text), quote(*prefab)),
                                   game_.locate(id));
            }
            checkData(entity);
        }
    }

    void checkData(const Json& entity) {
        const Json& tags = child(entity, "tags");
        if (tags.items.size() > kMostTags) refuse(tags, format("an entity can have at most {} tags", kMostTags));
        for (const Json& tag : tags.items)
            if (isTooLong(tag.text)) refuse(tag, format("a tag can have at most {} characters", kLongestName));

        if (const Json& morphs = child(child(entity, "model"), "morphs");
            morphs.members.size() > MorphWeights::kCapacity)
            refuse(morphs, format("'morphs' can have at most {} keys", MorphWeights::kCapacity));

        const Json* props = entity.find("props");
        if (!props) return;
        if (props->members.size() > kMostProps) refuse(*props, format("'props' can have at most {} keys", kMostProps));
        if (props->dump().size() > kMostPropBytes)
            refuse(*props, format("'props' can take at most {} KiB as JSON", kMostPropBytes >> 10));
        for (const JsonMember& prop : props->members) {
            if (isTooLong(prop.key))
                refuse(prop.value, format("a key of 'props' can have at most {} characters", kLongestName));
        }
        checkProp(*props, 0);
    }

    void checkProp(const Json& value, int depth) {
        if (depth > kDeepestProp) return refuse(value, format("'props' can nest at most {} deep", kDeepestProp));
        for (const Json& item : value.items) checkProp(item, depth + 1);
        for (const JsonMember& member : value.members) {
            if (std::ranges::contains(kReservedKeys, member.key)) {
                diagnostics_.error("game.bad-value", format("'props' cannot have the key {}", quote(member.key)),
                                   game_.locateKey(member));
            }
            checkProp(member.value, depth + 1);
        }
    }

    const Game& game_;
    Diagnostics& diagnostics_;
};

} // namespace

void checkEntities(const Game& game, Diagnostics& diagnostics) {
    Checker(game, diagnostics).check();
}

} // namespace rondo::sim
