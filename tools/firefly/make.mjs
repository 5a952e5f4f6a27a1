// Makes the pictures, font and sounds of examples/firefly. Usage: ./dev exec node tools/firefly/make.mjs [NAME...]
// With names, it makes only the files whose paths contain one of them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { save } from '../art/sound.mjs';
import { backgrounds, mist } from './backgrounds.mjs';
import * as creatures from './creatures.mjs';
import { font } from './font.mjs';
import { LANDS } from './palette.mjs';
import { Picture } from './picture.mjs';
import * as props from './props.mjs';
import { sounds } from './sounds.mjs';
import { plants, tiles } from './tiles.mjs';

const wanted = process.argv.slice(2);

/** @param {string} name @param {(path: string) => void} write */
function make(name, write) {
    if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) return;
    const path = join(import.meta.dirname, '../../examples/firefly', name);
    mkdirSync(dirname(path), { recursive: true });
    write(path);
}

/** @param {string} name @param {() => Picture} draw */
const paint = (name, draw) => make(`art/${name}.png`, (path) => writeFileSync(path, draw().png()));

for (const [name, draw] of Object.entries({ ...creatures, ...props, mist })) paint(name, draw);
for (const name of /** @type {(keyof typeof LANDS)[]} */ (Object.keys(LANDS))) {
    paint(`${name}-tiles`, () => tiles(LANDS[name]));
    paint(`${name}-plants`, () => plants(LANDS[name]));
    paint(`${name}-layers`, () => Picture.sheet(backgrounds[name](LANDS[name]), 2));
}
make('art/firefly.ttf', (path) => writeFileSync(path, font()));
for (const [name, play] of Object.entries(sounds)) make(`sounds/${name}.ogg`, (path) => save(path, play()));
