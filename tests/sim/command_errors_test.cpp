// What is wrong with a command, and what its error says.
#include "behavior_fixture.hpp"

namespace rondo::sim {
namespace {

constexpr const char *kBad = "behavior.bad-command", *kMissing = "behavior.missing-reference",
                     *kWrongEntity = "behavior.wrong-entity", *kLimit = "behavior.command-limit", *kOk = "ok";

struct Case {
    std::string commands; ///< The items of a JavaScript array.
    std::string code, says;
};

/// `keys`, which end in a comma, are those of the entity that gives the commands.
void expectOutcomes(bool is2d, const std::string& keys, const std::vector<Case>& cases) {
    const std::string gameKeys = R"("assets": {"serif": {"mediaKind": "font"}, "logo": {"mediaKind": "image"}},
        "ui": {"nodes": [{"kind": "text", "id": "title", "text": ""}, {"kind": "bar", "id": "fuel", "width": 9, "height": 1}]},)";
    const std::string entities = R"({"id": "me", )" + keys + R"("behaviors": [{"kind": "script", "file": "me.js",
        "maxCommands": 64}, {"kind": "script", "file": "next.js"}]},
        {"id": "bolt", "templateOnly": true}, {"id": "rock"})";
    for (const Case& given : cases) {
        Files files = is2d ? game2d(entities, "", gameKeys) : game3d(entities, gameKeys);
        // The second script is given whatever the first has no room for.
        const std::string list = "const nest = n => n ? [nest(n - 1)] : 0, v = {x: 0, y: 1, z: 0};"
                                 "const many = (n, make) => Array.from({length: n}, (_, k) => make(k));"
                                 "const all = [" +
                                 given.commands + "];";
        files["me.js"] = "i => {" + list + "return {state: null, commands: all.slice(0, 64)} }";
        files["next.js"] = "i => {" + list + "return {state: null, commands: all.slice(64)} }";
        Played game(files, {});
        ASSERT_OK(game.status);
        const Status status = game.run(1);
        EXPECT_EQ(status ? kOk : status.error().code, given.code)
            << given.commands << ": " << (status ? "" : status.error().message);
        if (status) continue;
        EXPECT_TRUE(status.error().message.contains(given.says)) << status.error().message;
        EXPECT_EQ(status.error().entity, "me");
        EXPECT_EQ(status.error().tick, 0U);
        EXPECT_TRUE(status.error().where.file.ends_with(".js")) << given.commands;
    }
}

TEST(CommandErrors, OfEitherDimension) {
    const std::vector<Case> cases{
        {"{}", kBad, "commands[0]: 'kind' is missing"},
        {"{kind: 7}", kBad, "'kind' must be the name of a command, not a number"},
        {"{kind: 'emitt'}", kBad, "not 'emitt'"},
        {"{event: 'a', kind: 'emit', payload: undefined}", kOk},
        {"{kind: 'emit', event: 'a'}, {kind: 'emit'}", kBad, "commands[1] (emit): 'event' is missing"},
        {"{kind: 'emit', evnt: 'a'}", kBad, "unknown field 'evnt'"},
        {"{kind: 'emit', event: ''}", kBad, "'event' must be a string of 1 to 128 characters"},
        {"{kind: 'emit', event: 'é'.repeat(128)}", kOk},
        {"{kind: 'emit', event: 'a' + '😀'.repeat(64)}", kBad, "'event' must be"},
        {"{kind: 'emit', event: 'a', payload: 'x'.repeat(1022)}", kOk},
        {"{kind: 'emit', event: 'a', payload: 'x'.repeat(1023)}", kBad, "'payload' must be at most 1024 bytes"},
        {"{kind: 'emit', event: 'a', payload: nest(16)}", kOk},
        {"{kind: 'emit', event: 'a', payload: nest(17)}", kBad, "'payload' must be nested at most 16 deep"},
        {"{kind: 'emit', event: 'a', payload: [{a: {prototype: 1}}]}", kBad, "the key 'prototype'"},
        {"{kind: 'emit', event: 'a', payload: {['__proto__']: 1}}", kBad, "the key '__proto__'"},
        {"{kind: 'emit', event: 'a', target: 'rock'}", kBad, "'target' must be either {entityId} or {tag}"},
        {"{kind: 'emit', event: 'a', target: {}}", kBad, "'target' must be either"},
        {"{kind: 'emit', event: 'a', target: {tag: 't', entityId: 'rock'}}", kBad, "'target' must be either"},
        {"{kind: 'emit', event: 'a', target: {id: 'rock'}}", kBad, "unknown field 'target.id'"},
        {"{kind: 'spawn', prefabId: 'rock'}", kMissing, "'prefabId' must be"},
        {"{kind: 'sceneTransition', sceneId: 'mane'}", kMissing, "'sceneId' must be a scene of this game"},
        {"{kind: 'damage', amount: 1}", kWrongEntity, "a 'health' behavior"},
        {"{kind: 'damage', amount: -1}", kBad, "'amount' must be a number from 0"},
        {"{kind: 'heal', amount: 1, entityId: 'rock'}", kMissing, "an entity with a 'health' behavior"},
        {"{kind: 'heal', amount: 1, entityId: 'nobody'}", kMissing, "'entityId' must be an entity"},
        {"{kind: 'damage', amount: 1, entityId: 'bolt#9'}", kOk},
        {"{kind: 'setProp', key: 'a'}", kBad, "'value' is missing"},
        {"{kind: 'setProp', key: 'constructor', value: 1}", kBad, "'key' must not be 'constructor'"},
        {"{kind: 'removeProp', key: 'k'.repeat(129)}", kBad, "'key' must be a string of 1 to 128"},
        {"...many(64, k => ({kind: 'setProp', key: 'k' + k, value: k}))", kOk},
        {"...many(65, k => ({kind: 'setProp', key: 'k' + k, value: k}))", kLimit, "at most 64 props"},
        {"...many(2, k => ({kind: 'setProp', key: 'k' + k, value: 'x'.repeat(33000)}))", kLimit, "65536 bytes"},
        {"{kind: 'hud', id: 'a', text: 'b', x: 0}", kBad, "'y' is missing"},
        {"{kind: 'hud', id: 'a'.repeat(65), text: '', x: 0, y: 0}", kBad, "'id' must be a string of 1 to 64"},
        {"{kind: 'hud', id: 'a', text: 'b'.repeat(257), x: 0, y: 0}", kBad, "at most 256 characters"},
        {"{kind: 'hud', id: 'a', text: 5, x: 0, y: 0}", kBad, "'text' must be a string"},
        {"{kind: 'hud', id: 'a', text: 'b', x: 0, y: 0, size: 257}", kBad, "above 0 and up to 256, not 257"},
        {"{kind: 'hud', id: 'a', text: 'b', x: 0, y: 0, color: '#fff'}", kBad, "'color' must be a colour"},
        {"{kind: 'hud', id: 'a', text: 'b', x: 0, y: 0, align: 'top'}", kBad, "one of 'left', 'center', 'right'"},
        {"{kind: 'hud', id: 'a', text: 'b', x: 0, y: 0, fontId: 'logo'}", kMissing, "'fontId' must be a font"},
        {"{kind: 'hud', id: 'a', text: 'b', x: 0, y: 0, fontId: 'serif'}", kOk},
        {"{kind: 'ui', id: 'titel'}", kMissing, "'id' must be a node"},
        {"{kind: 'ui', id: 'fuel', text: 'a'}", kBad, "'text' is for a text or a button"},
        {"{kind: 'ui', id: 'title', max: 1}", kBad, "'max' is for a bar"},
        {"{kind: 'ui', id: 'fuel', value: -1}", kBad, "'value' must be a number from 0 to 1e+09"},
        {"{kind: 'ui', id: 'fuel', visible: 1}", kBad, "'visible' must be true or false, not 1"},
        {"{kind: 'playAnimation', clip: 'run'}", kWrongEntity, "an animator"},
        {"{kind: 'emitParticles'}", kOk},
        {"{kind: 'emitParticles', count: 1.5}", kBad, "a whole number from 1 to 1024"},
        {"{kind: 'log', message: 1}", kBad, "'message' must be a string, not 1"},
        {"{kind: 'log', message: '', level: 'info'}", kBad, "'level' must be one of"},
        {"{kind: 'save', slot: '../a', data: {}}", kBad, "'slot' must be 1 to 32 letters"},
        {"{kind: 'load', slot: 'a'.repeat(33)}", kBad, "'slot' must be"},
        {"{kind: 'load', slot: 'a', scope: 'cloud'}", kBad, "'scope' must be one of"},
        {"{kind: 'save', slot: 'a', data: []}", kBad, "'data' must be an object"},
        {"{kind: 'save', slot: 'a', data: {}, scope: 'settings', snapshot: true}", kBad, "'snapshot' must not"},
        {"{kind: 'save', slot: 'a', data: {a: many(255, k => ({k}))}}", kOk},
        {"{kind: 'save', slot: 'a', data: {a: many(256, k => ({k}))}}", kBad, "at most 256 keys, not 257"},
        {"{kind: 'save', slot: 'a', data: {a: 'x'.repeat(16384)}}", kBad, "at most 16384 bytes"},
        {"{kind: 'save', slot: 'a', data: {a: nest(16)}}", kBad, "at most 16 deep"},
        {"...many(5, () => ({kind: 'load', slot: 'a'}))", kLimit, "commands[4] (load): a tick can have at most 4"},
    };
    for (const bool is2d : {true, false}) expectOutcomes(is2d, "", cases);
}

TEST(CommandErrors, Of2d) {
    expectOutcomes(true, R"("animator": {"frames": [{"x": 0, "y": 0, "width": 1, "height": 1}], "ticksPerFrame": 1},)",
                   {
                       {"{kind: 'impulse', impulse: v}", kBad, "a command of 3D games"},
                       {"{kind: 'setVelocity', x: 0, y: NaN}", kBad, "'y' must be a number within ±1e+15, not null"},
                       {"{kind: 'setVelocity', x: 0, y: 0, z: 0}", kBad, "unknown field 'z'"},
                       {"{kind: 'setPosition', x: '1', y: 0}", kBad, "not the string '1'"},
                       {"{kind: 'setVisual', opacity: 1.1}", kBad, "'opacity' must be a number from 0 to 1"},
                       {"{kind: 'setVisual', scaleX: 0}", kBad, "'scaleX' must be a number above 0"},
                       {"{kind: 'despawn', entityId: 'nobody'}", kMissing, "an active entity"},
                       {"{kind: 'despawn', entityId: 'bolt'}", kMissing, "an active entity"},
                       {"{kind: 'despawn', entityId: 'rock#1'}", kMissing, "an active entity"},
                       {"{kind: 'despawn', entityId: 'bolt#7'}", kOk},
                       {"{kind: 'playAnimation', clip: 'run'}", kMissing, "'clip' must be one of"},
                   });
}

TEST(CommandErrors, Of3d) {
    const std::string ray = "{kind: 'rayQuery', queryId: 'q', origin: v, direction: v, maxDistance: 1";
    const std::string overlap = "{kind: 'shapeQuery', queryId: 'q', position: v, shape: ";
    expectOutcomes(false, "",
                   {
                       {"{kind: 'setPosition', x: 0, y: 0}", kBad, "a command of 2D games"},
                       {"{kind: 'despawn', entityId: 'nobody'}", kOk},
                       {"{kind: 'impulse', impulse: {x: 0, y: 0}}", kBad, "'impulse.z' is missing"},
                       {"{kind: 'impulse', impulse: [0, 0, 0]}", kBad, "'impulse' must be {x, y, z}, not [0,0,0]"},
                       {"{kind: 'addForce', force: {...v, x: 2e6}}", kBad, "'force.x' must be a number within ±1e+06"},
                       {"{kind: 'setVisual', rotation: [0, 0, 0, 1.000004]}", kOk},
                       {"{kind: 'setVisual', rotation: [0, 0, 0, 1.00001]}", kBad, "a quaternion"},
                       {"{kind: 'setVisual', scale: v}", kBad, "'scale.x' must be a number above 0"},
                       {"{kind: 'setAnimParam', name: 'a', value: 'b'}", kBad, "'value' must be true, false or"},
                       {"{kind: 'setAnimParam', name: 'a', value: 1}", kWrongEntity, "with a 'graph'"},
                       {ray + ", direction: {x: 0, y: 0, z: 0}}", kBad, "'direction' must not be zero"},
                       {ray + ", direction: {x: 0, y: 1e-300, z: 0}}", kOk},
                       {ray + ", maxDistance: 10001}", kBad, "'maxDistance' must be"},
                       {ray + ", mask: 65536}", kBad, "'mask' must be a whole number from 0 to 65535"},
                       {ray + ", origin: {...v, x: 1e12}}", "physics.out-of-range", "commands[0] (rayQuery): origin"},
                       {ray + "}, " + overlap + "{kind: 'sphere', radius: 1}}", kBad, "'queryId' must be unique"},
                       {"...many(64, k => (" + ray + ", queryId: 'q' + k}))", kOk},
                       {"...many(65, k => (" + ray + ", queryId: 'q' + k}))", kLimit, "at most 64 queries"},
                       {overlap + "{kind: 'cone'}}", kBad, "'shape.kind' must be one of"},
                       {overlap + "{kind: 'sphere', radius: 1e-9}}", kOk},
                       {overlap + "{kind: 'sphere', radius: 1001}}", kBad, "'shape.radius' must be"},
                       {overlap + "{kind: 'box', halfExtents: v}}", kBad, "'shape.halfExtents.x' must be"},
                       {overlap + "{kind: 'sphere', radius: 1}, maximumResults: 33}", kBad, "from 1 to 32"},
                   });
}

TEST(CommandErrors, EachBodyTakesItsOwnCommands) {
    const std::vector<std::string> commands{
        "{kind: 'characterIntent', movement: v}", "{kind: 'setVelocity', velocity: v}",
        "{kind: 'impulse', impulse: v}",          "{kind: 'addForce', force: v}",
        "{kind: 'addTorque', torque: v}",         "{kind: 'addForceAtPoint', force: v, point: v}",
        "{kind: 'teleport', position: v}",        "{kind: 'setKinematicPose', position: v}",
        "{kind: 'setVisual', opacity: 1}"};
    const auto body = [](const std::string& type) {
        return R"("collider3d": {"kind": "box"}, "body3d": {"type": ")" + type + R"("},)";
    };
    // A 'y' for each command above that the entity takes.
    for (const auto& [keys, takes] : Files{{"", "--------y"},
                                           {body("static"), "---------"},
                                           {body("kinematic"), "-y----yy-"},
                                           {body("dynamic"), "-yyyyyy--"},
                                           {R"("character3d": {},)", "y-----y--"}}) {
        std::vector<Case> cases;
        cases.reserve(commands.size());
        for (std::size_t i = 0; i < commands.size(); i++)
            cases.push_back({commands[i], takes[i] == 'y' ? kOk : kWrongEntity, "the entity must have"});
        expectOutcomes(false, keys, cases);
    }
}

TEST(CommandErrors, OnDestroyHasFewerKinds) {
    const auto ending = [](const std::string& commands) {
        return game2d(R"({"id": "bolt", "templateOnly": true}, {"id": "rock"}, {"id": "me", "behaviors": [)" +
                          script("({onStart: () => ({commands: [{kind: 'despawn', entityId: 'me'}]}),"
                                 "onDestroy: () => ({commands: [" +
                                 commands + "]})})") +
                          "]}",
                      "", R"("ui": {"nodes": [{"kind": "stack", "id": "s"}]},)");
    };
    EXPECT_OK(Played(ending(R"({kind: 'hud', id: 'a', text: 'b', x: 0, y: 0}, {kind: 'ui', id: 's', visible: false},
        {kind: 'emit', event: 'e'}, {kind: 'spawn', prefabId: 'bolt'}, {kind: 'despawn', entityId: 'rock'},
        {kind: 'sceneTransition', sceneId: 'main'}, {kind: 'log', message: ''}, {kind: 'save', slot: 'a', data: {}},
        {kind: 'load', slot: 'a'})"))
                  .run(2));
    const Status refused = Played(ending("{kind: 'setProp', key: 'a', value: 1}")).run(2);
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().message, "commands[0] (setProp): onDestroy cannot give this command");
    EXPECT_EQ(refused.error().tick, 1U);
}

} // namespace
} // namespace rondo::sim
