#include "collision2d_reader.hpp"

#include "appearance_reader.hpp"
#include "json_access.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/tilemap.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

using physics::Collision2d;

constexpr auto kKeys =
    std::to_array<std::string_view>({"body2d", "collider2d", "tilemap", "light2d", "backgrounds", "lighting"});

physics::Vec2 readVec2(const Json& json) {
    if (json.kind == Json::Kind::Array) return {json.items[0].number, json.items[1].number};
    return {child(json, "x").number, child(json, "y").number};
}

physics::Filter2d readFilter(const Json& json) {
    physics::Filter2d filter;
    readNumber(json, "category", filter.category);
    readNumber(json, "mask", filter.mask);
    return filter;
}

physics::Body2d readBody(const Json& json) {
    physics::Body2d body{.velocity = readVec2(child(json, "velocity"))};
    if (child(json, "type").text == "static") body.type = physics::BodyType2d::Static;
    readNumber(json, "gravityScale", body.gravityScale);
    return body;
}

/// The sizes that it leaves out are those of `primitive`, as written: the world has rounded them.
physics::Collider2d readCollider(const Json& json, const Json& primitive) {
    const Vec3 size = readDimensions(primitive);
    return {.width = numberAt<double>(json, "width").value_or(size.x),
            .height = numberAt<double>(json, "height").value_or(size.y),
            .sensor = booleanAt(json, "sensor", false),
            .oneWay = booleanAt(json, "oneWay", false),
            .filter = readFilter(json)};
}

std::vector<physics::Tile2d> readBoxes(const Json& tilemap) {
    std::vector<physics::Tile2d> tiles;
    for (const MapTile& tile : readTiles(tilemap))
        tiles.emplace_back(tile.x, tile.y, tile.width, tile.height, tile.oneWay, tile.solid);
    return tiles;
}

class Reader {
public:
    Reader(const Game& game, World& world, Collision2d& collision, Diagnostics& diagnostics)
        : game_(game), world_(world), collision_(collision), diagnostics_(diagnostics) {}

    void read(const Json& scene, std::span<const Entity> entities) {
        collision_.beginScene();
        if (const Json* gravity = scene.find("gravity")) {
            if ((gravity->items.size() > 2 ? gravity->items[2] : child(*gravity, "z")).number != 0)
                diagnostics_.error("game.wrong-dimension", "gravity has no z in a 2D game", game_.locate(*gravity));
            report(collision_.setGravity(readVec2(*gravity)), scene);
        }
        const std::vector<Json>& descriptions = child(scene, "entities").items;
        for (std::size_t i = 0; i < descriptions.size(); i++) equip(entities[i], descriptions[i]);
        report(collision_.refresh(), scene);
    }

private:
    /// The message begins with the path of a key below `owner`.
    void report(Status status, const Json& owner) {
        if (status) return;
        const std::string_view message = status.error().message;
        status.error().where = game_.locate(follow(owner, message.substr(0, message.find(' '))));
        diagnostics_.add(std::move(status.error()));
    }

    void equip(Entity entity, const Json& description) {
        if (const Json* json = description.find("body2d"))
            report(collision_.setBody(entity, readBody(*json)), description);
        if (const Json* json = description.find("collider2d"))
            report(collision_.setCollider(entity, readCollider(*json, child(description, "primitive"))), description);
        if (const Json* json = description.find("tilemap")) {
            const std::vector<physics::Tile2d> tiles = readBoxes(*json);
            report(collision_.setTilemap(entity, tiles, readFilter(*json)), description);
            if (const auto body = collision_.body(entity); body && body->type == physics::BodyType2d::Kinematic &&
                                                           std::ranges::any_of(tiles, &physics::Tile2d::solid)) {
                diagnostics_.warning(
                    "game.tiles-not-solid",
                    format("the tiles of {} block nothing, as its body is kinematic", quote(world_.id(entity))),
                    game_.locate(*json), "a moving platform is a static body with a velocity");
            }
        }
    }

    const Game& game_;
    World& world_;
    Collision2d& collision_;
    Diagnostics& diagnostics_;
};

void refuseKeys(const Game& game, const Json& scene, Diagnostics& diagnostics) {
    const auto refuseIn = [&](const Json& owner) {
        for (const JsonMember& member : owner.members) {
            if (!std::ranges::contains(kKeys, member.key)) continue;
            diagnostics.error("game.wrong-dimension", format("{} is for 2D games", quote(member.key)),
                              game.locateKey(member), R"(a game is 2D if it has "dimension": "2d")");
        }
    };
    refuseIn(scene);
    std::ranges::for_each(child(scene, "entities").items, refuseIn);
}

} // namespace

void buildCollision2d(const Game& game, const Json& scene, std::span<const Entity> entities, World& world,
                      Collision2d* collision, Diagnostics& diagnostics) {
    if (collision)
        Reader(game, world, *collision, diagnostics).read(scene, entities);
    else
        refuseKeys(game, scene, diagnostics);
}

} // namespace rondo::sim
