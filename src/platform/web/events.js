// `platform::Event`, as the page makes it.

/** The numbers of `Event::Kind`. */
export const Kind = Object.freeze({
    KeyDown: 0, KeyUp: 1, PointerMove: 2, PointerDown: 3, PointerUp: 4, Wheel: 5, PadConnect: 6, PadDisconnect: 7,
    PadButton: 8, PadAxis: 9, Resize: 10, TouchDown: 12, TouchMove: 13, TouchUp: 14, KeyRepeat: 15,
});

/**
 * @typedef {{kind: number, key?: string}
 *     & Partial<Record<'x' | 'y' | 'dx' | 'dy' | 'value' | 'index' | 'pad', number>>
 *     & Partial<Record<'shift' | 'control' | 'alt' | 'meta', boolean>>} DeviceEvent
 */
/** @typedef {(event: DeviceEvent) => void} Emit */
