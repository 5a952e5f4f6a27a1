// The part of a material that a plain primitive does without: its maps and switches, and all of it on a model.
import { loadAssets } from '../assets/api.mjs';
import { BLEND_NONE, BLEND_NORMAL, CULLFACE_BACK, CULLFACE_NONE } from '../constants.mjs';
import { offers } from '../late.mjs';
import { INNER } from '../symbols.mjs';
import { checkNumber, repaints, surfaces } from './columns.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @typedef {import('./material.mjs').StandardMaterial & Record<string, any>} Material */

/** The world's maps, and the one of a material's that each is read back as. */
const MAPS = { albedoMap: 'diffuseMap', normalMap: 'normalMap', ormMap: 'metalnessMap', emissiveMap: 'emissiveMap' };
const PAINT = ['colorR', 'colorG', 'colorB', 'colorA', 'emissiveR', 'emissiveG', 'emissiveB', 'metalness', 'roughness'];

/** @param {Material} material @param {string} name */
function pathOfMap(material, name) {
    const texture = material[name];
    if (!texture) return '';
    if (texture instanceof loadAssets().Texture) return texture[INNER].path;
    throw new TypeError(`${name} must be the resource of a texture asset, or null`);
}

/** @param {Material} material @param {number} opacity */
function alphaModeOf(material, opacity) {
    if (material.blendType === BLEND_NONE) return material.alphaTest > 0 ? 'mask' : 'auto';
    return material.diffuseMap || material.opacityMap || opacity < 1 ? 'blend' : 'auto';
}

/** @param {Entity} entity @param {Material} material @param {number} opacity */
function writeSurface(entity, material, opacity) {
    const first = (/** @type {string[]} */ ...names) => names.find((name) => material[name]) ?? names[0];
    const tiled = first('diffuseMap', 'emissiveMap', 'normalMap', 'opacityMap', 'metalnessMap', 'glossMap', 'aoMap');
    const { vectors, ofFile } = material[INNER];
    const { x: uScale = 1, y: vScale = 1 } = vectors?.[`${tiled}Tiling`] ?? {};
    const { x: uOffset = 0, y: up = 0 } = vectors?.[`${tiled}Offset`] ?? {};
    const fields = {
        albedoMap: pathOfMap(material, first('diffuseMap', 'opacityMap')),
        normalMap: pathOfMap(material, 'normalMap'),
        ormMap: pathOfMap(material, material.glossInvert ? first('metalnessMap', 'glossMap', 'aoMap')
        : first('metalnessMap', 'aoMap')),
        emissiveMap: pathOfMap(material, 'emissiveMap'),
        // PlayCanvas measures from the bottom of a picture.
        uScale, vScale, uOffset, vOffset: 1 - vScale - up,
        normalScale: checkNumber('bumpiness', material.bumpiness),
        emissiveIntensity: 1, // the colour has it
        alphaCutoff: checkNumber('alphaTest', material.alphaTest) || 0.5,
        alphaMode: alphaModeOf(material, opacity),
        doubleSided: material.cull !== CULLFACE_BACK,
        keepsFile: Boolean(ofFile),
    };
    for (const [field, value] of Object.entries(fields)) surfaces.put(entity, field, value);
}

/**
 * Of a material that stands for the file's, only what a script has changed counts.
 * @param {Entity} entity @param {Material} material @param {number[]} values As for `natives.paint`.
 */
function writeRepaint(entity, material, values) {
    PAINT.forEach((name, i) => repaints.put(entity, name, checkNumber(`a material's ${name}`, values[i])));
    const replaces = !material[INNER].ofFile;
    repaints.set(entity, 'setsColor', replaces || values.slice(0, 3).some((value) => value !== 1));
    repaints.set(entity, 'setsEmissive', replaces || values.slice(4, 7).some((value) => value !== 0));
    repaints.set(entity, 'setsMetalness', replaces || material.metalness !== undefined);
    repaints.set(entity, 'setsRoughness', replaces || material.gloss !== undefined);
}

/** @param {Entity} entity @param {Material} material */
function readSurface(entity, material) {
    const read = (/** @type {string} */ field) => surfaces.number(entity, field);
    for (const [field, name] of Object.entries(MAPS)) {
        const path = surfaces.get(entity, field);
        if (!path) continue;
        material[name] = loadAssets().assetAt('texture', path).resource;
        material[`${name}Tiling`].set(read('uScale'), read('vScale'));
        material[`${name}Offset`].set(read('uOffset'), 1 - read('vScale') - read('vOffset'));
    }
    const mode = surfaces.get(entity, 'alphaMode');
    if (mode === 'mask') material.alphaTest = read('alphaCutoff');
    if (mode !== 'auto') material.blendType = mode === 'blend' ? BLEND_NORMAL : BLEND_NONE;
    if (surfaces.get(entity, 'doubleSided')) material.cull = CULLFACE_NONE;
    material.bumpiness = read('normalScale');
    material.emissiveIntensity = read('emissiveIntensity');
}

/** Makes a new material the one that a model shows. @param {Entity} entity @param {Material} material */
function readRepaint(entity, material) {
    const sets = (/** @type {string} */ what) => repaints.get(entity, `sets${what}`);
    const read = (/** @type {string} */ field) => repaints.number(entity, field);
    material[INNER].ofFile = surfaces.get(entity, 'keepsFile') ?? true;
    if (sets('Color')) material.diffuse.set(read('colorR'), read('colorG'), read('colorB'));
    material.opacity = read('colorA') ?? 1;
    if (sets('Emissive')) material.emissive.set(read('emissiveR'), read('emissiveG'), read('emissiveB'));
    Object.assign(material, {
        blendType: material.opacity < 1 ? BLEND_NORMAL : BLEND_NONE,
        useMetalness: true,
        metalness: sets('Metalness') ? read('metalness') : undefined,
        glossInvert: true, // as in the materials that PlayCanvas imports
        gloss: sets('Roughness') ? read('roughness') : undefined,
    });
}

offers['appearance/surface.mjs'] = { writeSurface, writeRepaint, readSurface, readRepaint };
