// A game's saves and rebindings: files that the engine writes, kept in a database that is that game's alone.

const store = 'files';

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

export class Saves {
    /**
     * By their paths.
     * @type {Map<string, Uint8Array>}
     */
    files = new Map();
    /** @type {IDBDatabase | null} */
    #database = null;
    #warn;

    /** @param {(message: string) => void} warn */
    constructor(warn) {
        this.#warn = warn;
    }

    /** @param {string} gameId */
    async open(gameId) {
        try {
            const opening = indexedDB.open(`rondo:${gameId}`, 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore(store, { keyPath: 'path' });
            const database = await resultOf(opening);
            const kept = await resultOf(database.transaction(store).objectStore(store).getAll());
            this.files = new Map(kept.map(({ path, bytes }) => [path, bytes]));
            this.#database = database;
        } catch (error) {
            this.#warn(`saves will last only until this page closes, as the browser gives it no storage: ${error}`);
        }
    }

    /**
     * @param {string} path
     * @param {Uint8Array} bytes
     */
    keep(path, bytes) {
        this.files.set(path, bytes);
        if (!this.#database) return;
        const complain = (/** @type {unknown} */ why) => this.#warn(`the browser did not keep a save: ${why}`);
        try {
            const transaction = this.#database.transaction(store, 'readwrite');
            transaction.onabort = () => complain(transaction.error);
            transaction.objectStore(store).put({ path, bytes });
            transaction.commit(); // at once, for the tab may be about to close
        } catch (error) {
            complain(error);
        }
    }
}
