// Games in a folder, with small models and pictures of their own.
#pragma once

#include "fixture.hpp"

#include <rondo/assets/draft.hpp>

namespace rondo::sim {

/// A baked box from (2, 4, 2) to (6, 4 + `height`, 4), with the nodes "body" and "arm", the clips "Idle" (2 s) and
/// "Run" (1 s), and the morph target "smile".
inline std::string boxModel(float height = 8, std::vector<Error> warnings = {}) {
    assets::Draft draft;
    std::vector<assets::Point> corners;
    for (const float x : {2.0F, 6.0F})
        for (const float y : {4.0F, 4 + height})
            for (const float z : {2.0F, 4.0F}) corners.push_back({x, y, z});
    draft.outline = {.nodes = {{.name = "body", .mesh = 0, .weights = {0}}, {.name = "arm", .parent = 0}},
                     .bounds = {{2, 4, 2}, {6, 4 + height, 4}},
                     .clips = {{"Idle", 2}, {"Run", 1}},
                     .hull = corners,
                     .surface = {corners, {2, 3, 7, 2, 7, 6}}}; // its top
    draft.contents = {.meshes = {{0, 1, {"smile"}}}, .materials = {{}}};
    draft.parts = {{.vertices = {{.position = corners[2]}, {.position = corners[3]}, {.position = corners[7]}},
                    .indices = {0, 1, 2},
                    .details = {{0, 3, 0}},
                    .morphs = {{}, {}, {}}}};
    draft.clips = {{{{.node = 1, .times = {0, 2}, .values = {0, 0, 0, 1, 0, 0}}}},
                   {{{.node = 1, .times = {0, 1}, .values = {0, 0, 0, 0, 1, 0}}}}};
    draft.provenance.warnings = std::move(warnings);
    return assets::writeModel(std::move(draft));
}

inline std::string whitePicture() {
    assets::Draft draft;
    draft.contents.textures = {{.size = {1, 1}}};
    draft.pixels = {std::vector(4, std::byte{255})};
    return assets::writeModel(std::move(draft));
}

/// Has "box.baked" and "white.baked".
struct AssetFolder : test::TempFolder {
    AssetFolder() {
        write("box.baked", boxModel());
        write("white.baked", whitePicture());
    }
};

/// A game file, put in a folder and started from there.
struct RunningIn {
    RunningIn(test::TempFolder& folder, const std::string& gameFile, SimulationOptions options = {.verifyRewind = true})
        : game(folder.write("game.json", gameFile), diagnostics), simulation(game, std::move(options)) {
        status = simulation.load(diagnostics) ? simulation.start() : std::unexpected(*diagnostics.firstError());
    }

    Status run(int ticks) {
        for (int i = 0; i < ticks && status; i++) RONDO_TRY(simulation.step());
        return status;
    }

    [[nodiscard]] const World& world() const { return simulation.world(); }
    template <class Component>
    [[nodiscard]] std::optional<Component> read(std::string_view id) const {
        return world().read<Component>(id.empty() ? World::root() : world().findById(id));
    }
    [[nodiscard]] std::string_view text(TextId id) const { return world().texts()[id]; }

    Diagnostics diagnostics;
    Game game;
    Simulation simulation;
    Status status;
};

} // namespace rondo::sim
