const MAX_JSON_DEPTH = 64;

/** Whether JSON would carry all of a value, unchanged. @param {any} value @returns {boolean} */
export function isJson(value, depth = 0) {
    if (typeof value === 'number') return Number.isFinite(value);
    if (typeof value !== 'object' || value === null) {
        return value === null || typeof value === 'string' || typeof value === 'boolean';
    }
    const plain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
    return plain && depth < MAX_JSON_DEPTH && Object.values(value).every((item) => isJson(item, depth + 1));
}
