/**
 * For the setter of a property that PlayCanvas does not have, so that a script written for it may have its own use for
 * the name.
 * @param {object} owner @param {string} name @param {unknown} value
 */
export function giveUpName(owner, name, value) {
    Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
}
