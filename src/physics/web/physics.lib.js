// Hands the player's calls to `Module.physics`, which physics.js makes.
addToLibrary({
    rondo_physics_send: (request, size) => {
        if (Module['physics']) return Module['physics']['send'](HEAPU8, request >>> 0, size);
        Module['onPhysicsNeeded']?.();
        throw Object.assign(new Error('this game uses 3D physics, which is not loaded'), { name: 'PhysicsNeeded' });
    },
    rondo_physics_receive: (reply, size) => Module['physics']['receive'](HEAPU8, reply >>> 0, size),
});
