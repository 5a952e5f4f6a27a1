import { BLEND_NONE, BLEND_NORMAL, CULLFACE_BACK } from '../constants.mjs';
import { Color } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { primitives, toColor } from './columns.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { RenderComponent } from './render.mjs' */

/** Colours are sRGB, while intensities and parameters are linear. */
const GAMMA = 1 / 2.2;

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
    // These are kept, and not drawn.
    specular = new Color(0, 0, 0);
    ambient = new Color(1, 1, 1);
    cull = CULLFACE_BACK;

    [INNER] = {
        diffuse: new Color(1, 1, 1),
        emissive: new Color(0, 0, 0),
        /** @type {Set<RenderComponent>} */
        users: new Set(),
        /** @type {Record<string, any> | undefined} */
        parameters: undefined,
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
            if (!paint(user.entity, this, user[INNER].parameters)) inner.users.delete(user);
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
        for (const [key, value] of Object.entries({ ...source, diffuse, emissive })) {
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

/** @type {StandardMaterial | undefined} */
let shared;

export const defaultMaterial = () => shared ??= Object.assign(new StandardMaterial(), { name: 'Default Material' });

/** @param {ArrayLike<number>} linear */
const fromLinear = (linear) => new Color(linear[0] ** GAMMA, linear[1] ** GAMMA, linear[2] ** GAMMA);

/**
 * Returns false if the entity has no primitive.
 * @param {Entity} entity @param {StandardMaterial} material @param {Record<string, any>} [own] Its parameters.
 */
export function paint(entity, material, own) {
    let { diffuse, emissive, parameters } = material[INNER];
    let { opacity } = material, glow = Math.max(material.emissiveIntensity, 0) ** GAMMA;
    if (own) parameters = { ...parameters, ...own };
    if (parameters?.material_diffuse) diffuse = fromLinear(parameters.material_diffuse);
    if (parameters?.material_emissive) [emissive, glow] = [fromLinear(parameters.material_emissive), 1];
    opacity = material.blendType === BLEND_NONE ? 1 : parameters?.material_opacity ?? opacity;
    if (!material.useLighting) diffuse = Color.BLACK;
    return natives.paint(entity, diffuse.r, diffuse.g, diffuse.b, opacity,
        emissive.r * glow, emissive.g * glow, emissive.b * glow,
        material.useMetalness ? material.metalness : 0, material.glossInvert ? material.gloss : 1 - material.gloss);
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

/** The material that the game file gave an entity. @param {Entity} entity */
export function materialOf(entity) {
    const material = new StandardMaterial();
    const read = (/** @type {string} */ field) => primitives.number(entity, field);
    material.diffuse.set(read('colorR'), read('colorG'), read('colorB'));
    material.emissive.set(read('emissiveR'), read('emissiveG'), read('emissiveB'));
    material.opacity = read('colorA');
    material.blendType = material.opacity < 1 ? BLEND_NORMAL : BLEND_NONE;
    material.useMetalness = true;
    material.metalness = read('metalness');
    material.gloss = 1 - read('roughness');
    material[INNER].updated = true;
    return material;
}
