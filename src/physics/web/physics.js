// Loads the 3D solver, which is a WebAssembly module of its own so that only the games that use it download it.
//
//     const physics = usesPhysics ? await loadPhysics('physics.wasm') : undefined;
//     await startPlayer({ physics, onPhysicsNeeded() { /* load it, and start a new player */ } });
//
// The player touches `Module.physics` when a game makes its first 3D shape or body. If it is missing then, the player
// calls `Module.onPhysicsNeeded()` and throws an Error whose `name` is "PhysicsNeeded" through whatever called it. That
// player cannot go on. Give each player a solver of its own.
//
// Ship this file and, from the build's bin/, `physics.wasm` with `physics.LICENSE.txt`: it holds Jolt Physics (MIT).

/**
 * @typedef {object} Solver What `src/physics/web/solver/` exports.
 * @property {WebAssembly.Memory} memory
 * @property {() => void} start
 * @property {(size: number) => number} requestSpace
 * @property {() => number} serve
 * @property {() => number} replyAddress
 */

/** Shorter copies go byte by byte, because a view for `set` costs more and is garbage. */
const LONG_COPY = 256;

/**
 * @param {Uint8Array} to
 * @param {number} target
 * @param {Uint8Array} from
 * @param {number} source
 * @param {number} size
 */
function copy(to, target, from, source, size) {
    if (size >= LONG_COPY) to.set(from.subarray(source, source + size), target);
    else for (let i = 0; i < size; i++) to[target + i] = from[source + i];
}

/** Carries bytes between the player's memory and the solver's. */
export class Physics {
    #solver;
    #bytes = new Uint8Array(0);

    /** @param {Solver} solver */
    constructor(solver) {
        this.#solver = solver;
    }

    /**
     * Has the solver make the calls that lie in the player's memory, and returns the size of its reply.
     * @param {Uint8Array} heap
     * @param {number} address
     * @param {number} size
     */
    send(heap, address, size) {
        const space = this.#solver.requestSpace(size);
        copy(this.#heap(), space, heap, address, size);
        return this.#solver.serve();
    }

    /**
     * Copies the last reply into the player's memory.
     * @param {Uint8Array} heap
     * @param {number} address
     * @param {number} size
     */
    receive(heap, address, size) {
        copy(heap, address, this.#heap(), this.#solver.replyAddress(), size);
    }

    #heap() {
        // A memory that grows leaves its views empty.
        if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.#solver.memory.buffer);
        return this.#bytes;
    }
}

/**
 * @param {string | URL | BufferSource} source Where `physics.wasm` is, or its bytes.
 * @returns {Promise<Physics>}
 */
export async function loadPhysics(source) {
    const bytes = typeof source === 'string' || source instanceof URL ? await download(source) : source;
    const module = await WebAssembly.compile(bytes);
    /** @type {WebAssembly.ModuleImports} */
    const env = {};
    // All that it imports are ways of giving up, or of doing what it never should.
    for (const { name } of WebAssembly.Module.imports(module)) env[name] = () => stop(`it called ${name}`);
    env.stop = (/** @type {number} */ reason) => stop(textAt(solver.memory, reason));
    const { exports } = await WebAssembly.instantiate(module, { env });
    const solver = /** @type {Solver} */ (/** @type {unknown} */ (exports));
    solver.start();
    return new Physics(solver);
}

/** @param {string | URL} url */
async function download(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be downloaded: ${response.status} ${response.statusText}`);
    return response.arrayBuffer();
}

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} address
 */
function textAt(memory, address) {
    const bytes = new Uint8Array(memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {string} reason */
function stop(reason) {
    throw new Error(`3D physics stopped: ${reason}`);
}
