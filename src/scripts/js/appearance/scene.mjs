import { FOG_NONE } from '../constants.mjs';
import { EventHandler } from '../events.mjs';
import { Color } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { checkNumber, readNumber, settings, toColor, writeNumber } from './columns.mjs';

const CHANNELS = /** @type {const} */ (['r', 'g', 'b']);

/** The world keeps the ambient light as a colour and an intensity. This is their product. */
function liveAmbient() {
    const holder = { entity: natives.root(), [INNER]: {} };
    const color = new Color();
    const fieldOf = (/** @type {string} */ channel) => `ambient${channel.toUpperCase()}`;
    const intensity = () => readNumber(holder, settings, 'ambientIntensity');
    for (const channel of CHANNELS) {
        Object.defineProperty(color, channel, {
            get: () => readNumber(holder, settings, fieldOf(channel)) * intensity(),
            set(value) {
                checkNumber(`ambientLight.${channel}`, value);
                for (const each of CHANNELS) {
                    writeNumber(holder, settings, fieldOf(each), each === channel ? value : color[each]);
                }
                writeNumber(holder, settings, 'ambientIntensity', 1);
            },
        });
    }
    return color;
}

/** `app.scene`. Of its settings, only the ambient light is drawn. */
export class Scene extends EventHandler {
    exposure = 1;
    fog = { type: FOG_NONE, color: new Color(0, 0, 0), density: 0, start: 1, end: 1000 };

    [INNER] = liveAmbient();

    get root() {
        return natives.root();
    }

    get ambientLight() {
        return this[INNER];
    }

    set ambientLight(color) {
        this[INNER].copy(toColor('ambientLight', color));
    }
}
