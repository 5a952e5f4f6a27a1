// PlayCanvas's `screen` and `element` components. They only hold values, from which each tick makes widgets.
import { app } from '../app.mjs';
import { applyOptions, Component } from '../appearance/component.mjs';
import { partsOf } from '../component_kinds.mjs';
import { offers } from '../late.mjs';
import { Color, Vec2, Vec4 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { offer } from './hud.mjs';
import { treeOf } from './element_tree.mjs';

const ROOT = '#screens';

const DEFAULTS = {
    screen: () => ({
        enabled: true, screenSpace: false, scaleMode: 'none', referenceResolution: new Vec2(640, 320), priority: 0,
    }),
    element: () => ({
        enabled: true, type: 'group', anchor: new Vec4(), pivot: new Vec2(), width: 32, height: 32,
        color: new Color(1, 1, 1), opacity: 1, texture: null, textureAsset: null, fontAsset: null,
        text: '', fontSize: 32, autoWidth: true, autoHeight: true, wrapLines: false, alignment: new Vec2(0.5, 0.5),
        outlineColor: new Color(0, 0, 0), outlineThickness: 0, shadowOffset: new Vec2(),
    }),
};

/** The entities that have a screen. @type {Set<any>} */
const screens = new Set();
/** The tree that is showing, as JSON. */
let shown = '';

function show() {
    const { hud } = offer;
    const tree = treeOf(ROOT, [...screens], hud), json = JSON.stringify(tree);
    if (json === shown && hud.has(ROOT)) return;
    hud.remove(ROOT);
    hud.add(tree);
    shown = json;
}

/** @param {'screen' | 'element'} name */
function kindOf(name) {
    class Part extends Component {}
    Object.defineProperty(Part, 'name', { value: name === 'screen' ? 'ScreenComponent' : 'ElementComponent' });
    for (const key in DEFAULTS[name]()) {
        Object.defineProperty(Part.prototype, key, {
            get() {
                return this[INNER].values[key];
            },
            set(value) {
                const { values } = this[INNER], old = values[key];
                if (key === 'text') values.text = String(value ?? '');
                else if (!(old instanceof Color || old instanceof Vec2 || old instanceof Vec4)) values[key] = value;
                else if (Array.isArray(value)) old.fromArray(old instanceof Color ? [...value, 1] : value);
                else old.copy(value);
            },
        });
    }
    const kind = {
        /** @param {any} entity @param {Record<string, any>} options */
        add(entity, options) {
            const component = partsOf(entity)[name] = new Part(entity, { values: DEFAULTS[name]() });
            if (name === 'screen') screens.add(entity);
            return applyOptions(component, options, () => kind.remove(entity));
        },
        /** @param {any} entity */
        remove(entity) {
            partsOf(entity)[name] = null;
            if (name === 'screen') screens.delete(entity);
        },
        /** @param {any} copy @param {any} component */
        clone: (copy, component) => kind.add(copy, { ...component, ...component[INNER].values }),
    };
    if (name === 'element') {
        Object.defineProperty(Part.prototype, 'useInput', {
            get: () => false,
            set(wanted) {
                if (wanted) natives.lacks('element.useInput');
            },
        });
    }
    return kind;
}

app.on('postinitialize', show);
app.on('update', show);
offers['hud/elements.mjs'] = { screen: kindOf('screen'), element: kindOf('element') };
