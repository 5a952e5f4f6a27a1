#include "tile_rows.hpp"

#include "json_access.hpp"

#include <rondo/core/json_making.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/tilemap.hpp>

#include <map>
#include <set>

namespace rondo::sim {
namespace {

constexpr std::size_t kMostPlaced = 100'000;

void moveTo(Json& entity, double x, double y) {
    if (!entity.find("transform2d")) put(entity, "transform2d", {.kind = Json::Kind::Object});
    Json& transform = *memberOf(entity, "transform2d");
    put(transform, "x", jsonNumber(x));
    put(transform, "y", jsonNumber(y));
}

class Placer {
public:
    Placer(std::vector<Json>& entities, const SourceFile& file, Diagnostics& diagnostics)
        : entities_(entities), file_(file), diagnostics_(diagnostics) {}

    void place() {
        for (const Json& entity : entities_) {
            if (!child(entity, "tilemap").find("rows")) continue;
            if (byId_.empty()) index();
            // A copy, since placing changes the entities.
            if (checkLegend(child(entity, "tilemap"))) placeBy(Json(entity));
        }
        entities_.append_range(std::move(copies_));
    }

private:
    bool refuse(const char* code, const Json& value, std::string message, std::string hint = {}) {
        diagnostics_.error(code, std::move(message), file_.locate(value.offset, value.size), std::move(hint));
        return false;
    }

    void index() {
        for (std::size_t i = 0; i < entities_.size(); i++) {
            byId_.emplace(child(entities_[i], "id").text, i);
            if (const Json* parent = entities_[i].find("parentId")) children_.emplace(parent->text, i);
        }
    }

    bool checkLegend(const Json& tilemap) {
        for (const JsonMember& entry : child(tilemap, "legend").members) {
            if (entry.key.size() != 1)
                return refuse("game.bad-value", entry.value,
                              format("a key of 'legend' must be one ASCII character, not {}", quote(entry.key)));
            const Json* id = entry.value.find("entityId");
            if (!id || byId_.contains(id->text)) continue;
            std::vector<std::string_view> ids;
            ids.reserve(byId_.size());
            for (const auto& [known, place] : byId_) ids.emplace_back(known);
            return refuse("game.unknown-entity", *id, format("this scene has no entity {}", quote(id->text)),
                          suggestWord(id->text, ids));
        }
        return true;
    }

    bool placeBy(const Json& map) {
        const Json &tilemap = child(map, "tilemap"), &origin = child(map, "transform2d");
        for (const MapCell& cell : readCells(tilemap)) {
            const Json& row = child(tilemap, "rows").items[cell.row];
            if (!cell.kind) {
                const char found = row.text[cell.column];
                const std::string what = found == '\t' ? "a tab"
                                         : found > ' ' ? quote({&found, 1}) + ", which the 'legend' lacks"
                                                       : "not printable ASCII";
                return refuse("game.unknown-tile", row, format("character {} of this row is {}", cell.column + 1, what),
                              "rows are of ASCII characters, and a space or a dot is empty");
            }
            const Json* id = cell.kind->find("entityId");
            if (!id) continue;
            if (map.find("parentId") || child(map, "templateOnly").boolean)
                return refuse("game.bad-value", *id,
                              "a map that places entities cannot be a template or have a parent");
            const double x = child(origin, "x").number + cell.x, y = child(origin, "y").number + cell.y;
            Json& entity = entities_[byId_[id->text]];
            if (entity.find("parentId"))
                return refuse("game.bad-value", *id, format("{} has a parent, which places it", quote(id->text)));
            if (child(entity, "templateOnly").boolean) {
                if (copies_.size() >= kMostPlaced)
                    return refuse("game.bad-value", row, format("rows can place at most {} entities", kMostPlaced));
                const Json& offset = child(entity, "transform2d");
                copy(entity, x + child(offset, "x").number, y + child(offset, "y").number);
            } else if (moved_.insert(id->text).second) {
                moveTo(entity, x, y);
            } else {
                return refuse("game.duplicate-id", row, format("the rows place {} twice", quote(id->text)),
                              R"(to place copies of it, give it "templateOnly": true)");
            }
        }
        return true;
    }

    /// With its descendants. The copies of "coin" are "coin@1", "coin@2" and so on, as one reads the rows.
    void copy(const Json& original, double x, double y) {
        const std::string& id = child(original, "id").text;
        const std::string suffix = format("@{}", ++counts_[id]);
        std::vector<const Json*> family{&original};
        // Entities that share an id, which is reported later, could make a ring.
        for (std::size_t next = 0; next < family.size() && next < entities_.size(); next++) {
            Json& made = copies_.emplace_back(*family[next]);
            const auto [first, end] = children_.equal_range(child(made, "id").text);
            for (auto below = first; below != end; ++below)
                if (!child(entities_[below->second], "templateOnly").boolean)
                    family.push_back(&entities_[below->second]);
            if (!made.find("name")) put(made, "name", child(made, "id"));
            memberOf(made, "id")->text += suffix;
            if (next > 0) {
                memberOf(made, "parentId")->text += suffix;
            } else {
                memberOf(made, "templateOnly")->boolean = false;
                moveTo(made, x, y);
            }
        }
    }

    std::vector<Json>& entities_;
    const SourceFile& file_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::size_t> byId_, counts_;
    std::multimap<std::string, std::size_t> children_;
    std::set<std::string> moved_;
    std::vector<Json> copies_;
};

} // namespace

void placeFromRows(Json& document, const SourceFile& file, Diagnostics& diagnostics) {
    for (Json& scene : memberOf(document, "scenes")->items)
        if (Json* entities = memberOf(scene, "entities")) Placer(entities->items, file, diagnostics).place();
}

} // namespace rondo::sim
