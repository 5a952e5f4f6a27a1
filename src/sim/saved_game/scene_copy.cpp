#include "scene_copy.hpp"

#include "collision2d_reader.hpp"
#include "follow_camera.hpp"
#include "json_access.hpp"
#include "physics_builder.hpp"
#include "scene_builder.hpp"
#include "trails.hpp"

namespace rondo::sim {
namespace {

physics::WorldOptions roomFor(const Game& game) {
    physics::WorldOptions options;
    readNumber(child(game.document(), "limits"), "bodies", options.maxBodies);
    return options;
}

} // namespace

SceneCopy::SceneCopy(Game& game, assets::Shelf& shelf, const Json& scene, const World& live)
    : bodies(world, roomFor(game)) {
    // The live world has all of these, so there is room for them.
    for (ComponentDef definition : live.definitions()) {
        if (definition.role != ComponentDef::Role::Game) continue;
        for (FieldDef& field : definition.fields)
            if (field.type == FieldType::Text)
                field.initial = FieldValue(world.texts().pin(live.texts()[field.initial.as<TextId>()]));
        RONDO_CHECK(world.define(std::move(definition)));
    }
    if (game.is2d()) collision2d = physics::Collision2d::create(world).value();
    FollowCameras cameras(world, world.define(FollowCameras::definition()).value());
    Trails trails(world, world.define(Trails::definition()).value());

    Diagnostics reportedAlready;
    const Cast cast = buildScene(game, shelf, scene, world, cameras, reportedAlready);
    buildPhysics(game, shelf, scene, cast.entities, world, bodies, reportedAlready);
    buildCollision2d(game, scene, cast.entities, world, collision2d.get(), reportedAlready);
    if (collision2d)
        for (const Entity entity : cast.entities) trails.begin(entity);
}

} // namespace rondo::sim
