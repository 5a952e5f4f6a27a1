#include "materials.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::importers::gltf {
namespace {

constexpr std::uint32_t kNearest = 9728, kClamp = 33071, kMirror = 33648;
constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

Wrap wrapOf(std::uint32_t code) {
    return code == kClamp ? Wrap::Clamp : code == kMirror ? Wrap::Mirror : Wrap::Repeat;
}

Material readFactors(Document& document, const Json& description) {
    Material material{.name = std::string(document.text(description, "name"))};
    if (!present(description)) return material;

    if (const Json& older = extension(description, kSpecularGlossiness); present(older)) {
        material.color = document.numbers(older, "diffuseFactor", material.color);
        // With a map, the factor is usually 1, and says nothing of the surface.
        material.roughness =
            older.find("specularGlossinessTexture") ? 0.6F : 1 - document.number(older, "glossinessFactor", 1);
    } else {
        const Json& pbr = child(description, "pbrMetallicRoughness");
        material.color = document.numbers(pbr, "baseColorFactor", material.color);
        material.metalness = document.number(pbr, "metallicFactor", 1);
        material.roughness = document.number(pbr, "roughnessFactor", 1);
    }
    material.emissive = document.numbers(description, "emissiveFactor", material.emissive);
    material.emissiveStrength =
        document.number(extension(description, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    const std::string_view mode = document.text(description, "alphaMode");
    material.alphaMode = mode == "MASK" ? AlphaMode::Mask : mode == "BLEND" ? AlphaMode::Blend : AlphaMode::Opaque;
    material.alphaCutoff = document.number(description, "alphaCutoff", 0.5F);
    material.doubleSided = booleanAt(description, "doubleSided", false);
    material.unlit = present(extension(description, "KHR_materials_unlit"));
    material.normalScale = document.number(child(description, "normalTexture"), "scale", 1);
    material.occlusionStrength = document.number(child(description, "occlusionTexture"), "strength", 1);
    return material;
}

} // namespace

struct Materials::Map {
    const Picture* picture = nullptr;
    Sampler sampler;
    UvSource uv;
};

const MaterialUse& Materials::use(const Json& reference) {
    const auto [entry, isNew] = used_.try_emplace(document_.indexIn("materials", reference));
    if (isNew) {
        const Json& description = document_.itemOf("materials", reference);
        Material material = readFactors(document_, description);
        addMaps(description, material, entry->second);
        std::vector<Material>& materials = document_.import().draft.contents.materials;
        entry->second.index = materials.size();
        materials.push_back(std::move(material));
    }
    return entry->second;
}

const Picture* Materials::pictureOf(const Json& reference) {
    const Json& image = document_.itemOf("images", reference);
    if (!present(image)) return nullptr;
    const std::string_view uri = document_.text(image, "uri");
    if (!uri.empty() && !uri.starts_with("data:")) return bank_.file(unescape(uri));
    const std::string_view bytes = uri.empty()
                                       ? document_.view(document_.itemOf("bufferViews", child(image, "bufferView")))
                                       : document_.inlineBytes(child(image, "uri"));
    // The ending tells a picture whose first bytes are damaged from one of an unknown kind.
    const std::string_view type = document_.text(image, "mimeType");
    const std::string name = format("images[{}].{}", reference.number, type.substr(type.find('/') + 1));
    return document_.status() ? bank_.embedded(type.empty() ? name.substr(0, name.size() - 1) : name, bytes) : nullptr;
}

Materials::Map Materials::readMap(const Json& info) {
    const Json& texture = document_.itemOf("textures", child(info, "index"));
    const Json* source = &child(texture, "source");
    for (const char* name : {"EXT_texture_webp", "KHR_texture_basisu"})
        if (!present(*source)) source = &child(extension(texture, name), "source");
    const Json& sampler = document_.itemOf("samplers", child(texture, "sampler"));
    const Json& transform = extension(info, "KHR_texture_transform");
    return {.picture = pictureOf(*source),
            .sampler = {wrapOf(document_.whole(sampler, "wrapS", 0)), wrapOf(document_.whole(sampler, "wrapT", 0)),
                        document_.whole(sampler, "magFilter", 0) == kNearest},
            .uv = {document_.whole(transform, "texCoord", document_.whole(info, "texCoord", 0)),
                   document_.numbers(transform, "scale", UvSource().scale),
                   document_.numbers(transform, "offset", UvSource().offset),
                   document_.number(transform, "rotation", 0)}};
}

void Materials::addMaps(const Json& description, Material& material, MaterialUse& use) {
    const Json &pbr = child(description, "pbrMetallicRoughness"), &older = extension(description, kSpecularGlossiness);
    const Map albedo = readMap(present(older) ? child(older, "diffuseTexture") : child(pbr, "baseColorTexture"));
    const Map normal = readMap(child(description, "normalTexture"));
    const Map metal = readMap(child(pbr, "metallicRoughnessTexture"));
    const Map emissive = readMap(child(description, "emissiveTexture"));
    const Map occlusion = readMap(child(description, "occlusionTexture"));

    material.albedoMap = bank_.whole(albedo.picture, PixelFormat::Srgb8, albedo.sampler);
    material.normalMap = bank_.whole(normal.picture, PixelFormat::Linear8, normal.sampler);
    material.emissiveMap = bank_.whole(emissive.picture, PixelFormat::Srgb8, emissive.sampler);
    material.ormMap = bank_.pack({{{occlusion.picture, 0}, {metal.picture, 1}, {metal.picture, 2}}},
                                 PixelFormat::Linear8, metal.picture ? metal.sampler : occlusion.sampler);
    // These factors are mostly 1 where there is a map. Without it, the whole surface would glow, or be a mirror.
    if (!emissive.picture && description.find("emissiveTexture")) material.emissive = {};
    if (!metal.picture && pbr.find("metallicRoughnessTexture")) material.metalness = 0;

    const std::array maps{&albedo, &normal, &metal, &emissive, &occlusion};
    const auto first = std::ranges::find_if(maps, &Map::picture);
    if (first == maps.end()) return;
    use.uv = (*first)->uv;
    if (occlusion.picture && occlusion.uv.set != use.uv.set) use.secondUv = occlusion.uv;
    material.occlusionUsesSecondUv = use.secondUv.has_value();
    for (const Map* map : std::span(maps).first(use.secondUv ? 4 : 5)) {
        if (!map->picture || map->uv == use.uv) continue;
        document_.import().warn("import.approximated",
                                format("the maps of material {} are placed differently, and will all be placed as its "
                                       "first is",
                                       quote(material.name)));
    }
    if (use.uv.rotation != 0) return;
    material.uvScale = use.uv.scale;
    material.uvOffset = use.uv.offset;
    use.uv = {.set = use.uv.set};
}

} // namespace rondo::importers::gltf
