// `app.hud`, and the keys that labels and widgets take from every kind of rule. See docs/hud.md.
import type { Asset } from './assets.js';
import type { Color, Vec2, Vec4 } from './math.js';
import type { Entity } from './rondo.js';

/** `'#rrggbb'`, `'#rrggbbaa'`, `0xrrggbb` or a `Color`. */
export type HudColor = string | number | Color;
export type HudPoint = readonly number[] | { x: number; y: number };
export type WidgetKind = 'panel' | 'image' | 'text' | 'bar' | 'button' | 'stack' | 'grid';

/** Lengths are in pixels of the design size. `null` puts a key back to its default. */
export interface PlacementKeys {
    /** Where it is in its parent or the window, from `[0, 0]` at the top left to `[1, 1]`. */
    anchor?: HudPoint | null;
    /** Which point of it is there. */
    pivot?: HudPoint | null;
    offset?: HudPoint | null;
    /** Text is wrapped to it. */
    width?: number | null;
    visible?: boolean | null;
    opacity?: number | null;
    /** Only this player sees it. */
    player?: number | null;
    /** It follows the entity, and goes when that does. */
    entity?: Entity | null;
    /** Where it is in the world, or from its entity. */
    position?: readonly number[] | { x: number; y: number; z?: number } | null;
}

export interface TextKeys {
    size?: number | null;
    color?: HudColor | null;
    align?: 'left' | 'center' | 'right' | 'start' | 'end' | null;
    /** A name under `assets`, or a path. */
    fontId?: string | null;
    bold?: boolean | null;
    outline?: HudColor | null;
    shadow?: boolean | null;
}

export interface LabelKeys extends PlacementKeys, TextKeys {
    x?: number | null;
    y?: number | null;
    /** It goes after so long. */
    seconds?: number | null;
    /** How far it floats up in that time, fading at the end. */
    rise?: number | null;
}

/** Each kind takes only some of these. */
export interface WidgetKeys extends PlacementKeys, TextKeys {
    text?: string | number | null;
    height?: number | null;
    stretch?: boolean | null;
    padding?: number | null;
    gap?: number | null;
    columns?: number | null;
    direction?: 'vertical' | 'horizontal' | 'leftToRight' | 'rightToLeft' | 'bottomToTop' | 'topToBottom' | null;
    background?: HudColor | null;
    cornerRadius?: number | null;
    border?: number | null;
    borderColor?: HudColor | null;
    value?: number | null;
    max?: number | null;
    /** A name under `assets`, or a path. */
    assetId?: string | null;
    action?: string | null;
    enabled?: boolean | null;
    focusNavigation?: boolean | null;
}

export interface WidgetNode extends WidgetKeys {
    kind: WidgetKind;
    id?: string;
    parent?: string;
    children?: WidgetNode[];
}

/** A widget or a label, by its id. Using a key of one that is not there throws. */
export interface Widget extends WidgetKeys, LabelKeys {
    readonly id: string;
    /** Undefined if it is not there. */
    readonly kind: WidgetKind | 'label' | undefined;
    value: number;
    max: number;
    visible: boolean;
    opacity: number;
    set(keys: WidgetKeys & LabelKeys): this;
    remove(): void;
}

export interface Hud {
    /** The design size. */
    readonly width: number;
    readonly height: number;
    /** Replaces any label with this id. Empty text removes it. */
    label(id: string, text: string | number, keys?: LabelKeys): Widget;
    /** Text that rises and fades, such as a damage number. */
    popup(text: string | number, keys?: LabelKeys): void;
    /** The widget with this id, else the label. */
    widget(id: string): Widget;
    has(id: string): boolean;
    /** Adds a widget, with its children, until the scene ends. */
    add(node: WidgetNode): Widget;
    /** Removes a label, or a widget that a script has added. */
    remove(id: string): void;
}

export declare const ELEMENTTYPE_GROUP: 'group', ELEMENTTYPE_IMAGE: 'image', ELEMENTTYPE_TEXT: 'text';
export declare const SCALEMODE_NONE: 'none', SCALEMODE_BLEND: 'blend';

/** `entity.screen`: the top of a tree of elements. */
export interface ScreenComponent {
    readonly entity: Entity;
    enabled: boolean;
    /** It must be true. */
    screenSpace: boolean;
    scaleMode: 'none' | 'blend';
    referenceResolution: Vec2;
    priority: number;
}

/** `entity.element`. Its entity's local position is its offset, with y upwards. */
export interface ElementComponent {
    readonly entity: Entity;
    enabled: boolean;
    type: 'group' | 'image' | 'text';
    anchor: Vec4;
    pivot: Vec2;
    width: number;
    height: number;
    color: Color;
    opacity: number;
    texture: object | null;
    textureAsset: Asset | number | null;
    /** The name or path of a TTF or OTF file. For anything else the default font stands in. */
    fontAsset: Asset | number | string | null;
    text: string;
    fontSize: number;
    autoWidth: boolean;
    autoHeight: boolean;
    wrapLines: boolean;
    alignment: Vec2;
    outlineColor: Color;
    outlineThickness: number;
    shadowOffset: Vec2;
}
