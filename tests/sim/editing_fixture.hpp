// A game with a value of every kind that an inspector edits.
#pragma once

#include "fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/inspection.hpp>

#include <ranges>

namespace rondo::sim {

/// The path has dots between its steps, and the value is JSON.
inline Edit editOf(std::string entity, std::string_view path, std::string_view value) {
    return {std::move(entity), std::ranges::to<std::vector<std::string>>(std::views::split(path, '.')),
            parseJson(value).value()};
}

inline Files editableGame(std::string_view speed = "2") {
    const std::string entities = format(R"(
        {{"id": "crate", "primitive": {{"kind": "box"}}, "props": {{"hp": 3, "bag": [1, 2]}},
          "transform3d": {{"position": [0, 1, 0]}}, "components": {{"Ball": {{"y": 3}}}},
          "scripts": [{{"file": "spin.mjs", "attributes": {{"speed": 70}}}}]}},
        {{"id": "box", "body3d": {{"type": "dynamic", "gravityScale": 0}}, "collider3d": {{"kind": "sphere", "radius": 1}}}},
        {{"id": "door", "behaviors": [{{"kind": "collectible"}}, {{"kind": "script", "file": "door.js", "params":
          {{"speed": {{"type": "number", "default": {}, "maximum": 9}}, "side": {{"type": "enum", "options": ["l", "r"]}}}}}}]}})",
                                        speed);
    return {{"game.json", gameWith(entities, R"("systems": ["ball.drs"],)")},
            {"ball.drs", "enum Mood { Calm, Cross }\ncomponent Ball { y: f32, hits: u8, mood: Mood, foe: Entity }"},
            {"door.js", "({state, params}) => ({state: (state ?? 0) + params.speed, commands: []})"},
            {"spin.mjs", R"(import { Script, Vec3 } from 'rondo';
                export class Spin extends Script {
                    speed = 0;
                    seen = 0;
                    running = 'on foot';
                    axis = Vec3.UP;
                    legs = [{ bent: false }];
                    #secret = 1;
                    initialize() {
                        this.on('disable', () => {
                            this.seen = -1;
                            if (this.speed < 0) throw new Error('not now');
                        });
                    }
                    update() { this.seen = this.speed * this.#secret; }
                })"}};
}

} // namespace rondo::sim
