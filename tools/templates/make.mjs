// Makes the pictures, models and sounds of templates/. Usage: ./dev exec node tools/templates/make.mjs
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { effects, save } from '../art/sound.mjs';
import * as models from './models.mjs';
import * as pictures from './pictures.mjs';

const templates = join(import.meta.dirname, '../../templates');
for (const [name, make] of Object.entries(pictures)) writeFileSync(join(templates, `2d/art/${name}.png`), make());
for (const [name, make] of Object.entries(models)) writeFileSync(join(templates, `3d/art/${name}.glb`), make());

const sounds = { jump: effects.jump(), pickup: effects.coin(), fall: effects.whoosh(), win: effects.win() };
for (const template of ['2d', '3d'])
    for (const [name, sound] of Object.entries(sounds)) save(join(templates, template, `sounds/${name}.ogg`), sound);
