// `app.scene`. It is loaded when a script first asks for it. The world's root holds what is drawn.
import { loadAssets } from '../assets/api.mjs';
import { FOG_EXP, FOG_EXP2, FOG_LINEAR, FOG_NONE } from '../constants.mjs';
import { EventHandler } from '../events.mjs';
import { offers } from '../late.mjs';
import { Color, math, Quat, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { checkNumber, fogs, imagings, readNumber, settings, skies, toColor, writeNumber } from './columns.mjs';

const CHANNELS = /** @type {const} */ (['r', 'g', 'b']);
const FOG_TYPES = [FOG_NONE, FOG_LINEAR, FOG_EXP, FOG_EXP2];
const root = natives.root();

/**
 * @param {string} what @param {(channel: 'r' | 'g' | 'b') => number} get
 * @param {(channel: string, value: number) => void} set
 */
function colorThrough(what, get, set) {
    const color = new Color();
    for (const channel of CHANNELS) {
        Object.defineProperty(color, channel, {
            get: () => get(channel),
            set(value) {
                set(channel, checkNumber(`${what}.${channel}`, value));
            },
        });
    }
    return color;
}

/** The world keeps the ambient light as a colour and an intensity. This is their product. */
function liveAmbient() {
    const holder = { entity: root, [INNER]: {} };
    const fieldOf = (/** @type {string} */ channel) => `ambient${channel.toUpperCase()}`;
    const get = (/** @type {string} */ channel) =>
        readNumber(holder, settings, fieldOf(channel)) * readNumber(holder, settings, 'ambientIntensity');
    return colorThrough('ambientLight', get, (channel, value) => {
        for (const each of CHANNELS) writeNumber(holder, settings, fieldOf(each), each === channel ? value : get(each));
        writeNumber(holder, settings, 'ambientIntensity', 1);
    });
}

/** The world has only the numbers that the type of fog uses. This keeps the others. @type {Record<string, any>} */
const fogValues = { type: FOG_NONE, r: 0, g: 0, b: 0, density: 0, start: 1, end: 1000 };

function readFog() {
    if (!fogs.has(root)) return Object.assign(fogValues, { type: FOG_NONE });
    const linear = fogs.get(root, 'end') > 0;
    if (linear || fogValues.type !== FOG_EXP2) fogValues.type = linear ? FOG_LINEAR : FOG_EXP;
    for (const key of linear ? ['start', 'end'] : ['density']) fogValues[key] = fogs.number(root, key, fogValues[key]);
    for (const key of CHANNELS) fogValues[key] = fogs.number(root, `color${key.toUpperCase()}`, fogValues[key]);
    return fogValues;
}

/** @param {string} key @param {unknown} value */
function changeFog(key, value) {
    const { type, r, g, b, start, end, density } = Object.assign(readFog(), { [key]: value });
    if (type === FOG_NONE) return fogs.remove(root);
    const shape = type === FOG_LINEAR ? { start, end: Math.max(end, 1e-6), density: 0 } : { start: 0, end: 0, density };
    const color = key === 'type' || key.length === 1 ? { colorR: r, colorG: g, colorB: b, colorA: 1 } : {};
    for (const [field, number] of Object.entries({ ...shape, ...color })) fogs.put(root, field, number);
}

class FogParams {
    [INNER] = colorThrough('fog.color', (channel) => readFog()[channel], changeFog);

    /** @returns {string} */
    get type() {
        return readFog().type;
    }

    set type(type) {
        if (!FOG_TYPES.includes(type)) {
            throw new TypeError(`there is no fog type '${type}'; ${natives.suggest(String(type), FOG_TYPES)}`);
        }
        changeFog('type', type);
    }

    get color() {
        return this[INNER];
    }

    set color(color) {
        this[INNER].copy(toColor('fog.color', color));
    }
}

for (const key of ['start', 'end', 'density']) {
    Object.defineProperty(FogParams.prototype, key, {
        get: () => readFog()[key],
        set(value) {
            changeFog(key, checkNumber(`fog.${key}`, value));
        },
    });
}

/** What a sky is to have, whether or not there is one. @type {Record<string, any>} */
const skyValues = { skybox: null, envAtlas: null, intensity: 1, rotation: 0 };

/** @param {'intensity' | 'rotation'} field */
const skyNumber = (field) => skies.number(root, field, skyValues[field]);

/** @param {'intensity' | 'rotation'} field @param {number} value */
function changeSkyNumber(field, value) {
    skyValues[field] = value;
    if (skies.has(root)) skies.set(root, field, value);
}

/** @param {'skybox' | 'envAtlas'} name @param {any} texture */
function changeSky(name, texture) {
    if (texture && !(texture instanceof loadAssets().Texture)) {
        throw new TypeError(`scene.${name} must be the resource of a texture asset, or null`);
    }
    skyValues[name] = texture ?? null;
    const shown = skyValues.skybox ?? skyValues.envAtlas, isNew = !skies.has(root);
    if (!shown) return skies.remove(root);
    // An atlas that PlayCanvas has prefiltered is no panorama, so a plain sky stands in for it.
    skies.put(root, 'panorama', ['rgbp', 'rgbm'].includes(shown.type) ? '' : shown[INNER].path);
    if (isNew) for (const field of ['intensity', 'rotation']) skies.set(root, field, skyValues[field]);
}

class Scene extends EventHandler {
    [INNER] = { ambient: liveAmbient(), fog: new FogParams(), exposure: 1 };

    get root() {
        return root;
    }

    get ambientLight() {
        return this[INNER].ambient;
    }

    set ambientLight(color) {
        this[INNER].ambient.copy(toColor('ambientLight', color));
    }

    get fog() {
        return this[INNER].fog;
    }

    /** @returns {number} */
    get exposure() {
        return imagings.has(root) ? imagings.number(root, 'exposure', this[INNER].exposure) : 1;
    }

    set exposure(exposure) {
        imagings.put(root, 'exposure', this[INNER].exposure = checkNumber('exposure', exposure));
    }

    get skybox() {
        const path = skies.get(root, 'panorama');
        if (!path || skyValues.skybox?.[INNER].path === path) return skies.has(root) ? skyValues.skybox : null;
        return skyValues.envAtlas ? null : loadAssets().assetAt('texture', path).resource;
    }

    set skybox(texture) {
        changeSky('skybox', texture);
    }

    get envAtlas() {
        return skies.has(root) ? skyValues.envAtlas : null;
    }

    set envAtlas(texture) {
        changeSky('envAtlas', texture);
    }

    get skyboxIntensity() {
        return skyNumber('intensity');
    }

    set skyboxIntensity(intensity) {
        changeSkyNumber('intensity', checkNumber('skyboxIntensity', intensity));
    }

    /** Only a turn about Y is drawn. */
    get skyboxRotation() {
        return new Quat().setFromEulerAngles(0, skyNumber('rotation'), 0);
    }

    set skyboxRotation(rotation) {
        if (!(rotation instanceof Quat)) throw new TypeError('skyboxRotation must be a Quat');
        const { x, z } = rotation.transformVector(Vec3.BACK);
        changeSkyNumber('rotation', checkNumber('skyboxRotation', Math.atan2(x, z) * math.RAD_TO_DEG));
    }
}

offers['appearance/scene.mjs'] = new Scene();
