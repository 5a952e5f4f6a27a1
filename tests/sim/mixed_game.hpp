// A small game with all three kinds of rule, in as many versions as a test likes.
#pragma once

#include "fixture.hpp"

#include <rondo/core/text.hpp>

namespace rondo::sim {

struct MixedGame {
    int classStep = 1, behaviorStep = 1, systemStep = 1; ///< In the code.
    int attribute = 1, param = 1, rate = 1;              ///< In the game file.
    int extraFields = 0;                                 ///< Of the component, ahead of the others.

    bool operator==(const MixedGame&) const = default;

    /// The key X fails the class, and the actions "behavior" and "system" fail those. "coin" spawns; "go" changes
    /// scene.
    [[nodiscard]] Files files() const {
        return {{"game.json", gameFile()},
                {"counter.mjs", kCounter},
                {"step.mjs", format("export const step = {};", classStep)},
                {"door.js", door()},
                {"balls.drs", balls()}};
    }

private:
    static constexpr const char* kCounter = R"(
        import { Script } from 'rondo';
        import { step } from './step.mjs';
        export class Counter extends Script {
            static scriptName = 'counter';
            /** @attribute */
            speed = 0;
            total = 0;
            #calls = 0;
            update() {
                this.total += step * this.speed + (++this.#calls % 2) * Math.floor(Math.random() * 2) / 1024;
                if (this.app.keyboard.wasPressed('X')) throw new Error('class');
            }
        })";

    [[nodiscard]] std::string gameFile() const {
        const std::string rules = format(
            R"("scripts": [{{"file": "counter.mjs", "attributes": {{"speed": {}}}}}],
               "components": {{"Ball": {{"rate": {}, "label": "rate {}"}}}})",
            attribute, rate, rate);
        const std::string entities = format(
            R"({{"id": "crate", {0}}},
               {{"id": "coin", "templateOnly": true, {0}, "behaviors": [{{"kind": "lifetime", "ticks": 20}}]}},
               {{"id": "box", "transform3d": {{"position": [0, 9, 0]}}, "body3d": {{"type": "dynamic"}},
                 "collider3d": {{"kind": "sphere", "radius": 1}}}},
               {{"id": "door", "behaviors": [{{"kind": "script", "file": "door.js",
                 "params": {{"speed": {{"type": "number", "default": 0}}}}, "values": {{"speed": {1}}}}}]}})",
            rules, param);
        return format(R"({{"systems": ["balls.drs"], "inputActions": ["behavior", "system", "coin", "go"],
                          "scenes": [{{"id": "main", "entities": [{0}]}}, {{"id": "next", "entities": [{0}]}}]}})",
                      entities);
    }

    [[nodiscard]] std::string door() const {
        return format(R"(({{
            onStart() {{ return {{state: 0}}; }},
            onUpdate({{state, params, pressed}}) {{
                if (pressed.includes('behavior')) throw new Error('behavior');
                const commands = [];
                if (pressed.includes('coin')) commands.push({{kind: 'spawn', prefabId: 'coin'}});
                if (pressed.includes('go')) commands.push({{kind: 'sceneTransition', sceneId: 'next'}});
                return {{state: state + {} * params.speed, commands}};
            }}}}))",
                      behaviorStep);
    }

    [[nodiscard]] std::string balls() const {
        std::string extra;
        for (int i = 0; i < extraFields; i++) extra += format("    extra{}: i32 = 7\n", i);
        return format(R"(import {{ down }} from "drift/input"
component Ball {{
{}    total: i32 = 0
    rate: i32 = 0
    label: String = ""
}}
system Count {{
    writes Ball, uses actions: Actions
    update {{
        for ball in query<Ball>() {{
            ball.Ball.total += {} * ball.Ball.rate
            if input.down(actions, "system") {{
                ball.Ball.total = 1 / (ball.Ball.rate - ball.Ball.rate)
            }}
        }}
    }}
}}
)",
                      extra, systemStep);
    }
};

} // namespace rondo::sim
