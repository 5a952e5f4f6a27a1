// The `screen` and `element` components, whose code is loaded when a game first adds one.
import { registerComponentKind } from '../component_kinds.mjs';
import { need } from '../late.mjs';
import { PARTS } from '../symbols.mjs';

export const ELEMENTTYPE_GROUP = 'group', ELEMENTTYPE_IMAGE = 'image', ELEMENTTYPE_TEXT = 'text';
export const SCALEMODE_NONE = 'none', SCALEMODE_BLEND = 'blend';

for (const name of ['screen', 'element']) {
    const kind = () => need('hud/elements.mjs')[name];
    registerComponentKind(name, {
        get: (entity) => entity[PARTS]?.[name] ?? undefined,
        add: (entity, options) => kind().add(entity, options),
        remove: (entity, component) => kind().remove(entity, component),
        clone: (_source, copy, component) => kind().clone(copy, component),
    });
}
