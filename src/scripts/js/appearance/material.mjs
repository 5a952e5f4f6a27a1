import { BLEND_NONE, BLEND_NORMAL, CULLFACE_BACK } from '../constants.mjs';
import { need } from '../late.mjs';
import { Color, Vec2 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { primitives, surfaces, toColor } from './columns.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { RenderComponent } from './render.mjs' */

/** Colours are sRGB, while intensities and parameters are linear. */
const GAMMA = 1 / 2.2;

const MAPS = ['diffuseMap', 'normalMap', 'emissiveMap', 'metalnessMap', 'glossMap', 'aoMap', 'opacityMap'];

const surface = () => need('appearance/surface.mjs');

/** A surface. A change shows once `update` is called, on every entity that has the material. */
export class StandardMaterial {
    name = 'Untitled';
    emissiveIntensity = 1;
    opacity = 1;
    blendType = BLEND_NONE;
    metalness = 1;
    useMetalness = false;
    gloss = 0.25;
    glossInvert = false;
    useLighting = true;
    cull = CULLFACE_BACK;
    alphaTest = 0;
    bumpiness = 1;
    // These are kept, and not drawn.
    specular = new Color(0, 0, 0);
    ambient = new Color(1, 1, 1);

    [INNER] = {
        diffuse: new Color(1, 1, 1),
        emissive: new Color(0, 0, 0),
        /** @type {Set<RenderComponent>} */
        users: new Set(),
        /** @type {Record<string, any> | undefined} */
        parameters: undefined,
        /** Each map's tiling and offset, once asked for. @type {Record<string, Vec2> | undefined} */
        vectors: undefined,
        /** Whether it stands for the materials in a model's file. */
        ofFile: false,
        updated: false,
    };

    get diffuse() {
        return this[INNER].diffuse;
    }

    set diffuse(color) {
        this[INNER].diffuse.copy(toColor('diffuse', color));
    }

    get emissive() {
        return this[INNER].emissive;
    }

    set emissive(color) {
        this[INNER].emissive.copy(toColor('emissive', color));
    }

    get shininess() {
        return this.gloss * 100;
    }

    set shininess(percent) {
        this.gloss = percent / 100;
    }

    update() {
        const inner = this[INNER];
        inner.updated = true;
        for (const user of inner.users) {
            if (!paint(user, this)) inner.users.delete(user);
        }
    }

    /** @param {string} name @param {any} value */
    setParameter(name, value) {
        (this[INNER].parameters ??= {})[name] = value;
        this.update();
    }

    /** @param {StandardMaterial} source */
    copy(source) {
        const { diffuse, emissive } = source;
        Object.assign(this[INNER], { ofFile: source[INNER].ofFile, vectors: undefined });
        for (const map of MAPS) delete /** @type {Record<string, any>} */ (this)[map];
        for (const [key, value] of Object.entries({ ...source, ...source[INNER].vectors, diffuse, emissive })) {
            /** @type {Record<string, any>} */ (this)[key] = value instanceof Color ? value.clone() : value;
        }
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)().copy(this);
    }

    /** What had it gets the default material. */
    destroy() {
        if (this !== shared) for (const user of this[INNER].users) user.material = defaultMaterial();
    }
}

/** @param {string} name @param {number} initial */
function defineVector(name, initial) {
    Object.defineProperty(StandardMaterial.prototype, name, {
        configurable: true,
        get() {
            return (this[INNER].vectors ??= {})[name] ??= new Vec2(initial, initial);
        },
        set(value) {
            if (typeof value?.x !== 'number') throw new TypeError(`${name} must be a Vec2`);
            this[name].copy(value);
        },
    });
}

for (const map of MAPS) {
    Object.assign(StandardMaterial.prototype, { [map]: null });
    defineVector(`${map}Tiling`, 1);
    defineVector(`${map}Offset`, 0);
}

/** @type {StandardMaterial | undefined} */
let shared;

export const defaultMaterial = () => shared ??= Object.assign(new StandardMaterial(), { name: 'Default Material' });

/** @param {ArrayLike<number>} linear */
const fromLinear = (linear) => new Color(linear[0] ** GAMMA, linear[1] ** GAMMA, linear[2] ** GAMMA);

/** @param {any} material */
const isPlain = (material) => material.cull === CULLFACE_BACK && !material.alphaTest && !(material.diffuseMap ||
    material.normalMap || material.emissiveMap || material.metalnessMap || material.glossMap || material.aoMap ||
    material.opacityMap);

/**
 * Returns false if the component shows nothing any more.
 * @param {RenderComponent} render @param {StandardMaterial} material
 */
export function paint(render, material) {
    const { entity, [INNER]: { columns, parameters: own } } = render;
    let { diffuse, emissive, parameters } = material[INNER];
    let { opacity } = material, glow = Math.max(material.emissiveIntensity, 0) ** GAMMA;
    if (own) parameters = { ...parameters, ...own };
    if (parameters?.material_diffuse) diffuse = fromLinear(parameters.material_diffuse);
    if (parameters?.material_emissive) [emissive, glow] = [fromLinear(parameters.material_emissive), 1];
    opacity = material.blendType === BLEND_NONE ? 1 : parameters?.material_opacity ?? opacity;
    if (!material.useLighting) diffuse = Color.BLACK;
    const { metalness = 0, gloss = 0.5 } = material;
    const values = [diffuse.r, diffuse.g, diffuse.b, opacity, emissive.r * glow, emissive.g * glow, emissive.b * glow,
        material.useMetalness ? metalness : 0, material.glossInvert ? gloss : 1 - gloss];
    if (columns === primitives ? !natives.paint(entity, ...values) : !columns.has(entity)) return false;
    if (columns !== primitives) surface().writeRepaint(entity, material, values);
    if (columns !== primitives || !isPlain(material) || surfaces.has(entity)) {
        surface().writeSurface(entity, material, opacity);
    }
    return true;
}

/** @param {StandardMaterial} material @param {RenderComponent} user */
export function addUser(material, user) {
    const inner = material[INNER];
    inner.users.add(user);
    if (inner.updated) return;
    // PlayCanvas updates a new material when it first draws it, so scripts may assign one and only then fill it in.
    inner.updated = true;
    void Promise.resolve().then(() => material.update());
}

/** @param {Entity} entity @param {StandardMaterial} material */
function readPrimitive(entity, material) {
    const read = (/** @type {string} */ field) => primitives.number(entity, field);
    material.diffuse.set(read('colorR'), read('colorG'), read('colorB'));
    material.emissive.set(read('emissiveR'), read('emissiveG'), read('emissiveB'));
    material.opacity = read('colorA');
    material.blendType = material.opacity < 1 ? BLEND_NORMAL : BLEND_NONE;
    material.useMetalness = true;
    material.metalness = read('metalness');
    material.gloss = 1 - read('roughness');
}

/** The material that the game file or a model gave an entity. @param {RenderComponent} render */
export function materialOf({ entity, [INNER]: { columns } }) {
    const material = new StandardMaterial();
    if (columns === primitives) readPrimitive(entity, material);
    else surface().readRepaint(entity, material);
    if (surfaces.has(entity)) surface().readSurface(entity, material);
    material[INNER].updated = true;
    return material;
}
