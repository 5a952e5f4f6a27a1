// Assets, models and animation in script classes. Every tick here is also run again from a snapshot.
#include "asset_files.hpp"
#include "game.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/environment.hpp>
#include <rondo/world/model.hpp>

namespace rondo::scripts {
namespace {

constexpr std::string_view kPrelude = R"(
    import * as pc from 'playcanvas';
    const { app } = pc, { log } = console, given = (name) => app.assets.find(name);
    const add = (entity) => (app.root.addChild(entity), entity), round = (n) => Number(n.toFixed(3)) + 0;
    const make = (name, components = {}) => {
        const entity = add(new pc.Entity(name));
        for (const kind in components) entity.addComponent(kind, components[kind]);
        return entity;
    };
    const at = (tick, act) => app.on('update', () => app.frame + 1 === tick && act());
    const refusal = (act) => { try { act(); } catch (error) { log(error.message); } };
)";

class Assets : public testing::Test {
protected:
    Assets() { writeAssetFiles(folder); }

    /// What a standalone program logs.
    std::string run(std::string_view code, int ticks = 0) {
        EXPECT_OK(game.load(format("{}{}", kPrelude, code)));
        const std::string atLoad = game.log();
        return atLoad + more(ticks);
    }
    std::string more(int ticks) {
        std::string lines;
        for (; ticks > 0; ticks--) lines += tickTwice(game);
        return lines;
    }

    [[nodiscard]] Entity named(std::string_view name) const {
        Entity entity = World::root();
        while (entity && game.world.name(entity) != name) entity = game.world.nextInSubtree(entity, World::root());
        return entity;
    }
    template <class Component>
    [[nodiscard]] Component of(std::string_view name) const {
        return game.world.read<Component>(name.empty() ? World::root() : named(name)).value();
    }
    [[nodiscard]] std::string_view text(TextId id) const { return game.world.texts()[id]; }

    test::TempFolder folder;
    assets::Shelf shelf{{.root = folder.path(), .cache = {}}};
    Game game{{.assets = {{"hero", "hero.baked"},
                          {"crate", "crate.baked"},
                          {"paint", "paint.baked"},
                          {"cloud", "cloud.baked"}},
               .shelf = &shelf}};
};

TEST_F(Assets, ALoadEndsOnTheNextTickEvenIfTheFileIsKnown) {
    EXPECT_EQ(run(R"(
        const fetch = (name) => {
            const asset = new pc.Asset(name, 'container', { url: './hero.baked' });
            asset.ready(() => log(name, 'ready', app.frame, asset.loaded, asset.loading, asset.resource.animations.length));
            app.assets.add(asset);
            app.assets.load(asset);
            log(name, asset.loaded, asset.loading, asset.resource, app.assets.get(asset.id) === asset);
        };
        app.assets.on('load', (asset) => log('registry', asset.name));
        fetch('a');
        at(2, () => fetch('b'));
        app.on('update', () => log('tick', app.frame));)",
                  3),
              "a false true null true\nregistry a\na ready 0 true false 2\ntick 0\n"
              "b false true null true\ntick 1\nregistry b\nb ready 2 true false 2\ntick 2\n");
}

TEST_F(Assets, AFailedLoadIsAnEvent) {
    const std::string lines = run(R"(
        for (const [url, type] of [['gone.glb', 'container'], ['broken.baked', 'container'], ['../up.baked', 'container'],
            ['paint.baked', 'container'], ['a.json', 'json'], ['data:,', 'texture'], ['x'.repeat(5000), 'gsplat']]) {
            app.assets.loadFromUrl(url, type, (error, asset) => log(app.frame, asset.loaded, asset.resource, error));
        })",
                                  1);
    for (const std::string_view part :
         {"0 false null gone.glb: ", "[baked.", "[file.outside-game]", "must be 'texture', not 'container'",
          "lacks PlayCanvas's assets of type 'json'", "only the files in its own folder", "at most 256"})
        EXPECT_TRUE(lines.contains(part)) << part << " in " << lines;
}

TEST_F(Assets, AFailureThatNobodyHearsIsAWarning) {
    run("app.assets.load(new pc.Asset('unheard', 'texture', { url: 'unheard.png' }));");
    ASSERT_OK(game.tick());
    ASSERT_EQ(game.outbox.reports().size(), 1);
    EXPECT_EQ(game.outbox.reports()[0].code, "scripts.load-failed");
    EXPECT_TRUE(game.outbox.reports()[0].message.contains("unheard.png"));
}

TEST_F(Assets, AnImportersWarningIsReportedOnce) {
    run("for (const name of 'ab') app.assets.load(new pc.Asset(name, 'container', { url: 'hero.baked' }));");
    ASSERT_OK(game.tick());
    ASSERT_EQ(game.outbox.reports().size(), 1);
    EXPECT_EQ(game.outbox.reports()[0].code, "import.example");
    EXPECT_EQ(game.outbox.reports()[0].where.file, "hero.baked");
}

TEST_F(Assets, TheGamesAssetsAreLoadedAndAreWhatAttributesHold) {
    game.files.add("a.mjs", R"(import { Asset, Script } from 'rondo';
        export class A extends Script {
            /** @attribute @type {Asset} */ model;
            initialize() {
                const { assets } = this.app;
                this.model.ready(() => console.log(this.model === assets.find('hero', 'container'), this.model instanceof Asset));
                this.model.tags.add('big');
                console.log(assets.list().map(({ type }) => type).join(), assets.findByTag('big')[0].name, assets.find('x'));
            }
        })");
    ASSERT_OK(game.attach(game.add("a"), "a.mjs", {}, R"({"model": "hero"})"));
    ASSERT_OK(game.scripts->start());
    EXPECT_EQ(game.log(), "true true\ngsplat,container,container,texture hero null\n");
}

TEST_F(Assets, AListReportsItsFailuresAndAModuleCanAwaitOne) {
    EXPECT_EQ(run(R"(
        const asset = (url) => new pc.Asset(url, 'container', { url });
        const first = asset('crate.baked');
        await new Promise((done) => new pc.AssetListLoader([first], app.assets).load(done));
        log('awaited', first.loaded);
        const loader = new pc.AssetListLoader([first, asset('hero.baked'), asset('no.baked')], app.assets);
        loader.on('progress', ({ name }) => log('got', name));
        loader.load((error, failed) => log(error, failed.map(({ name }) => name).join()));
        log('started');)",
                  2),
              "awaited true\nstarted\ngot hero.baked\nFailed to load some assets no.baked\n");
}

TEST_F(Assets, AContainerGivesAnEntityForEachNode) {
    EXPECT_EQ(run(R"(
        const hero = add(given('hero').resource.instantiateRenderEntity({ castShadows: false }));
        hero.forEach((node) => log(node.path, node.getPosition().toArray().join(), node.render?.castShadows));
        const bare = hero.clone();
        bare.findByName('skin').removeComponent('render');
        if (bare.clone().findComponent('render')) log('a clone has what was removed');
        const twin = add(hero.clone());
        twin.name = 'twin';
        twin.findByName('skin').name = 'other';
        twin.findComponent('render').enabled = false;
        const crate = add(given('crate').resource.instantiateRenderEntity());
        crate.setLocalScale(2, 2, 2);
        const { aabb } = crate.findByName('lid').render.meshInstances[0];
        log(crate.name, crate.render.type, app.assets.get(crate.render.asset).type, aabb.center.y, aabb.halfExtents.y);
        hero.findByName('knee').addComponent('render', { asset: given('crate') });
        refusal(() => crate.addComponent('gsplat'));)",
                  1),
              "hero 0,0,0 undefined\nhero/hip 0,1,0 undefined\nhero/hip/knee 1,1,0 undefined\nhero/skin 0,0,0 false\n"
              "crate asset render 6 2\n'crate' holds a model already, so put the gsplat on a child of it\n");
    EXPECT_EQ(text(of<ModelComponent>("hero").asset), "hero.baked");
    EXPECT_TRUE(of<ModelComponent>("hero").byNodes);
    EXPECT_EQ(of<ModelNode>("knee").node, 1); // still a joint
    EXPECT_EQ(text(of<ModelComponent>("knee").asset), "crate.baked");
    EXPECT_EQ(of<ModelNode>("skin").model, named("hero"));
    EXPECT_EQ(of<ModelNode>("other").model, named("twin"));
    EXPECT_TRUE(of<ModelNode>("skin").visible && !of<ModelNode>("other").visible);
    EXPECT_FALSE(of<ModelNode>("other").castsShadows);
    EXPECT_EQ(of<ModelNode>("crate").model, named("crate"));
}

TEST_F(Assets, ComponentsTakeAssets) {
    EXPECT_EQ(run(R"(
        const whole = make('whole', { render: { receiveShadows: false, asset: given('hero') } });
        log(whole.render.asset === given('hero').id, whole.render.type, whole.gsplat);
        const { morphInstance } = whole.render.meshInstances[0];
        log(morphInstance.morph.targets[0].name, morphInstance.getWeight(0));
        morphInstance.setWeight('bulge', 0.7);
        log(morphInstance.getWeight(0));
        refusal(() => morphInstance.setWeight('bulg', 1));
        make('mesh', { render: { asset: given('crate').resource.renders[0].id } });
        make('box', { render: { asset: given('hero'), castShadows: false } }).render.type = 'box';
        make('none', { render: { asset: given('hero') } }).removeComponent('render');
        const splats = make('splats', { gsplat: { asset: given('cloud') } });
        log(splats.render, splats.clone().gsplat.asset === given('cloud').id);
        refusal(() => make('wrong', { render: { asset: given('paint') } }));)",
                  1),
              "true asset undefined\nbulge 0.25\n0.7\nthere is no morph target 'bulg'; did you mean 'bulge'?\n"
              "undefined true\nrender.asset must be an asset of type 'render', but 'paint' is 'texture'\n");
    EXPECT_FALSE(of<ModelComponent>("whole").receivesShadows || of<ModelComponent>("whole").byNodes);
    EXPECT_FALSE(game.world.has(named("whole"), Primitive::kId) || game.world.has(named("whole"), Repaint::kId));
    EXPECT_EQ(of<MorphWeights>("whole").weights[0], 0.7F);
    EXPECT_EQ(of<ModelNode>("mesh").model, named("mesh"));
    EXPECT_TRUE(of<Primitive>("box").visible && !of<Surface>("box").castsShadows);
    for (const auto* name : {"box", "none", "wrong"}) EXPECT_FALSE(game.world.has(named(name), ModelComponent::kId));
    EXPECT_EQ(text(of<ModelComponent>("splats").asset), "cloud.baked");
}

TEST_F(Assets, MaterialsHaveMapsAndRepaintModels) {
    EXPECT_EQ(run(R"(
        const material = new pc.StandardMaterial();
        make('plain', { render: { type: 'box', material: material.clone() } });
        Object.assign(material, { diffuseMap: given('paint').resource, alphaTest: 0.3, cull: pc.CULLFACE_NONE });
        material.diffuseMapTiling.set(4, 2);
        make('leaf', { render: { type: 'plane', material: material.clone() } });
        make('replaced', { render: { material, asset: given('hero') } });
        const own = make('tinted', { render: { asset: given('hero') } }).render.material;
        own.emissive.set(1, 0, 0);
        own.update();
        material.normalMap = given('paint');
        refusal(() => material.update());
        material.normalMap = null;)",
                  1),
              "normalMap must be the resource of a texture asset, or null\n");
    EXPECT_FALSE(game.world.has(named("plain"), Surface::kId));
    const Surface leaf = of<Surface>("leaf");
    EXPECT_EQ(leaf, (Surface{.albedoMap = game.world.texts().find("paint.baked"),
                             .uScale = 4,
                             .vScale = 2,
                             .vOffset = -1,
                             .alphaCutoff = 0.3F,
                             .alphaMode = Transparency::Mask,
                             .doubleSided = true}));
    EXPECT_EQ(of<Surface>("replaced"), leaf);
    EXPECT_TRUE(of<Repaint>("replaced").setsColor);
    EXPECT_EQ(of<Surface>("tinted"), Surface{.keepsFile = true});
    const Repaint tinted = of<Repaint>("tinted");
    EXPECT_TRUE(tinted.setsEmissive && !tinted.setsColor && !tinted.setsMetalness && !tinted.setsRoughness);
}

TEST_F(Assets, TheSceneHasFogExposureASkyAndShadows) {
    EXPECT_EQ(run(R"(
        const { scene } = app;
        Object.assign(scene.fog, { start: 5, end: 50.1, color: new pc.Color(1, 0, 0), density: 0.1, type: pc.FOG_LINEAR });
        Object.assign(scene, { exposure: 1.2, skyboxIntensity: 2, skyboxRotation: new pc.Quat().setFromEulerAngles(0, 120, 0) });
        scene.skybox = pc.EnvLighting.generateSkyboxCubemap(given('paint').resource);
        make('sun', { light: { castShadows: true, shadowDistance: 30 } });
        log(scene.fog.end, scene.exposure, scene.skybox === given('paint').resource);
        at(1, () => scene.fog.type = pc.FOG_EXP);
        at(2, () => (scene.fog.type = pc.FOG_NONE, scene.skybox = null));)"),
              "50.1 1.2 true\n");
    EXPECT_TRUE(of<FogComponent>("").start == 5 && of<FogComponent>("").density == 0 &&
                of<FogComponent>("").color.r == 1);
    EXPECT_TRUE(of<Imaging>("").exposure == 1.2F && of<Imaging>("").shadowDistance == 30);
    EXPECT_EQ(text(of<SkyComponent>("").panorama), "paint.baked");
    EXPECT_TRUE(of<SkyComponent>("").intensity == 2 && of<SkyComponent>("").rotation == 120);
    EXPECT_TRUE(of<LightComponent>("sun").castsShadows);
    more(1);
    EXPECT_TRUE(of<FogComponent>("").end == 0 && of<FogComponent>("").density == 0.1F);
    more(1);
    EXPECT_FALSE(game.world.has(World::root(), FogComponent::kId) || game.world.has(World::root(), SkyComponent::kId));
}

TEST_F(Assets, AnAnimPlaysFadesAndPauses) {
    EXPECT_EQ(run(R"(
        const { resource } = given('hero'), hero = add(resource.instantiateRenderEntity());
        const anim = hero.addComponent('anim', { speed: 2 }), layer = anim.baseLayer;
        anim.assignAnimation('Kick', resource.animations[0].resource);
        anim.assignAnimation('Nod', resource.animations[1].resource, undefined, 0.5, false);
        const show = () => log(layer.activeState, round(layer.activeStateCurrentTime), layer.transitionProgress);
        show();
        at(7, () => (show(), layer.transition('Nod', 0.2)));
        at(13, show);
        at(50, () => (show(), layer.play('kick'), layer.activeStateCurrentTime = 1, anim.playing = false));
        at(52, () => (show(), refusal(() => layer.play('Nodd'))));)",
                  10),
              "Kick 0 null\nKick 0.2 null\n");
    const Animation fading = of<Animation>("hero");
    EXPECT_TRUE(text(fading.current.clip) == "nod" && text(fading.previous.clip) == "kick" && fading.fadeTicks == 12);
    EXPECT_TRUE(fading.current.rate == 1 && fading.previous.rate == 2 && !fading.current.loop);
    EXPECT_EQ(more(42), "Nod 0.1 0.5\nNod 0.5 null\nkick 1 null\nthere is no anim state 'Nodd'; did you mean 'Nod'?\n");
}

TEST_F(Assets, AStateGraphFollowsItsParametersOnAModelThatComesLater) {
    EXPECT_EQ(
        run(R"(
        const { resource } = given('hero'), { anim } = make('player', { anim: {} });
        anim.loadStateGraph({
            layers: [{ name: 'moves', states: [{ name: 'START' }, { name: 'Idle' }, { name: 'Jump', loop: false }],
                transitions: [{ from: 'START', to: 'Idle' }, { from: 'Jump', to: 'Idle', exitTime: 1 },
                    { from: 'ANY', to: 'Jump', conditions: [{ parameterName: 'jump', predicate: pc.ANIM_EQUAL_TO, value: true }] }] }],
            parameters: { jump: { name: 'jump', type: pc.ANIM_PARAMETER_TRIGGER, value: false } },
        });
        anim.baseLayer.assignAnimation('Idle', resource.animations[0].resource);
        log(anim.playable);
        anim.baseLayer.assignAnimation('Jump', resource.animations[1].resource);
        at(1, () => anim.entity.addChild(resource.instantiateRenderEntity()));
        at(3, () => anim.setTrigger('jump'));
        let last;
        app.on('update', () => {
            if (last !== (last = anim.baseLayer.activeState)) log(app.frame, last, anim.getTrigger('jump'));
        });
        refusal(() => anim.setFloat('jum', 1));)",
            40),
        "false\nthere is no anim parameter 'jum'; did you mean 'jump'?\n0 Idle false\n3 Jump false\n33 Idle false\n");
    EXPECT_EQ(text(of<Animation>("hero").current.clip), "kick");
}

TEST_F(Assets, AMeshIsSolidAtItsEntitysScale) {
    EXPECT_EQ(run(R"(
        const level = add(given('crate').resource.instantiateRenderEntity());
        for (const { entity, asset } of level.findComponents('render')) {
            entity.addComponent('rigidbody');
            entity.addComponent('collision', { type: 'mesh', renderAsset: asset });
        }
        level.setLocalScale(2, 2, 2);
        const falling = make('falling');
        falling.setPosition(0, 9.5, 0);
        falling.addComponent('collision', { type: 'mesh', asset: given('crate') });
        falling.addComponent('rigidbody', { type: 'dynamic' });
        at(60, () => {
            const hit = app.systems.rigidbody.raycastFirst(new pc.Vec3(1.5, 3, 0), new pc.Vec3(1.5, 0, 0));
            log(hit.entity.name, round(hit.point.y), falling.getPosition().y.toFixed(1));
        });)",
                  60),
              "crate 2 9.0\n");
}

TEST_F(Assets, ADroppedFileLoads) {
    test::TempFolder elsewhere;
    const std::string url = shelf.supply(elsewhere.write("My crate.baked", writeModel(crateDraft())), 1);
    run(R"(app.assets.prefix = 'art/'; app.on('filedrop', ({ name, url, assetType }) => app.assets.loadFromUrl(url, assetType,
        (error, asset) => log(name, error, asset.resource.aabb.getMax().y)));)");
    game.input.events = {{.kind = InputEvent::Kind::Drop, .code = url}};
    EXPECT_EQ(more(1), "");
    game.input.events.clear();
    EXPECT_EQ(more(1), "My crate.baked null 4\n");
}

} // namespace
} // namespace rondo::scripts
