// From entities with elements to nodes for `app.hud.add`. PlayCanvas's y points up, and the HUD's down.
import { app } from '../app.mjs';
import { loadAssets } from '../assets/api.mjs';
import { Color, math } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';

/** @typedef {Record<string, any>} Node */

const CLEAR = { kind: 'panel', color: '#00000000', padding: 0, cornerRadius: 0 };

/** @param {number} length */
const sized = (length) => math.clamp(length, 0.01, 4096);
/** @param {{ x: number, y: number }} share */
const flipped = ({ x, y }) => [math.clamp(x, 0, 1), math.clamp(1 - y, 0, 1)];
/** @param {any} element */
const tintOf = ({ color: { r, g, b }, opacity }) => new Color(r, g, b, opacity);

/** @param {any} element @returns {string | undefined} */
function pictureOf({ texture, textureAsset }) {
    if (texture) return texture[INNER]?.path;
    return (typeof textureAsset === 'number' ? loadAssets().registry.get(textureAsset) : textureAsset)?.path;
}

/** PlayCanvas's own fonts are atlases, for which the default font stands in. @param {any} element */
function fontOf({ fontAsset }) {
    const path = typeof fontAsset === 'string' ? fontAsset : fontAsset?.path;
    return typeof fontAsset === 'string' || /\.[ot]tf$/.test(path) ? path : undefined;
}

/** What the element itself draws in its box. @param {any} element @param {number} scale @returns {Node[]} */
function contentOf(element, scale) {
    if (element.type === 'image') {
        const assetId = pictureOf(element), color = tintOf(element);
        return [assetId ? { kind: 'image', stretch: true, assetId, color } : { ...CLEAR, stretch: true, color }];
    }
    if (element.type !== 'text') return [];
    const { alignment, shadowOffset } = element;
    return [{
        kind: 'text',
        text: element.text,
        size: Math.min(sized(element.fontSize * scale), 256),
        color: tintOf(element),
        fontId: fontOf(element),
        anchor: flipped(alignment),
        align: ['left', 'center', 'right'][Math.round(2 * math.clamp(alignment.x, 0, 1))],
        width: element.wrapLines && !element.autoWidth ? sized(element.width * scale) : undefined,
        outline: element.outlineThickness > 0 ? element.outlineColor : undefined,
        shadow: shadowOffset.x !== 0 || shadowOffset.y !== 0,
    }];
}

/** @param {any} parent @param {number} scale @returns {Node[]} */
function childrenOf(parent, scale) {
    /** @type {Node[]} */
    const nodes = [];
    for (const entity of parent.children) {
        const { element } = entity;
        if (!element?.enabled || !entity.enabled || entity.screen) continue;
        const { anchor, pivot } = element, place = entity.getLocalPosition(), isText = element.type === 'text';
        const inner = scale * Math.abs(entity.getLocalScale().y);
        // An anchor from one edge to the other stretches it that way.
        const spansX = anchor.z - anchor.x >= 1, spansY = anchor.w - anchor.y >= 1;
        nodes.push({
            ...CLEAR,
            anchor: flipped({ x: math.lerp(anchor.x, anchor.z, pivot.x), y: math.lerp(anchor.y, anchor.w, pivot.y) }),
            pivot: flipped(pivot),
            offset: [place.x, -place.y].map((length) => math.clamp(length * scale, -4096, 4096)),
            stretch: spansX || spansY,
            width: spansX || (isText && element.autoWidth)
                ? undefined
                : sized(element.width * scale * Math.abs(entity.getLocalScale().x)),
            height: spansY || (isText && element.autoHeight) ? undefined : sized(element.height * inner),
            children: [...contentOf(element, inner), ...childrenOf(entity, inner)],
        });
    }
    return nodes;
}

/** Gives each node an id that only its place in the tree decides. @param {Node} tree */
function numbered(tree) {
    const nodes = [tree];
    for (const node of nodes) nodes.push(...node.children ?? []);
    for (let i = 1; i < nodes.length; i++) nodes[i].id = `${tree.id}.${i}`;
    return tree;
}

/** @param {string} id @param {any[]} screens Entities. @param {{ width: number, height: number }} design */
export function treeOf(id, screens, { width, height }) {
    const shown = screens.filter((entity) => entity.enabled && entity.screen.enabled && entity.root === app.root);
    const children = shown.sort((a, b) => a.screen.priority - b.screen.priority).flatMap((entity) => {
        const { screenSpace, scaleMode, referenceResolution: { x, y } } = entity.screen;
        if (!screenSpace) natives.lacks('screens that are not in screenSpace');
        return childrenOf(entity, scaleMode === 'blend' ? Math.min(width / x, height / y) : 1);
    });
    return numbered({ ...CLEAR, id, stretch: true, children });
}
