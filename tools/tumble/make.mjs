// Makes the art and the sounds of examples/tumble. Usage: ./dev exec node tools/tumble/make.mjs [PART OF A NAME]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { save } from '../art/sound.mjs';
import { kCoral, kCream, kTeal } from './kit.mjs';
import { robot } from './robot.mjs';
import * as scenery from './scenery.mjs';
import { sky } from './sky.mjs';
import { sounds } from './sounds.mjs';
import * as allToys from './toys.mjs';

const { letterCube, ...toys } = allToys, { balloon, flowers, island, tree, ...plain } = scenery;
const models = {
    ...toys,
    ...plain,
    robot,
    isle: () => island({ rings: 7, lip: 0.055, drips: 22, depth: 1.05, seed: 3 }),
    islet: () => island({ rings: 3, lip: 0.13, drips: 11, depth: 1.5, seed: 8 }),
    cherry: () => tree(0xd9508c, 0xffc4cf),
    maple: () => tree(0xe0622a, 0xffd24d),
    daisies: () => flowers(kCream),
    pinks: () => flowers(0xff7fa8),
    balloon: () => balloon(kCoral),
    T: () => letterCube('T', kCoral),
    U: () => letterCube('U', 0xf5a31a),
    M: () => letterCube('M', kTeal),
    B: () => letterCube('B', 0x3f7fe0),
    L: () => letterCube('L', 0x9b5de0),
    E: () => letterCube('E', 0xf0609a),
};

/** @type {<T>(file: string, make: () => T, write: (path: string, made: T) => void) => void} */
function output(file, make, write) {
    if (file.includes(process.argv[2] ?? '')) write(join(import.meta.dirname, '../../examples/tumble', file), make());
}

output('art/sky.jpg', sky, writeFileSync);
for (const [name, make] of Object.entries(models)) output(`art/${name}.glb`, make, writeFileSync);
for (const [name, make] of Object.entries(sounds)) output(`sounds/${name}.ogg`, () => make(), save);
