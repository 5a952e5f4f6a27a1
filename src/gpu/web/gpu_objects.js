// What the engine has made on the GPU, by the address that stands for each thing in C++.

/**
 * @typedef {object} GpuObject
 * @property {any} handle What a pass takes: a buffer, a view, a sampler, a pipeline or a group.
 * @property {any} [memory] The buffer or texture that it owns.
 * @property {GpuObject[]} [needs] What must last as long as it does.
 * @property {boolean} [takesOffset]
 * @property {number} [users]
 */

/** The garbage collector cannot tell how much of the GPU an object holds, so they are counted and destroyed here. */
export class GpuObjects {
    /** @type {Map<number, GpuObject>} */
    #byAddress = new Map();
    /** @type {{destroy(): void}[]} */
    #unused = [];

    /**
     * @param {number} address
     * @param {GpuObject} object
     */
    add(address, object) {
        object.users = 1;
        for (const needed of object.needs ?? []) needed.users = Number(needed.users) + 1;
        this.#byAddress.set(address, object);
    }

    /** @param {number} address */
    at(address) {
        return /** @type {GpuObject} */ (this.#byAddress.get(address));
    }

    /** @param {number} address */
    release(address) {
        this.#letGo(this.at(address));
        this.#byAddress.delete(address);
    }

    releaseAll() {
        for (const address of this.#byAddress.keys()) this.release(address);
    }

    /** After a submission, when no recorded pass can still be waiting to use them. */
    destroyUnused() {
        for (const memory of this.#unused.splice(0)) memory.destroy();
    }

    /** @param {GpuObject} object */
    #letGo(object) {
        object.users = Number(object.users) - 1;
        if (object.users > 0) return;
        if (object.memory) this.#unused.push(object.memory);
        for (const needed of object.needs ?? []) this.#letGo(needed);
    }
}
