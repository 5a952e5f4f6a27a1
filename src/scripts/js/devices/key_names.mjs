// What a key at some place on a US keyboard is called.

/** By `code`: the `keyCode`, the `key`, and that with Shift. @type {Record<string, [number, string?, string?]>} */
const KEYS = {
    Backspace: [8], Tab: [9], Enter: [13], NumpadEnter: [13, 'Enter'], Shift: [16], Control: [17], Alt: [18],
    Pause: [19], CapsLock: [20], Escape: [27], Space: [32, ' '], PageUp: [33], PageDown: [34], End: [35], Home: [36],
    ArrowLeft: [37], ArrowUp: [38], ArrowRight: [39], ArrowDown: [40], PrintScreen: [44], Insert: [45], Delete: [46],
    Semicolon: [59, ';', ':'], Equal: [61, '=', '+'], Meta: [91], ContextMenu: [93], NumpadMultiply: [106, '*'],
    NumpadAdd: [107, '+'], NumpadComma: [108, ','], NumpadSubtract: [109, '-'], NumpadDecimal: [110, '.'],
    NumpadDivide: [111, '/'], NumLock: [144], ScrollLock: [145], Comma: [188, ',', '<'], Minus: [189, '-', '_'],
    Period: [190, '.', '>'], Slash: [191, '/', '?'], Backquote: [192, '`', '~'], BracketLeft: [219, '[', '{'],
    Backslash: [220, '\\', '|'], BracketRight: [221, ']', '}'], Quote: [222, "'", '"'],
};

/** @param {string} code @param {boolean} shifted @returns {{ keyCode: number, key: string }} */
export function nameKey(code, shifted) {
    const [, group, rest] = /^(Key|Digit|Numpad|F)([A-Z]|\d\d?)$/.exec(code) ?? [];
    if (group === 'Key') return { keyCode: rest.charCodeAt(0), key: shifted ? rest : rest.toLowerCase() };
    if (group === 'Digit') return { keyCode: 48 + Number(rest), key: shifted ? ')!@#$%^&*('[Number(rest)] : rest };
    if (group === 'Numpad') return { keyCode: 96 + Number(rest), key: rest };
    if (group === 'F') return { keyCode: 111 + Number(rest), key: code };

    const name = code.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, '$1');
    if (!Object.hasOwn(KEYS, name)) return { keyCode: 0, key: 'Unidentified' };
    const [keyCode, plain = name, withShift = plain] = KEYS[name];
    return { keyCode, key: shifted ? withShift : plain };
}
