#include "materials.hpp"

#include <rondo/core/srgb.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::importers {
namespace {

struct Map {
    const Picture* picture = nullptr;
    Sampler sampler;
    bool named = false;
};

float unit(float value) {
    return value > 0 ? std::min(value, 1.F) : 0;
}

Wrap wrapOf(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : mode == aiTextureMapMode_Mirror ? Wrap::Mirror : Wrap::Clamp;
}

const Picture* pictureOf(const char* path, const aiScene& scene, TextureBank& bank) {
    const aiTexture* texture = scene.GetEmbeddedTexture(path);
    if (!texture) return bank.file(path);
    if (texture->mHeight == 0)
        return bank.embedded(path, {reinterpret_cast<const char*>(texture->pcData), texture->mWidth});
    Picture picture{.size = {static_cast<int>(texture->mWidth), static_cast<int>(texture->mHeight)}};
    for (const aiTexel& texel : std::span(texture->pcData, std::size_t{texture->mWidth} * texture->mHeight))
        for (const unsigned char channel : {texel.r, texel.g, texel.b, texel.a})
            picture.pixels.push_back(std::byte{channel});
    return picture.pixels.empty() ? nullptr : bank.decoded(path, std::move(picture));
}

/// The share of the pixels for which this is true.
double share(const Picture* picture, auto test) {
    if (!picture) return 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < picture->pixels.size(); i += 4)
        count += test(reinterpret_cast<const std::uint8_t*>(&picture->pixels[i])) ? 1 : 0;
    return 4.0 * count / picture->pixels.size();
}

bool hasAlpha(const Picture* picture) {
    return share(picture, [](const std::uint8_t* pixel) { return pixel[3] < 255; }) > 0;
}

/// These formats do not say how a surface is see-through. Leaves and fences, which are clear or solid except at their
/// edges, are cut out, so that they cast shadows and need no sorting.
AlphaMode alphaModeOf(const Channel& alpha, float opacity) {
    const auto within = [&](int low, int high) {
        return share(alpha.picture, [&](const std::uint8_t* pixel) {
            return pixel[alpha.index] >= low && pixel[alpha.index] <= high;
        });
    };
    const double clear = within(0, 15), between = within(16, 239);
    if (opacity < 1 || between > 0.2) return AlphaMode::Blend;
    return clear + between > 0 ? AlphaMode::Mask : AlphaMode::Opaque;
}

} // namespace

float toLinear(float srgb) {
    const double value = unit(srgb);
    return srgbToLight(value);
}

Material convertMaterial(const aiMaterial& source, const aiScene& scene, TextureBank& bank) {
    const auto map = [&](std::initializer_list<aiTextureType> types) -> Map {
        for (const aiTextureType type : types) {
            aiString path;
            std::array<aiTextureMapMode, 3> modes{};
            if (source.GetTexture(type, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data()) == AI_SUCCESS)
                return {pictureOf(path.C_Str(), scene, bank), {wrapOf(modes[0]), wrapOf(modes[1])}, true};
        }
        return {};
    };
    const auto number = [&](const char* key, unsigned type, unsigned index, float value) {
        source.Get(key, type, index, value);
        return value;
    };
    Material material{.name = toUtf8(source.GetName().C_Str())};

    const Map albedo = map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}), opacity = map({aiTextureType_OPACITY});
    aiColor3D color(1), glow(0);
    // Whoever gives both a colour and a map nearly always means the map to replace the colour.
    if (!albedo.picture && material.name != AI_DEFAULT_MATERIAL_NAME) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    material.color = {toLinear(color.r), toLinear(color.g), toLinear(color.b), unit(number(AI_MATKEY_OPACITY, 1))};
    if (material.color[3] == 0) material.color[3] = 1; // exporters disagree on which end is clear
    const Channel alpha =
        opacity.picture ? Channel{opacity.picture, hasAlpha(opacity.picture) ? 3 : 0} : Channel{albedo.picture, 3};
    material.alphaMode = alphaModeOf(alpha, material.color[3]);
    material.albedoMap = bank.pack({{{albedo.picture, 0}, {albedo.picture, 1}, {albedo.picture, 2}, alpha}},
                                   PixelFormat::Srgb8, albedo.sampler);
    material.doubleSided = number(AI_MATKEY_TWOSIDED, 0) != 0;

    const Map emissive = map({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
    if (!emissive.named) source.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
    if (emissive.picture) glow = aiColor3D(1);
    const float strength = material.emissiveStrength = std::min(std::max({1.F, glow.r, glow.g, glow.b}), 1e6F);
    material.emissive = {toLinear(glow.r / strength), toLinear(glow.g / strength), toLinear(glow.b / strength)};
    material.emissiveMap = bank.whole(emissive.picture, PixelFormat::Srgb8, emissive.sampler);

    // A "bump" map is as often a normal map, which is blue, as a map of heights, which is grey and of no use here.
    const Map normal = map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
    if (share(normal.picture, [](const std::uint8_t* pixel) { return pixel[2] > pixel[0] + 16; }) > 0.5)
        material.normalMap = bank.whole(normal.picture, PixelFormat::Linear8, normal.sampler);

    const Map rough = map({aiTextureType_DIFFUSE_ROUGHNESS}), metal = map({aiTextureType_METALNESS});
    const Map occlusion = map({aiTextureType_AMBIENT_OCCLUSION});
    const float shininess = std::max(0.F, number(AI_MATKEY_SHININESS, 0));
    const float sameHighlight = std::sqrt(std::sqrt(2 / (shininess + 2)));
    material.roughness = rough.picture ? 1 : unit(number(AI_MATKEY_ROUGHNESS_FACTOR, sameHighlight));
    material.metalness = metal.picture ? 1 : unit(number(AI_MATKEY_METALLIC_FACTOR, 0));
    material.ormMap = bank.pack({{{occlusion.picture, 0}, {rough.picture, 1}, {metal.picture, 2}}},
                                PixelFormat::Linear8, rough.sampler);
    return material;
}

} // namespace rondo::importers
