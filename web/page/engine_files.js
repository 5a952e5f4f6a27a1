// The file system of one run of the engine, which is in memory.

export class EngineFiles {
    /**
     * Which version of each file has been seen. The engine replaces a file to write it, so each has a new inode.
     * @type {Map<string, number>}
     */
    #seen = new Map();
    #system;

    /** @param {any} system Emscripten's `FS`. */
    constructor(system) {
        this.#system = system;
    }

    /**
     * The bytes are not copied.
     * @param {string} path
     * @param {Uint8Array} bytes
     */
    write(path, bytes) {
        this.#system.mkdirTree(path.slice(0, path.lastIndexOf('/')));
        this.remove(path);
        this.#system.writeFile(path, bytes, { canOwn: true });
        this.#seen.set(path, this.#system.stat(path).ino);
    }

    /** @param {string} path */
    remove(path) {
        if (this.#exists(path)) this.#system.unlink(path);
    }

    /**
     * @param {string} path
     * @returns {Uint8Array<ArrayBuffer> | null}
     */
    read(path) {
        return this.#exists(path) ? this.#system.readFile(path) : null;
    }

    /**
     * The paths of the files that the engine has written under a folder since the last call.
     * @param {string} folder
     * @returns {string[]}
     */
    takeWritten(folder) {
        /** @type {string[]} */
        const names = this.#exists(folder) ? this.#system.readdir(folder) : [];
        return names.filter((name) => name !== '.' && name !== '..').flatMap((name) => {
            const path = `${folder}/${name}`, { mode, ino } = this.#system.stat(path);
            if (this.#system.isDir(mode)) return this.takeWritten(path);
            if (this.#seen.get(path) === ino) return [];
            this.#seen.set(path, ino);
            return [path];
        });
    }

    /** @param {string} path */
    #exists(path) {
        return this.#system.analyzePath(path).exists;
    }
}
