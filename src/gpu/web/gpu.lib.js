// What device.cpp calls. `Module.gpu` is the page's back end, such as webgpu.js's.
addToLibrary({
    gpuOpen__deps: ['$stringToUTF8'],
    gpuOpen__sig: 'ippp',
    gpuOpen: (traits, name, room) => {
        if (!Module.gpu) return false;
        HEAP32.set([Module.gpu.isSoftware, Module.gpu.windowFormat], traits / 4);
        stringToUTF8(Module.gpu.name, name, room);
        return true;
    },
    gpuTrouble__deps: ['$stringToUTF8'],
    gpuTrouble__sig: 'ipp',
    gpuTrouble: (detail, room) => {
        const { trouble } = Module.gpu;
        if (!trouble) return 0;
        stringToUTF8(trouble.detail, detail, room);
        return 1 + ['refused', 'memory', 'lost'].indexOf(trouble.kind);
    },
    gpuCreateBuffer__sig: 'vpip',
    gpuCreateBuffer: (made, use, size) => Module.gpu.createBuffer(made, use, size),
    gpuCreateTexture__sig: 'vpiiiiii',
    gpuCreateTexture: (made, width, height, format, levels, samples, target) =>
        Module.gpu.createTexture(made, { width, height, format, levels, samples, target }),
    gpuCreateView__sig: 'vppi',
    gpuCreateView: (made, texture, level) => Module.gpu.createView(made, texture, level),
    gpuCreateSampler__sig: 'vpiiiii',
    gpuCreateSampler: (made, u, v, pixelated, anisotropy, compares) =>
        Module.gpu.createSampler(made, { u, v, pixelated, anisotropy, compares }),
    gpuCreatePipeline__deps: ['$UTF8ToString'],
    gpuCreatePipeline__sig: 'vpppp',
    gpuCreatePipeline: (made, shader, size, json) =>
        Module.gpu.createPipeline(made, UTF8ToString(shader, size), JSON.parse(UTF8ToString(json))),
    gpuCreateBindings__sig: 'vpppp',
    gpuCreateBindings: (made, slots, objects, count) => Module.gpu.createBindings(
        made, [...new Uint8Array(HEAPU8.buffer, slots, count)], [...new Uint32Array(HEAPU8.buffer, objects, count)]),
    gpuRelease__sig: 'vp',
    gpuRelease: (object) => Module.gpu.release(object),
    gpuWriteBuffer__sig: 'vpppp',
    gpuWriteBuffer: (buffer, offset, bytes, size) =>
        Module.gpu.writeBuffer(buffer, offset, new Uint8Array(HEAPU8.buffer, bytes, size)),
    gpuWriteTexture__sig: 'vpiiiiipp',
    gpuWriteTexture: (texture, level, x, y, width, height, pixels, size) =>
        Module.gpu.writeTexture(texture, level, { x, y, width, height }, new Uint8Array(HEAPU8.buffer, pixels, size)),
    gpuRecord__sig: 'vpppppp',
    gpuRecord: (color, resolve, depth, clearColor, draws, count) => Module.gpu.record(
        { color, resolve, depth, clearColor: clearColor ? [...new Float32Array(HEAPU8.buffer, clearColor, 4)] : null },
        new Uint32Array(HEAPU8.buffer, draws, count * 23)),
    gpuSubmit: () => Module.gpu.submit(),
    gpuAcquire__sig: 'vpii',
    gpuAcquire: (image, width, height) => Module.gpu.acquire(image, width, height),
});
