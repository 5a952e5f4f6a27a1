// What the C++ beside this calls. `Module.window` is window.js's, and there is none under Node.
addToLibrary({
    windowExists: () => Boolean(Module.window),
    windowOpen: () => Module.window.open(),
    windowClose: () => Module.window.close(),
    windowIsOpen: () => Module.window.isOpen,
    windowGatherEvents: () => Module.window.gatherEvents(),
    windowTakeEvent__deps: ['$stringToUTF8'],
    windowTakeEvent__sig: 'ip',
    windowTakeEvent: (raw) => {
        const event = Module.window.takeEvent();
        if (!event) return false;
        const fields = ['kind', 'x', 'y', 'value', 'index', 'pad', 'dx', 'dy', 'shift', 'control', 'alt', 'meta'];
        HEAPF64.set(fields.map((field) => event[field] ?? 0), raw / 8);
        stringToUTF8(event.key ?? '', raw + 8 * fields.length, 32);
        return true;
    },
    windowCapturePointer: (captured) => Module.window.capturePointer(Boolean(captured)),
    windowRumble: (pad, strong, weak, seconds) => Module.window.rumble(pad, strong, weak, seconds),
    windowSize__sig: 'vp',
    windowSize: (size) => HEAP32.set(Module.window.visibleSize(), size / 4),
    windowKeyLabel__deps: ['$stringToUTF8', '$UTF8ToString'],
    windowKeyLabel__sig: 'vppp',
    windowKeyLabel: (key, label, room) =>
        stringToUTF8(Module.window?.keyLabel(UTF8ToString(key)) ?? UTF8ToString(key), label, room),
    windowAwaitFrame__async: true,
    windowAwaitFrame: () => Asyncify.handleSleep((wake) => Module.window.requestFrame(wake)),

    filesSync: () => Module.onSync?.(),
});
