// `entity.anim`. It is loaded when a game first uses one.
import { animations, checkNumber } from '../appearance/columns.mjs';
import { applyOptions } from '../appearance/component.mjs';
import * as api from '../assets/api.mjs';
import { partsOf } from '../component_kinds.mjs';
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { INNER, PARTS } from '../symbols.mjs';
import { Chore } from '../timers.mjs';
import { readGraph, requireName, START } from './graph.mjs';
import { AnimComponentLayer } from './layer.mjs';
import { Player } from './player.mjs';

/** @import { Entity } from '../entity.mjs' */

/** Those whose graphs may have transitions to take. @type {Set<AnimComponent>} */
const watched = new Set();

const chore = new Chore(() => {
    chore.request();
    for (const anim of watched) {
        const player = anim[INNER];
        if (anim.entity[PARTS]?.anim !== anim || !player.needsAdvancing) watched.delete(anim);
        else if (anim.entity.enabled) player.advance();
    }
    if (watched.size === 0) chore.cancel();
});

/** @param {AnimComponent} anim */
function watch(anim) {
    watched.add(anim);
    chore.request();
}

/** @param {AnimComponent} anim @param {string} name */
function parameterOf(anim, name) {
    const { parameters } = anim[INNER].values.graph;
    if (!Object.hasOwn(parameters, name)) requireName('anim parameter', name, Object.keys(parameters));
    return parameters[name];
}

class AnimComponent extends api.AnimComponent {
    #layer;

    /** @param {Entity} entity */
    constructor(entity) {
        const player = new Player(entity, () => watch(this));
        super(entity, player);
        this.#layer = new AnimComponentLayer(player);
    }

    get baseLayer() {
        return this.#layer;
    }

    get layers() {
        return [this.#layer];
    }

    /** @returns {boolean} */
    get enabled() {
        return this[INNER].values.enabled;
    }

    set enabled(enabled) {
        this[INNER].values.enabled = Boolean(enabled);
        this[INNER].refreshRates();
    }

    /** Whether it starts as soon as every state has a clip. @returns {boolean} */
    get activate() {
        return this[INNER].values.activate;
    }

    set activate(activate) {
        this[INNER].values.activate = Boolean(activate);
    }

    /** @returns {number} */
    get speed() {
        return this[INNER].values.speed;
    }

    set speed(speed) {
        this[INNER].values.speed = checkNumber('anim.speed', speed);
        this[INNER].refreshRates();
    }

    get playing() {
        return this.#layer.playing;
    }

    set playing(playing) {
        this.#layer.playing = playing;
    }

    get playable() {
        return this.#layer.playable;
    }

    get parameters() {
        return this[INNER].values.graph.parameters;
    }

    /** @param {string} name */
    findAnimationLayer(name) {
        return name === this.#layer.name ? this.#layer : null;
    }

    /**
     * @param {string} state @param {unknown} track @param {string} [layer]
     * @param {number} [speed] @param {boolean} [loop]
     */
    assignAnimation(state, track, layer, speed, loop) {
        if (layer) requireName('anim layer', layer, [this.#layer.name]);
        this.#layer.assignAnimation(state, track, speed, loop);
    }

    /** @param {unknown} data */
    loadStateGraph(data) {
        const player = this[INNER];
        Object.assign(player.values, { graph: readGraph(data), playing: false });
        player.enter(START);
        player.values.previous = null;
    }

    reset() {
        this.#layer.reset();
    }

    /** A clip finds its nodes by itself. */
    rebind() {}

    /** @param {string} name */
    setTrigger(name) {
        parameterOf(this, name).value = true;
    }

    /** @param {string} name */
    resetTrigger(name) {
        parameterOf(this, name).value = false;
    }
}

for (const type of ['Float', 'Integer', 'Boolean', 'Trigger']) {
    const accessors = {
        /** @this {AnimComponent} @param {string} name */
        [`get${type}`](name) {
            return parameterOf(this, name).value;
        },
        /** @this {AnimComponent} @param {string} name @param {unknown} value */
        [`set${type}`](name, value) {
            parameterOf(this, name).value = type === 'Boolean' ? Boolean(value) : checkNumber(name, value);
        },
    };
    for (const [name, value] of Object.entries(accessors)) {
        if (!(name in AnimComponent.prototype)) Object.assign(AnimComponent.prototype, { [name]: value });
    }
}

/** @param {Entity} entity */
function create(entity) {
    const anim = partsOf(entity).anim = new AnimComponent(entity);
    watch(anim); // a clone, or a saved game, is about to give it a graph
    return anim;
}

const anim = {
    find: create,

    /** @param {Entity} entity @param {Record<string, any>} options */
    add(entity, options) {
        natives.setComponent(entity, animations.id, true);
        const component = create(entity);
        return applyOptions(component, options, () => anim.remove(entity, component));
    },

    /** @param {Entity} entity @param {AnimComponent} component @param {boolean} [ending] */
    remove(entity, component, ending) {
        component.fire('beforeremove').off();
        if (!ending) for (const each of [component[INNER].holder, entity]) animations.remove(each);
        partsOf(entity).anim = undefined;
    },

    /** @param {Entity} copy @param {AnimComponent} component */
    clone(copy, component) {
        create(copy)[INNER].values = JSON.parse(JSON.stringify(component[INNER].values));
    },
};

offers['anim/index.mjs'] = { anim };
