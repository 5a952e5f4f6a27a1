// Fetching, with errors that a player can read.

/** @typedef {{path: string, size: number, digest: string}} Listed */
/**
 * @typedef {object} Wanted
 * @property {string} url
 * @property {number} [size] What it must be.
 * @property {boolean} [mayDiffer] Whether the size is only a guess.
 */

const downloadsAtOnce = 6;

/**
 * @param {string} folder
 * @param {Listed} file
 */
export function urlOf(folder, { path, digest }) {
    return `${folder}/${path.split('/').map(encodeURIComponent).join('/')}?v=${encodeURIComponent(digest)}`;
}

/**
 * @param {Wanted} wanted
 * @param {(size: number) => void} [onPiece]
 */
export async function download({ url, size, mayDiffer }, onPiece) {
    try {
        const response = await fetch(url, { mode: 'same-origin', cache: size === undefined ? 'no-cache' : 'default' });
        if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
        const pieces = [];
        let received = 0;
        for (let piece, reader = response.body?.getReader(); (piece = (await reader?.read())?.value);) {
            pieces.push({ piece, at: received });
            received += piece.length;
            onPiece?.(piece.length);
        }
        if (!mayDiffer && received !== (size ?? received)) throw new Error(`it has ${received} bytes, and not ${size}`);
        const bytes = new Uint8Array(received);
        for (const { piece, at } of pieces) bytes.set(piece, at);
        return bytes;
    } catch (cause) {
        const why = cause instanceof Error ? cause.message : cause;
        throw new Error(`${url.replace(/\?v=.*/, '')} could not be downloaded: ${why}`, { cause });
    }
}

/** @param {string} url */
export async function downloadJson(url) {
    const text = new TextDecoder().decode(await download({ url }));
    try {
        return JSON.parse(text);
    } catch (cause) {
        throw new Error(`${url} is damaged: it is not JSON`, { cause });
    }
}

/**
 * Stops at the first failure.
 * @param {(Wanted & {size: number, take: (bytes: Uint8Array<ArrayBuffer>) => unknown})[]} files
 * @param {(received: number, total: number) => void} onProgress
 */
export async function downloadAll(files, onProgress) {
    const waiting = [...files], total = files.reduce((sum, { size }) => sum + size, 0);
    let received = 0;
    const count = (/** @type {number} */ size) => onProgress(Math.min(received += size, total), total);
    const work = async () => {
        for (let file; (file = waiting.shift());) await file.take(await download(file, count));
    };
    await Promise.all(Array.from({ length: downloadsAtOnce }, work)).finally(() => waiting.length = 0);
}
