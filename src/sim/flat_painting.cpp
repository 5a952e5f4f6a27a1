#include "flat_painting.hpp"

#include "appearance_reader.hpp"
#include "asset_references.hpp"
#include "cameras2d.hpp"
#include "edits.hpp"
#include "json_access.hpp"

#include <rondo/core/json_making.hpp>
#include <rondo/world/effects.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo::sim {
namespace {

/// A copy that has its picture's path as its `assetId`, and what the asset and the game say for the keys that it lacks.
Json resolved(const Game& game, Json user) {
    const Json& asset = child(child(game.document(), "assets"), child(user, "assetId").text);
    for (const char* key : {"frame", "pivot", "sampling", "pixelsPerUnit"}) {
        const Json* fallback = asset.find(key) ? asset.find(key) : game.document().find(key);
        if (fallback && !user.find(key)) put(user, key, *fallback);
    }
    if (Json* id = memberOf(user, "assetId")) id->text = assetPath(game, *id, AssetKind::Picture);
    return user;
}

Json resolvedParticles(const Game& game, Json particles) {
    for (Json& emitter : memberOf(particles, "emitters")->items) {
        if (Json* sprite = memberOf(emitter, "sprite")) *sprite = resolved(game, *sprite);
        if (emitter.find("bursts") && !emitter.find("rate") && !game.isFromNodeTool())
            put(emitter, "rate", jsonNumber(0));
    }
    return particles;
}

TextId store(World& world, const Json& json) {
    return json.kind == Json::Kind::Null ? TextId::Empty : world.texts().intern(json.dump());
}

void paintSprite(World& world, Entity entity, const Described& description) {
    const Json json = resolved(*description.game, child(*description.json, "sprite"));
    const Json& animator = child(*description.json, "animator");
    const Vec3 pivot = readVector(child(json, "pivot"), {0.5, 0.5, 0});
    Sprite sprite{.image = world.texts().intern(child(json, "assetId").text),
                  .visible = booleanAt(json, "visible", true),
                  .sheet = Sheet::read(json),
                  .pivotX = static_cast<float>(pivot.x),
                  .pivotY = static_cast<float>(pivot.y),
                  .flipX = child(json, "flipX").boolean,
                  .flipY = child(json, "flipY").boolean,
                  .sortByY = child(json, "sortByY").boolean,
                  .unlit = child(json, "unlit").boolean,
                  .animator = store(world, animator),
                  .clip = world.texts().intern(child(animator, "initialClip").text)};
    readNumber(json, "frame", sprite.frame);
    readNumber(json, "width", sprite.width);
    readNumber(json, "height", sprite.height);
    readNumber(json, "pixelsPerUnit", sprite.pixelsPerUnit);
    readColor(json, "tint", sprite.tint);
    readNumber(json, "opacity", sprite.tint.a);
    readNumber(json, "glow", sprite.glow);
    readNumber(json, "layer", sprite.layer);
    readChoice(json, "blend", kSpriteBlendNames, sprite.blend);
    readChoice(json, "sampling", kSamplingNames, sprite.sampling);
    readChoice(json, "billboard", kBillboardNames, sprite.billboard);
    readChoice(json, "faceMotion", kFaceMotionNames, sprite.faceMotion);
    if (const std::optional<Sprite> playing = world.read<Sprite>(entity)) {
        sprite.clip = playing->clip;
        sprite.clipTicks = playing->clipTicks;
        sprite.speed = playing->speed;
        sprite.paused = playing->paused;
    }
    world.write(entity, sprite);
}

void paintTiles(World& world, Entity entity, const Described& description) {
    const Json& json = child(*description.json, "tilemap");
    const auto isTinted = [](const Json& kind) { return kind.find("tint") != nullptr; };
    if (json.find("assetId") || isTinted(json) || std::ranges::any_of(child(json, "tiles").items, isTinted) ||
        std::ranges::any_of(child(json, "legend").members, isTinted, &JsonMember::value))
        world.write(entity, Tiles{store(world, resolved(*description.game, json))});
}

void paintLight(World& world, Entity entity, const Described& description) {
    const Json& json = child(*description.json, "light2d");
    const Vec3 offset = readVector(child(json, "offset"));
    Light2d light{.offsetX = static_cast<float>(offset.x), .offsetY = static_cast<float>(offset.y)};
    readColor(json, "color", light.color);
    readNumber(json, "intensity", light.intensity);
    readNumber(json, "radius", light.radius);
    readNumber(json, "falloff", light.falloff);
    world.write(entity, light);
}

void paintEmitters(World& world, Entity entity, const Described& description) {
    const Json particles = resolvedParticles(*description.game, child(*description.json, "particles"));
    Emitters emitters = world.read<Emitters>(entity).value_or(Emitters{});
    emitters.particles = store(world, particles);
    for (std::size_t place = 0; const Json& emitter : child(particles, "emitters").items)
        emitters.playing |= static_cast<std::uint32_t>(booleanAt(emitter, "playOnStart", true)) << place++;
    world.write(entity, emitters);
}

void paintCamera(World& world, Entity entity, const Described& description) {
    tuneCamera2d(world, entity, child(*description.json, "camera2d"));
}

struct Painter {
    std::string_view key, companion;
    void (*paint)(World& world, Entity entity, const Described& description);

    [[nodiscard]] bool isAlike(const Described& before, const Described& now) const {
        return isSameValue(before.json->find(key), now.json->find(key)) &&
               isSameValue(before.json->find(companion), now.json->find(companion));
    }
};

constexpr std::array kPainters{Painter{"sprite", "animator", paintSprite}, Painter{"tilemap", {}, paintTiles},
                               Painter{"light2d", {}, paintLight}, Painter{"particles", {}, paintEmitters},
                               Painter{"camera2d", {}, paintCamera}};

} // namespace

void paintFlat(World& world, Entity entity, const Described& before, const Described& now) {
    for (const Painter& painter : kPainters) {
        if (!now.json->find(painter.key) || (before.json && painter.isAlike(before, now))) continue;
        world.add(entity, ComponentId::Transform);
        painter.paint(world, entity, now);
    }
}

bool isFlatAlike(const Described& before, const Described& now) {
    return std::ranges::all_of(kPainters, [&](const Painter& painter) { return painter.isAlike(before, now); });
}

void paintScenery(World& world, const Described& scene) {
    const Game& game = *scene.game;
    Json backgrounds = child(*scene.json, "backgrounds");
    for (Json& background : backgrounds.items) background = resolved(game, background);
    if (game.is2d()) {
        Scenery scenery = world.read<Scenery>(World::root()).value_or(Scenery{});
        scenery.backgrounds = store(world, backgrounds);
        scenery.lighting = store(world, child(*scene.json, "lighting"));
        world.write(World::root(), scenery);
    }

    Json effects = child(game.document(), "effects");
    std::string names;
    for (JsonMember& effect : effects.members) {
        effect.value = resolvedParticles(game, effect.value);
        names += effect.key + '\n';
    }
    writeOrRemove(world, World::root(), !names.empty(), Effects{world.texts().intern(names), store(world, effects)});
}

bool hasSprites(const Game& game) {
    const auto anyIn = [](const Json& owner) {
        return std::ranges::any_of(child(owner, "entities").items,
                                   [](const Json& entity) { return entity.find("sprite") != nullptr; });
    };
    return std::ranges::any_of(game.scenes(), anyIn) ||
           std::ranges::any_of(child(game.document(), "prefabs").members, anyIn, &JsonMember::value);
}

} // namespace rondo::sim
