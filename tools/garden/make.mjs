// Makes every file of examples/garden/art. Usage: node tools/garden/make.mjs
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keeper } from './keeper.mjs';
import { pavingColors, pavingFinish, pavingNormals } from './pictures.mjs';
import { blossom, fern, lotus, trunk } from './plants.mjs';
import { hills, lantern } from './scenery.mjs';

const makers = {
    'paving.png': pavingColors,
    'paving-normal.png': pavingNormals,
    'paving-orm.png': pavingFinish,
    'keeper.glb': keeper,
    'fern.glb': fern,
    'lotus.glb': lotus,
    'trunk.glb': trunk,
    'blossom.splat': blossom,
    'lantern.glb': lantern,
    'hills.glb': hills,
};
for (const [name, make] of Object.entries(makers))
    writeFileSync(join(import.meta.dirname, '../../examples/garden/art', name), make());
