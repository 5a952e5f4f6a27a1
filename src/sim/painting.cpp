#include "painting.hpp"

#include "appearance_reader.hpp"
#include "asset_references.hpp"
#include "edits.hpp"
#include "flat_painting.hpp"
#include "json_access.hpp"
#include "sound/game_sounds.hpp"

#include <rondo/world/environment.hpp>
#include <rondo/world/model.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

/// From `[u, v]`, or one number for both.
void readPair(const Json& object, std::string_view key, float& u, float& v) {
    const Json* pair = object.find(key);
    if (!pair) return;
    u = static_cast<float>(pair->items.empty() ? pair->number : pair->items[0].number);
    v = static_cast<float>(pair->items.empty() ? pair->number : pair->items[1].number);
}

Surface readSurface(const Game& game, const Json& material, TextPool& texts) {
    Surface surface;
    const std::array maps{&surface.albedoMap, &surface.normalMap, &surface.ormMap, &surface.emissiveMap};
    for (std::size_t i = 0; i < maps.size(); i++)
        *maps[i] = texts.intern(assetPath(game, child(material, kMapKeys[i]), AssetKind::Picture));
    readPair(material, "uvScale", surface.uScale, surface.vScale);
    readPair(material, "uvOffset", surface.uOffset, surface.vOffset);
    readNumber(material, "normalScale", surface.normalScale);
    readNumber(material, "emissiveIntensity", surface.emissiveIntensity);
    surface.doubleSided = booleanAt(material, "doubleSided", false);
    surface.unlit = child(material, "shading").text == "unlit";
    return surface;
}

void readTransparency(const Json& material, Surface& surface) {
    readChoice(material, "alphaMode", kTransparencyNames, surface.alphaMode);
    readNumber(material, "alphaCutoff", surface.alphaCutoff);
}

/// An emissive map multiplies the emissive colour, and is not meant to be multiplied by black.
Color plainEmissive(const Json& material) {
    return material.find("emissiveTexture") ? Color{} : Primitive{}.emissive;
}

void paintPrimitive(World& world, Entity entity, const Game& game, const Json& json) {
    const std::optional<Primitive> shape = world.read<Primitive>(entity);
    if (!shape) return;
    const Json& material = materialOf(game, json);
    Primitive primitive{.shape = shape->shape,
                        .width = shape->width,
                        .height = shape->height,
                        .depth = shape->depth,
                        .emissive = plainEmissive(material)};
    readColor(material, "color", primitive.color);
    readColor(material, "emissive", primitive.emissive);
    readNumber(material, "metalness", primitive.metalness);
    readNumber(material, "roughness", primitive.roughness);
    readNumber(material, "opacity", primitive.color.a);

    Surface surface = readSurface(game, material, world.texts());
    surface.castsShadows = booleanAt(json, "castShadow", true);
    surface.receivesShadows = booleanAt(json, "receiveShadow", true);
    if (surface.albedoMap != TextId::Empty) {
        readTransparency(material, surface);
    } else {
        // With one alpha all over, the mode can be settled now.
        const std::string& alphaMode = child(material, "alphaMode").text;
        if (alphaMode == "mask")
            primitive.visible = primitive.color.a >= numberAt<float>(material, "alphaCutoff").value_or(0.5F);
        if (alphaMode == "mask" || alphaMode == "opaque") primitive.color.a = 1;
    }
    world.write(entity, primitive);
    if (!world.has(entity, ModelComponent::kId) || surface != Surface{})
        writeOrRemove(world, entity, surface != Surface{}, surface);
}

Repaint readRepaint(const Json& material) {
    Repaint repaint{.emissive = plainEmissive(material),
                    .setsColor = material.find("color") != nullptr,
                    .setsEmissive = material.find("emissive") || material.find("emissiveTexture"),
                    .setsMetalness = material.find("metalness") != nullptr,
                    .setsRoughness = material.find("roughness") != nullptr};
    readColor(material, "color", repaint.color);
    readColor(material, "emissive", repaint.emissive);
    readNumber(material, "metalness", repaint.metalness);
    readNumber(material, "roughness", repaint.roughness);
    return repaint;
}

void paintModel(World& world, Entity entity, const Game& game, const Json& json) {
    std::optional<ModelComponent> model = world.read<ModelComponent>(entity);
    if (!model) return;
    const Json& material = materialOf(game, json);
    model->tint = {};
    readColor(json, "tint", model->tint);
    model->tint.a *= numberAt<float>(material, "opacity").value_or(1);
    model->visible = booleanAt(json, "visible", true);
    model->castsShadows = booleanAt(json, "castShadow", true);
    model->receivesShadows = booleanAt(json, "receiveShadow", true);
    world.write(entity, *model);

    const Repaint repaint = readRepaint(material);
    writeOrRemove(world, entity,
                  repaint.setsColor || repaint.setsEmissive || repaint.setsMetalness || repaint.setsRoughness, repaint);

    Surface surface = readSurface(game, material, world.texts());
    readTransparency(material, surface);
    const bool changesAny = surface != Surface{};
    surface.keepsFile = true;
    writeOrRemove(world, entity, changesAny, surface);

    MorphWeights morphs;
    for (const JsonMember& morph : child(json, "morphs").members)
        morphs.set(world.texts().intern(morph.key), static_cast<float>(morph.value.number));
    writeOrRemove(world, entity, morphs.targets[0] != TextId::Empty, morphs);
}

void paintShapes(World& world, Entity entity, const Described& description) {
    if (const Json* json = description.json->find("model")) paintModel(world, entity, *description.game, *json);
    if (const Json* json = description.json->find("primitive")) paintPrimitive(world, entity, *description.game, *json);
}

void paintLight(World& world, Entity entity, const Described& description) {
    const Json* json = description.json->find("light3d");
    if (!json) return world.remove(entity, LightComponent::kId);
    LightComponent light = readLight(*json);
    light.castsShadows =
        booleanAt(*json, "castShadow", light.kind == LightKind::Directional && !description.game->isFromNodeTool());
    world.add(entity, ComponentId::Transform);
    world.write(entity, light);
}

bool hasSameShapes(const Described& before, const Described& now) {
    return std::ranges::all_of(std::array{"primitive", "model"}, [&](std::string_view key) {
        const Json &was = child(*before.json, key), &is = child(*now.json, key);
        return isSameValue(&was, &is) && isSameValue(&materialOf(*before.game, was), &materialOf(*now.game, is));
    });
}

bool hasSameLight(const Described& before, const Described& now) {
    return isSameValue(before.json->find("light3d"), now.json->find("light3d"));
}

SkyComponent readSky(const Game& game, const Json& json, TextPool& texts) {
    SkyComponent sky{.panorama = texts.intern(assetPath(game, child(json, "assetId"), AssetKind::Panorama)),
                     .rotation = static_cast<float>(degrees(child(json, "rotation").number)),
                     .visible = booleanAt(json, "visible", true)};
    readColor(json, "zenithColor", sky.zenith);
    readColor(json, "horizonColor", sky.horizon);
    readColor(json, "groundColor", sky.ground);
    readNumber(json, "intensity", sky.intensity);
    return sky;
}

FogComponent readFog(const Json& json) {
    FogComponent fog;
    readColor(json, "color", fog.color);
    readNumber(json, "near", fog.start);
    readNumber(json, "far", fog.end);
    readNumber(json, "density", fog.density);
    return fog;
}

Imaging readImaging(const Json& environment) {
    Imaging imaging;
    readNumber(environment, "emissiveFactor", imaging.emissiveFactor);
    const Json& shadows = child(environment, "shadows");
    imaging.shadows = booleanAt(shadows, "enabled", true);
    readNumber(child(shadows, "cascades"), "maxDistance", imaging.shadowDistance);
    readNumber(shadows, "distance", imaging.shadowDistance);

    const Json& post = child(environment, "postProcessing");
    if (!booleanAt(post, "enabled", true)) return imaging;
    readNumber(post, "exposure", imaging.exposure);
    if (child(post, "toneMapping").text == "agx")
        imaging.toneMapping = ToneCurve::Filmic;
    else
        readChoice(post, "toneMapping", kToneCurveNames, imaging.toneMapping);
    imaging.bloom *= numberAt<float>(child(post, "bloom"), "intensity").value_or(1);
    return imaging;
}

} // namespace

void paint(World& world, Entity entity, const Described& description) {
    paintShapes(world, entity, description);
    paintLight(world, entity, description);
    editSound(world, entity, {}, *description.json);
    paintFlat(world, entity, {}, description);
}

void repaint(World& world, Entity entity, const Described& before, const Described& now) {
    if (!hasSameShapes(before, now)) paintShapes(world, entity, now);
    if (!hasSameLight(before, now)) paintLight(world, entity, now);
    paintFlat(world, entity, before, now);
    editSound(world, entity, *before.json, *now.json);
}

bool isPaintedAlike(const Described& before, const Described& now) {
    return soundsAlike(*before.json, *now.json) && hasSameShapes(before, now) && hasSameLight(before, now) &&
           isFlatAlike(before, now);
}

void paintEnvironment(World& world, const Described& scene) {
    const Json& json = child(*scene.json, "environment");
    const Entity root = World::root();
    const SceneSettings old = world.read<SceneSettings>(root).value_or(SceneSettings{});
    SceneSettings settings{.id = old.id, .camera = old.camera};
    readColor(json, "background", settings.background);
    readColor(child(json, "ambient"), "color", settings.ambient);
    readNumber(child(json, "ambient"), "intensity", settings.ambientIntensity);
    world.write(root, settings);

    const Json& sky = child(json, "sky");
    writeOrRemove(world, root, json.find("sky") && child(sky, "kind").text != "color",
                  readSky(*scene.game, sky, world.texts()));
    writeOrRemove(world, root, json.find("fog") != nullptr, readFog(child(json, "fog")));
    writeOrRemove(world, root, json.find("postProcessing") || json.find("shadows") || json.find("emissiveFactor"),
                  readImaging(json));
}

} // namespace rondo::sim
