// `entity.sprite`.
import { checkNumber, defineNumbers, liveColor, toColor } from '../appearance/columns.mjs';
import { registerColumnsKind } from '../appearance/component.mjs';
import { loadAssets } from '../assets/api.mjs';
import { FILTER_NEAREST } from '../constants.mjs';
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { sprites } from './api.mjs';
import { animatorOf, announce, listenToClips, runOf, SpriteAnimationClip } from './clips.mjs';
import { defineFields, owning, pathOfPicture } from './fields.mjs';

/** @import { Color } from '../math/index.mjs' */

/** A `Sprite` as an animator's frames, and as `art` the fields that go with them. @param {any} sprite */
function framesOf(sprite) {
    if (!(sprite instanceof api.Sprite)) throw new TypeError('a sprite must be a Sprite, or the resource of its asset');
    const { atlas, frameKeys, pixelsPerUnit } = sprite, pictureHeight = atlas?.texture?.height ?? 0;
    const given = frameKeys.map((key) => {
        if (atlas?.frames[key]) return atlas.frames[key];
        throw new RangeError(`the sprite's atlas has no frame '${key}'`);
    });
    const pivot = given[0]?.pivot ?? { x: 0.5, y: 0.5 }, isCrisp = atlas?.texture?.magFilter === FILTER_NEAREST;
    return {
        frames: given.map(({ rect: { x, y, z, w } }) => ({ x, y: pictureHeight - y - w, width: z, height: w })),
        art: {
            image: pathOfPicture('atlas.texture', atlas?.texture),
            pixelsPerUnit,
            pivotX: pivot.x,
            pivotY: 1 - pivot.y,
            sampling: isCrisp ? 'nearest' : 'linear',
        },
    };
}

/** @param {unknown} asset */
const resourceOf = (asset) => loadAssets().toAsset(asset, 'spriteAsset').resource;

export class SpriteComponent extends api.SpriteComponent {
    /** @returns {Color} */
    get color() {
        return this[INNER].color ??= liveColor(this, sprites, 'tint');
    }

    set color(color) {
        const { r, g, b } = toColor('color', color);
        Object.assign(this.color, { r, g, b });
    }

    /** The path of its picture. It also takes a texture, an asset, or a name under the game's `assets`. */
    get image() {
        return sprites.get(this.entity, 'image');
    }

    set image(image) {
        sprites.set(this.entity, 'image', pathOfPicture('image', image));
    }

    /** In pixels: `[width, height]`, or one number for both. @returns {number | number[]} */
    get frameSize() {
        return [sprites.get(this.entity, 'sheetCellWidth'), sprites.get(this.entity, 'sheetCellHeight')];
    }

    set frameSize(size) {
        const [width, height = width] = [size].flat();
        sprites.set(this.entity, 'sheetCellWidth', width);
        sprites.set(this.entity, 'sheetCellHeight', height);
    }

    /** The place among the frames that are playing, or with none the cell of its sheet. @returns {number} */
    get frame() {
        const { count, ticksPerFrame, loop } = runOf(this.entity);
        if (count === 0) return sprites.get(this.entity, 'frame');
        const passed = Math.floor(sprites.get(this.entity, 'clipTicks') / ticksPerFrame + 1e-9);
        return loop ? (passed % count + count) % count : Math.min(Math.max(passed, 0), count - 1);
    }

    set frame(frame) {
        const { count, ticksPerFrame } = runOf(this.entity);
        const whole = Math.max(Math.floor(checkNumber('frame', frame)), 0);
        if (count === 0) sprites.set(this.entity, 'frame', whole);
        else sprites.set(this.entity, 'clipTicks', Math.min(whole, count - 1) * ticksPerFrame);
    }

    /** @returns {api.Sprite | null} */
    get sprite() {
        return this[INNER].sprite ?? null;
    }

    set sprite(sprite) {
        if (sprite && sprite === this.sprite && !this.currentClip) return;
        const still = sprite ? framesOf(sprite) : { frames: [], art: { image: '' } };
        this[INNER].sprite = sprite;
        this.#edit({ ...still, ticksPerFrame: 1 });
        this.#start('', true);
    }

    get spriteAsset() {
        return this[INNER].spriteAsset ?? null;
    }

    set spriteAsset(asset) {
        this.sprite = asset ? resourceOf(asset) : null;
        this[INNER].spriteAsset = asset?.id ?? asset;
    }

    /** @returns {Record<string, SpriteAnimationClip>} */
    get clips() {
        const names = Object.keys(animatorOf(this.entity).clips ?? {});
        return Object.fromEntries(names.map((name) => [name, /** @type {SpriteAnimationClip} */ (this.clip(name))]));
    }

    set clips(/** @type {Record<string, any>} */ clips) {
        this.#edit({ clips: {} });
        for (const [name, data] of Object.entries(clips ?? {})) this.addClip({ name, ...data });
    }

    /** @returns {SpriteAnimationClip | undefined} */
    get currentClip() {
        return this.clip(sprites.get(this.entity, 'clip'));
    }

    /** @returns {string | null} */
    get autoPlayClip() {
        return this[INNER].autoPlayClip ?? null;
    }

    set autoPlayClip(name) {
        this[INNER].autoPlayClip = name;
        if (name && this.clip(name) && !this.currentClip) this.play(name);
    }

    /** @param {Record<string, any>} changes */
    #edit(changes) {
        sprites.set(this.entity, 'animator', JSON.stringify({ ...animatorOf(this.entity), ...changes }));
    }

    /** @param {string} name @param {boolean} paused */
    #start(name, paused) {
        const fields = { ...runOf(this.entity, name).art, clip: name, clipTicks: 0, paused };
        for (const [field, value] of Object.entries(fields)) sprites.set(this.entity, field, value);
        this[INNER].stopped = false;
    }

    /** Its frames are a `sprite`'s, a `spriteAsset`'s, or `frames`: cells of this sprite's sheet. @param {any} data */
    addClip({ name, fps, loop = false, sprite, spriteAsset, frames }) {
        if (typeof name !== 'string' || name === '') throw new TypeError('a clip needs a name');
        const rate = checkNumber('fps', fps ?? 10);
        if (rate < 0) throw new RangeError("fps cannot be below 0; to play backward, set the sprite's speed");
        const shown = frames ? { frames } : framesOf(sprite ?? resourceOf(spriteAsset));
        const clip = { ...shown, loop: Boolean(loop), ticksPerFrame: Math.min(natives.ticksPerSecond() / rate, 1e12) };
        this.#edit({ clips: { ...animatorOf(this.entity).clips, [name]: clip } });
        if (name === this.autoPlayClip && !this.currentClip) this.play(name);
        return this.clip(name);
    }

    /** @param {string} name */
    removeClip(name) {
        this.#edit({ clips: { ...animatorOf(this.entity).clips, [name]: undefined } });
    }

    /** @param {string} name @returns {SpriteAnimationClip | undefined} */
    clip(name) {
        if (!Object.hasOwn(animatorOf(this.entity).clips ?? {}, name)) return undefined;
        const made = this[INNER].clips ??= new Map();
        if (!made.has(name)) made.set(name, new SpriteAnimationClip(this, name));
        return made.get(name);
    }

    /** A clip that is playing goes on. @param {string} name */
    play(name) {
        const clip = this.clip(name);
        if (!clip) {
            const hint = natives.suggest(String(name), Object.keys(this.clips));
            throw new RangeError(`the sprite has no clip '${name}'; ${hint}`);
        }
        if (clip.isPlaying) return clip;
        this.#start(name, false);
        announce(this, 'play');
        return clip;
    }

    pause() {
        if (sprites.get(this.entity, 'paused')) return;
        sprites.set(this.entity, 'paused', true);
        announce(this, 'pause');
    }

    resume() {
        if (!sprites.get(this.entity, 'paused') || this[INNER].stopped) return;
        sprites.set(this.entity, 'paused', false);
        announce(this, 'resume');
    }

    /** It shows the clip's first frame. */
    stop() {
        if (this[INNER].stopped) return;
        this.#start(sprites.get(this.entity, 'clip'), true);
        this[INNER].stopped = true;
        announce(this, 'stop');
    }

    /** @param {any[]} args */
    on(...args) {
        return listenToClips(this, this, args);
    }

    /** @param {any[]} args */
    once(...args) {
        return listenToClips(this, this, args, true);
    }
}

defineFields(SpriteComponent, sprites, {
    enabled: 'visible', flipX: 'flipX', flipY: 'flipY', drawOrder: 'layer', sortByY: 'sortByY', unlit: 'unlit',
    blend: 'blend', sampling: 'sampling', billboard: 'billboard',
});
defineNumbers(SpriteComponent, sprites, {
    opacity: 'tintA', speed: 'speed', width: 'width', height: 'height', pixelsPerUnit: 'pixelsPerUnit',
    pivotX: 'pivotX', pivotY: 'pivotY', flash: 'flash', glow: 'glow',
});
Object.assign(SpriteComponent.prototype, { type: 'simple' });

offers['flat/sprite.mjs'] = {
    sprite: registerColumnsKind('sprite', SpriteComponent, sprites, {
        isPresent: owning(sprites),
        // A frame is one of the sprite's, whichever the options give first.
        start(component, { sprite, spriteAsset }) {
            if (sprite) component.sprite = sprite;
            else if (spriteAsset) component.spriteAsset = spriteAsset;
        },
        copy({ [INNER]: { sprite, spriteAsset, autoPlayClip, stopped } }, copy) {
            Object.assign(copy[INNER], { sprite, spriteAsset, autoPlayClip, stopped });
        },
    }),
};
