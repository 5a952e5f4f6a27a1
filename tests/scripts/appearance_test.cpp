// What the render, camera and light components put in the world. appearance/ holds what scripts see of them.
#include "game.hpp"

#include <rondo/world/appearance.hpp>

namespace rondo::scripts {
namespace {

class Appearance : public testing::Test {
protected:
    /// Runs code in which the entities `a` and `b` are in scope.
    Status load(std::string_view body) {
        return game.load("import * as pc from 'rondo'; const { app } = pc, { log } = console;"
                         "const a = app.root.findByName('a'), b = app.root.findByName('b');" +
                         std::string(body));
    }
    Primitive primitive(Entity entity) { return game.world.read<Primitive>(entity).value(); }

    Game game;
    Entity a = game.add("a"), b = game.add("b");
};

TEST_F(Appearance, ASharedMaterialShowsOnUpdateAndRewinds) {
    ASSERT_OK(load(R"(const material = new pc.StandardMaterial();
        a.addComponent('render', { type: 'capsule', material });
        b.addComponent('model', { type: 'box' }).meshInstances[0].material = material;
        material.diffuse.set(1, 0, 0);
        setTimeout(() => Object.assign(material, { diffuse: pc.Color.BLUE, opacity: 0.5, gloss: 1 }));
        setTimeout(() => Object.assign(material, { blendType: pc.BLEND_NORMAL, useMetalness: true }).update(), 30);)"));
    EXPECT_EQ(primitive(a).shape, Shape::Capsule);
    EXPECT_EQ(primitive(a).height, 2);
    ASSERT_OK(game.tick());
    EXPECT_EQ(primitive(b).color, (Color{1, 0, 0}));

    const Snapshot red(game);
    for (int pass = 0; pass < 2; pass++) {
        ASSERT_OK(game.tick());
        for (const Entity entity : {a, b}) {
            EXPECT_EQ(primitive(entity).color, (Color{0, 0, 1, 0.5F}));
            EXPECT_EQ(primitive(entity).metalness, 1);
            EXPECT_EQ(primitive(entity).roughness, 0);
        }
        red.restoreInto(game);
        EXPECT_EQ(primitive(a).color, (Color{1, 0, 0}));
    }
}

TEST_F(Appearance, AMaterialLetsGoOfWhatNoLongerHasIt) {
    ASSERT_OK(load(R"(const material = new pc.StandardMaterial();
        a.addComponent('render', { type: 'box', material });
        a.clone().destroy();
        a.removeComponent('render');
        a.addComponent('render', { type: 'box' });
        b.addComponent('render', { type: 'box', material }).meshInstances[0].setParameter('material_emissive', [0, 1, 0]);
        material.diffuse = pc.Color.RED;
        material.update();)"));
    EXPECT_EQ(primitive(a).color, Color{});
    EXPECT_EQ(primitive(b).color, (Color{1, 0, 0}));
    EXPECT_EQ(primitive(b).emissive, (Color{0, 1, 0}));
}

TEST_F(Appearance, ScriptsReachWhatTheGameFileGave) {
    game.world.write(a, Primitive{.shape = Shape::Cone, .width = 3, .color = {0.1F, 0.2F, 0.3F}, .roughness = 0.5F});
    game.world.write(a, CameraComponent{.fov = 70});
    game.world.write(a, LightComponent{.kind = LightKind::Point, .intensity = 0.3F});
    game.world.write(b, DrawnAs{a});
    ASSERT_OK(load(R"(log(a.render.type, a.render.material.diffuse.g, a.camera.fov, a.light.type, a.light.intensity);
        log(a.addComponent('render'), app.scene.ambientLight.r, a.clone().camera.fov);
        b.render.material.diffuse.r = 1;
        b.render.material.update();
        a.render.enabled = false;
        a.removeComponent('light');)"));
    EXPECT_EQ(game.log(), "cone 0.2 70 omni 0.3\nnull 0.5 70\n");
    EXPECT_FALSE(primitive(a).visible);
    EXPECT_EQ(primitive(a).color.r, 0.1F);
    EXPECT_FALSE(game.world.has(a, LightComponent::kId));
    EXPECT_TRUE(primitive(b).visible);
    EXPECT_EQ(primitive(b).color, (Color{1, 0.2F, 0.3F}));
    EXPECT_EQ(primitive(b).width, 3);
    EXPECT_EQ(primitive(b).roughness, 0.5F);
}

TEST_F(Appearance, CamerasLightsAndTheSceneAreInTheWorld) {
    ASSERT_OK(load(R"(a.addComponent('camera', { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 3, priority: 2 });
        a.camera.clearColor.set(0, 1, 0);
        b.addComponent('light', { type: 'spot', outerConeAngle: 20, shadowType: pc.SHADOW_PCSS_32F });
        b.addComponent('render');
        app.scene.ambientLight.r = 1;)"));
    const CameraComponent camera = game.world.read<CameraComponent>(a).value();
    EXPECT_EQ(camera.projection, Projection::Orthographic);
    EXPECT_EQ(camera.size, 6);
    EXPECT_EQ(camera.priority, 2);
    EXPECT_EQ(camera.clearColor, (Color{0, 1, 0}));
    const LightComponent light = game.world.read<LightComponent>(b).value();
    EXPECT_TRUE(light.shinesDown);
    EXPECT_EQ(light.outerAngle, 20);
    EXPECT_FALSE(primitive(b).visible);
    const SceneSettings scene = game.world.read<SceneSettings>(World::root()).value();
    EXPECT_EQ(scene.ambient, (Color{1, 0.5F, 0.5F}));
    EXPECT_EQ(scene.ambientIntensity, 1);
}

TEST_F(Appearance, ABadOptionAddsNothing) {
    ASSERT_OK(load(R"(for (const [kind, options] of [['render', { type: 'spere' }], ['render', { material: 1 }],
            ['camera', { fov: NaN }], ['light', { color: 'red' }]]) {
        try { a.addComponent(kind, options); } catch (error) { log(error.message, a[kind]); }
    })"));
    EXPECT_EQ(game.log(), "there is no render type 'spere'; did you mean 'sphere'? undefined\n"
                          "material must be a StandardMaterial undefined\n"
                          "fov must be a finite number, but it is NaN undefined\ncolor must be a Color undefined\n");
}

} // namespace
} // namespace rondo::scripts
