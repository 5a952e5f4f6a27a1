// From a simulation to a saved game. Each module writes a part of its own.
#include "replay/records.hpp"
#include "scene_copy.hpp"
#include "scenes.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/world/archive.hpp>

namespace rondo::sim {

Result<SavedGame> Simulation::saveGame() const {
    RONDO_CHECK(started_);
    const SceneCopy copy(*game_, *shelf_, scenes_->current(), world_);
    const AuthoredScene authored(copy.world);
    SaveWriter out(world_, authored);
    Status status;
    out.object({}, [&] {
        out.field("engine", currentVersions().engine);
        out.object("game", [&] {
            out.field("id", child(game_->document(), "id").text);
            out.field("title", game_->title());
            out.field("loneModule", game_->isLoneModule());
            out.field("seed", lineage_.seed);
        });
        out.object("scene", [&] { scenes_->store(out); });
        out.object("world", [&] { WorldArchive::store(out, scenes_->savedHiddenComponents()); });
        out.object("physics3d", [&] { bodies_->store(out, copy.bodies); });
        if (collision2d_) out.object("physics2d", [&] { collision2d_->store(out); });
        out.object("systems", [&] { systems_->store(out); });
        if (behaviors_) out.object("behaviors", [&] { behaviors_->store(out); });
        if (!scripts_) return;
        out.object("classes", [&] {
            scenes_->storeAttachments(out);
            status = scripts_->store(out);
        });
    });
    if (!status) status.error().message = "the game cannot be saved: " + status.error().message;
    RONDO_TRY(status);
    return SavedGame::fromBody(out.json.json());
}

} // namespace rondo::sim
