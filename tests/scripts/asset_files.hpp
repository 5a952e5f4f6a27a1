// Baked files for scripts to load.
#pragma once

#include "../assets/sample.hpp"
#include "support/testing.hpp"

namespace rondo::scripts {

/// A cube of side 2 as the one root node "crate", and a second one, "lid", 3 above it.
inline assets::Draft crateDraft() {
    assets::Part cube{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                  2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
                      .details = {{0, 36, 0}}};
    assets::Draft draft;
    for (int corner = 0; corner < 8; corner++) {
        const auto side = [&](int bit) { return (corner & bit) != 0 ? 1.0F : -1.0F; };
        cube.vertices.push_back({.position = {side(1), side(2), side(4)}});
        draft.outline.hull.push_back(cube.vertices.back().position);
    }
    draft.outline.nodes = {{.name = "crate", .mesh = 0},
                           {.name = "lid", .parent = 0, .rest = {.position = {0, 3, 0}}, .mesh = 0}};
    draft.outline.bounds = {{-1, -1, -1}, {1, 4, 1}};
    draft.outline.surface = {draft.outline.hull, cube.indices};
    draft.contents = {.meshes = {{0, 1, {}}}, .materials = {{.name = "wood"}}};
    draft.parts = {cube};
    return draft;
}

/// hero.baked is `sampleDraft`, with the clips "kick" of 2 s and "nod" of 0.5 s.
inline void writeAssetFiles(test::TempFolder& folder) {
    assets::Draft hero = assets::sampleDraft(), picture, cloud;
    hero.outline.clips.push_back({"nod", 0.5});
    hero.clips.push_back({{{.node = 0, .times = {0, 0.5}, .values = {0, 1, 0, 0, 2, 0}}}});
    picture.contents.textures = hero.contents.textures;
    picture.pixels = hero.pixels;
    cloud.outline.nodes = {{.name = "cloud"}};
    cloud.splats.resize(3);
    folder.write("hero.baked", writeModel(hero));
    folder.write("crate.baked", writeModel(crateDraft()));
    folder.write("paint.baked", writeModel(picture));
    folder.write("cloud.baked", writeModel(cloud));
    folder.write("broken.baked", writeModel(hero).substr(0, 100));
}

} // namespace rondo::scripts
