// Script classes' assets through saved games and reloads.
#include "../scripts/asset_files.hpp"
#include "saved_fixture.hpp"

namespace rondo::sim {
namespace {

class ScriptAssets : public testing::Test {
protected:
    ScriptAssets() { scripts::writeAssetFiles(folder); }

    [[nodiscard]] SimulationOptions options() const {
        return {.verifyRewind = true, .assets = {.folder = folder.path(), .cache = ""}};
    }

    static Files lone(const std::string& code) { return {{"main.mjs", "import * as pc from 'playcanvas';\n" + code}}; }

    static std::string play(Running& game, int ticks) {
        std::string logs;
        for (; ticks > 0 && test::succeeded(game.status = game.run(1)); ticks--) logs += game.logs();
        EXPECT_OK(game.status);
        return logs;
    }

    /// Saved at any of these ticks, it must go on as it does if it never stops.
    void expectToResume(const Files& files, std::initializer_list<int> ticks, int after) {
        for (const int before : ticks) {
            SCOPED_TRACE(before);
            Running straight(files, options());
            ASSERT_OK(straight.run(before));
            Resumed resumed(files, saveOf(straight), options());
            ASSERT_OK(resumed.status);
            EXPECT_EQ(resumed.logs() + resumed.warnings(), "");
            const std::string expected = play(straight, after);
            EXPECT_NE(expected, "");
            EXPECT_EQ(play(resumed, after), expected);
            EXPECT_EQ(resumed.world().entityCount(), straight.world().entityCount());
        }
    }

    test::TempFolder folder;
};

TEST_F(ScriptAssets, WhatALoadsCallbackBuiltComesBackOnce) {
    expectToResume(lone(R"(export class Main extends pc.Script {
        initialize() {
            const asset = new pc.Asset('hero', 'container', { url: 'hero.baked' });
            new pc.AssetListLoader([asset], this.app.assets).load(() => {
                const hero = asset.resource.instantiateRenderEntity(), { anim } = (hero.addComponent('anim'), hero);
                this.entity.addChild(hero);
                anim.loadStateGraph({
                    layers: [{ states: [{ name: 'A' }, { name: 'B', loop: false }], transitions: [{ from: 'START', to: 'A' },
                        { from: 'B', to: 'A', exitTime: 0.1 },
                        { from: 'A', to: 'B', time: 0.05, conditions: [{ parameterName: 'n', predicate: 'EQUAL_TO', value: 4 }] }] }],
                    parameters: { n: { type: 'INTEGER', value: 0 } },
                });
                asset.resource.animations.forEach((clip, i) => anim.assignAnimation('AB'[i], clip.resource));
                this.app.on('update', () => {
                    anim.setInteger('n', anim.getInteger('n') + 1);
                    const { activeState, activeStateCurrentTime } = anim.baseLayer, { asset: mesh } = hero.findComponent('render');
                    console.log(activeState, activeStateCurrentTime, asset.loaded, mesh, this.app.assets.list().length);
                });
            });
        }
    })"),
                   {0, 1, 3, 6}, 8);
}

TEST_F(ScriptAssets, FieldsKeepAssetsThatPlayMade) {
    expectToResume(lone(R"(export class Main extends pc.Script {
        ticks = 0;
        update() {
            const { assets } = this.app;
            if (++this.ticks === 2) {
                assets.load(this.crate = new pc.Asset('crate', 'container', { url: 'crate.baked' }));
                this.crate.tags.add('wood');
                this.spare = new pc.Asset('spare', 'texture', { url: 'paint.baked' });
            }
            if (this.crate?.loaded) this.made ??= this.crate.resource;
            if (this.ticks === 5) {
                assets.load(this.spare);
                this.entity.addComponent('collision', { type: 'mesh', renderAsset: this.made.renders[0] });
                this.app.scene.fog.type = pc.FOG_LINEAR;
            }
            console.log(this.crate?.loaded, this.spare?.loaded, this.spare?.id, assets.findByTag('wood')[0] === this.crate,
                this.made === this.crate?.resource, assets.get(this.entity.collision?.renderAsset)?.name, this.app.scene.fog.type);
        }
    })"),
                   {2, 3, 5, 6}, 5);
}

TEST_F(ScriptAssets, AReloadKeepsAssetsAndLoadsUnderWay) {
    const Files files = lone(R"(export class Main extends pc.Script {
        initialize() {
            this.asset = new pc.Asset('hero', 'container', { url: 'hero.baked' });
            this.asset.ready(this.show, this);
            this.app.assets.load(this.asset);
        }
        show(asset) { console.log('old', asset === this.app.assets.find('hero')); }
    })");
    Running game(files, options());
    ASSERT_TRUE(game.simulation.reload(Running::sources(edited(files, "main.mjs", "old", "new"))).accepted);
    EXPECT_EQ(play(game, 2), "new true|");
}

TEST_F(ScriptAssets, AReloadDoesNotBuildASceneTwice) {
    const Files files = lone(R"(class Spin extends pc.Script { update() { this.entity.rotate(0, 1, 0); } }
        pc.app.root.addChild(new pc.Entity('camera'));
        pc.app.assets.loadFromUrl('crate.baked', 'container', (error, { resource }) =>
            pc.app.root.addChild(resource.instantiateRenderEntity()));)");
    Running game(files, options());
    play(game, 2);
    const Files late = edited(files, "main.mjs", "pc.app.root.addChild(new pc.Entity('camera'));",
                              "pc.app.assets.find('crate.baked').unload();");
    const Reload outcome = game.simulation.reload(Running::sources(late));
    ASSERT_FALSE(outcome.accepted);
    EXPECT_EQ(outcome.diagnostics.firstError()->code, "scripts.builds-scene");
}

} // namespace
} // namespace rondo::sim
