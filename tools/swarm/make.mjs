// Makes the pictures and sounds of examples/swarm. Usage: ./dev exec node tools/swarm/make.mjs [art|sounds]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { save } from '../art/sound.mjs';
import { pictures } from './pictures.mjs';
import { sounds } from './sounds.mjs';

const game = join(import.meta.dirname, '../../examples/swarm'), only = process.argv[2];

if (only !== 'sounds') {
    mkdirSync(join(game, 'art'), { recursive: true });
    for (const [name, draw] of Object.entries(pictures)) writeFileSync(join(game, 'art', `${name}.png`), draw());
}
if (only !== 'art') {
    for (const [name, play] of Object.entries(sounds)) save(join(game, 'sounds', `${name}.ogg`), play());
}
