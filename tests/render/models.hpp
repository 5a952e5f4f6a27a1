// Baked models for tests to draw. Their surfaces are unlit, so they show in exactly their own colours.
#pragma once

#include <rondo/assets/draft.hpp>

namespace rondo::test {

/// A square that faces +Z, with a side of 2 and the whole of a texture on it.
inline assets::Part square(std::uint32_t material = 0) {
    return {.material = material,
            .vertices = {{.position = {-1, -1, 0}, .normal = {0, 0, 1}, .uv = {0, 1}},
                         {.position = {1, -1, 0}, .normal = {0, 0, 1}, .uv = {1, 1}},
                         {.position = {1, 1, 0}, .normal = {0, 0, 1}, .uv = {1, 0}},
                         {.position = {-1, 1, 0}, .normal = {0, 0, 1}, .uv = {0, 0}}},
            .indices = {0, 1, 2, 0, 2, 3},
            .details = {{0, 6, 0}}};
}

/// Adds a square texture, whose `pixel(x, y)` is 0xRRGGBB.
void addTexture(assets::Draft& draft, int side, const auto& pixel) {
    std::vector<std::byte>& pixels = draft.pixels.emplace_back();
    for (int index = 0; index < side * side; index++) {
        const std::uint32_t rgb = pixel(index % side, index / side);
        for (const std::uint32_t channel : {rgb >> 16, rgb >> 8, rgb, 255U})
            pixels.push_back(static_cast<std::byte>(channel));
    }
    assets::addMipmaps(draft.contents.textures.emplace_back(PixelSize{side, side}), pixels);
}

/// A red square, "body", at the origin. Its morph target, "lift", raises it by 3.
/// A green square, "hand", is at (3, 0) in it. The clips "raise" and "lower" move that 4 up and down in a second.
/// A blue square, "sleeve", is at (-3, 0), and is skinned to the hand.
inline assets::Draft puppet() {
    using namespace assets;
    Draft draft;
    draft.outline = {.nodes = {{.name = "body", .mesh = 0, .weights = {0}},
                               {.name = "hand", .parent = 0, .rest = {.position = {3, 0, 0}}, .mesh = 1},
                               {.name = "sleeve", .mesh = 2, .skin = 0}},
                     .bounds = {{-4, -1, 0}, {4, 1, 0}},
                     .clips = {{"raise", 1}, {"lower", 1}}};
    draft.contents = {.meshes = {{0, 1, {"lift"}}, {1, 1}, {2, 1}},
                      .materials = {{.color = {1, 0, 0, 1}, .unlit = true},
                                    {.color = {0, 1, 0, 1}, .unlit = true},
                                    {.color = {0, 0, 1, 1}, .unlit = true}},
                      .skins = {{{1}, {Affine{.origin = {-3, 0, 0}}}}}};
    draft.parts = {square(0), square(1), square(2)};
    draft.parts[0].morphs.assign(4, {.position = {0, 3, 0}});
    draft.parts[2].influences.assign(4, {{0}, {65535}});
    for (Vertex& vertex : draft.parts[2].vertices) vertex.position[0] -= 3;
    for (const float end : {4.F, -4.F})
        draft.clips.push_back({{{.node = 1, .times = {0, 1}, .values = {3, 0, 0, 3, end, 0}}}});
    return draft;
}

} // namespace rondo::test
