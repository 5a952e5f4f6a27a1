// What an attribute of type Asset holds.
import { natives } from './natives.mjs';

/** @typedef {Readonly<{ name: string, path: string }>} Asset */

/** The game file's `assets`, by name. @type {Map<unknown, Asset>} */
const assets = new Map();
const listed = natives.assets();
for (let i = 0; i < listed.length; i += 2) {
    assets.set(listed[i], Object.freeze({ name: listed[i], path: listed[i + 1] }));
}

/** @param {unknown} name */
export const findAsset = (name) => assets.get(name) ?? null;

export const assetNames = () => Array.from(assets.values(), (asset) => asset.name);
