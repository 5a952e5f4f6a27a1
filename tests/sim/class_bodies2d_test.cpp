// 2D bodies and their contacts, as script classes see them.
#include "saved_fixture.hpp"
#include "scene_helpers.hpp"

namespace rondo::sim {
namespace {

Files platformer(const std::string& body) {
    return {{"game.json", R"({"dimension": "2d", "scenes": [{"id": "main", "gravity": [0, -60], "entities": [
        {"id": "hero", "transform2d": {"y": 1.1}, "body2d": {}, "collider2d": {}, "scripts": [{"file": "a.mjs"}]},
        {"id": "coin", "transform2d": {"x": 3, "y": 1}, "collider2d": {"sensor": true}},
        {"id": "level", "tilemap": {"solid": true, "tiles": [{"width": 20}, {"x": 6, "y": 1}]}}]}]})"},
            {"a.mjs", classWith(body)}};
}

TEST(ClassBodies2d, AHeroLandsCollectsMeetsAWallAndJumps) {
    const Files files = platformer(R"(
        initialize() {
            const body = this.body = this.entity.body2d;
            body.on('collisionstart', ({ other, normal }) => console.log('hit', other.name, normal.y));
            body.on('collisionend', (other) => console.log('left', other.name));
            body.on('triggerleave', (other) => console.log('gone', other));
            const coin = app.getEntityFromIndex('coin');
            coin.collider2d.on('triggerenter', (other) => { console.log('taken by', other.name); coin.destroy(); });
        }
        update() {
            const { body } = this;
            if (body.grounded) body.velocity.x = 30;
            if (body.grounded && body.touching.right) body.velocity = [-1, 20];
        })");
    Running game(files, {.verifyRewind = true});
    EXPECT_EQ(logsOver(game, 6), "hit level 1|");
    Resumed resumed(files, game);
    EXPECT_EQ(resumed.warnings(), "");
    for (Running* each : {&game, static_cast<Running*>(&resumed)})
        EXPECT_EQ(logsOver(*each, 20), "taken by hero|gone null|left level|");
    EXPECT_EQ(differenceOf(game, resumed), "");
}

TEST(ClassBodies2d, CanBeMadeChangedClonedAndRemoved) {
    Running game(platformer(R"(initialize() {
        const ball = new this.entity.constructor('ball');
        app.root.addChild(ball);
        console.log(ball.body2d, ball.addComponent('body2d', { gravityScale: 0, velocity: { x: 60, y: 0 } }).type);
        ball.addComponent('collider2d', { width: 2, sensor: true }).mask = 6;
        const twin = ball.clone();
        ball.removeComponent('collider2d');
        const { width, sensor, mask } = twin.collider2d;
        console.log(ball.collider2d, width, sensor, mask, twin.body2d.velocity.clone().x);
        setTimeout(() => console.log(ball.getPosition().x), 50);
    })"));
    EXPECT_EQ(game.logs(), "undefined kinematic|undefined 2 true 6 60|");
    EXPECT_EQ(logsOver(game, 3), "2|");
}

TEST(ClassBodies2d, MistakesAreNamed) {
    const auto messageOf = [](const Files& files) { return Running(files).status.error_or(Error{}).message; };
    const auto trying = [&](const std::string& code) { return messageOf(platformer("initialize() { " + code + " }")); };
    EXPECT_TRUE(trying("this.entity.body2d.velocity.x = NaN;").contains("velocity"));
    EXPECT_TRUE(trying("this.entity.collider2d.width = 0;").contains("width"));
    EXPECT_TRUE(trying("app.root.addComponent('body2d', { gravtyScale: 1 });").contains("gravityScale"));
    EXPECT_TRUE(messageOf({{"a.mjs", classWith("initialize() { this.entity.addComponent('body2d'); }")}})
                    .contains("dimension"));
}

} // namespace
} // namespace rondo::sim
