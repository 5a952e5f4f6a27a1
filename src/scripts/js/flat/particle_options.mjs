// Turns the options of PlayCanvas's particle system into an emitter as the game file has them.
import { BLEND_ADDITIVE, BLEND_ADDITIVEALPHA, BLEND_NORMAL, EMITTERSHAPE_SPHERE } from '../constants.mjs';
import { pathOfPicture } from './fields.mjs';

const TIMES = Array.from({ length: 17 }, (_, index) => index / 16);
const RADIANS = Math.PI / 180;

/** Each option that is drawn, with its default. @type {Record<string, any>} */
export const DEFAULTS = {
    numParticles: 1, lifetime: 50, rate: 1, rate2: null, loop: true, autoPlay: true, localSpace: false,
    emitterShape: 0, emitterExtents: null, emitterRadius: 0, emitterRadiusInner: 0, initialVelocity: 0,
    velocityGraph: null, velocityGraph2: null, localVelocityGraph: null, localVelocityGraph2: null,
    radialSpeedGraph: null, scaleGraph: null, scaleGraph2: null, alphaGraph: null, colorGraph: null, intensity: 1,
    startAngle: 0, startAngle2: null, rotationSpeedGraph: null, rotationSpeedGraph2: null,
    colorMap: null, colorMapAsset: null, blendType: BLEND_NORMAL, stretch: 0, alignToMotion: false,
    animTilesX: 1, animTilesY: 1, animNumFrames: 1, animSpeed: 1,
};

/** @param {number} a @param {number} b */
const range = (a, b) => ({ min: Math.min(a, b), max: Math.max(a, b) });
/** @param {any} curve */
const meanOf = (curve) => TIMES.reduce((sum, t) => sum + (curve?.value(t) ?? 0), 0) / TIMES.length;
/** @param {any} curve @param {string} key */
const pointsOf = (curve, key) => curve ? TIMES.map((t) => ({ t, [key]: curve.value(t) })) : undefined;

/** Each particle's velocity lies between two curves. @param {any} first @param {any} second */
function driftOf(first, second) {
    if (!first && !second) return undefined;
    return TIMES.map((t) => {
        /** @type {number[]} */
        const a = first?.value(t) ?? [0, 0, 0], b = second?.value(t) ?? a;
        return { t, value: a.map((it, i) => (it + b[i]) / 2), spread: a.map((it, i) => (b[i] - it) / 2) };
    });
}

/** @param {Record<string, any>} options All of `DEFAULTS`. */
export function emitterOf(options) {
    const { numParticles, lifetime, initialVelocity, scaleGraph, startAngle, rotationSpeedGraph } = options;
    const gap = (options.rate + (options.rate2 ?? options.rate)) / 2;
    // Each particle is born again once all have had their turn, and it has died.
    const round = Math.max(numParticles * gap, lifetime);
    const isSphere = options.emitterShape === EMITTERSHAPE_SPHERE;
    const births = gap <= 0 ? { rate: 0, duration: lifetime, bursts: [{ count: numParticles }] }
        : options.loop ? { rate: numParticles / round } : { rate: 1 / gap, duration: numParticles * gap };
    const larger = options.scaleGraph2 && meanOf(scaleGraph) ? meanOf(options.scaleGraph2) / meanOf(scaleGraph) : 1;
    const image = pathOfPicture('colorMap', options.colorMap ?? options.colorMapAsset);
    const local = driftOf(options.localVelocityGraph, options.localVelocityGraph2);
    if (!isSphere && initialVelocity) for (const { value } of local ?? []) value[2] -= initialVelocity;
    const { x = 0, y = 0, z = 0 } = options.emitterExtents ?? {}, radius = options.emitterRadius;
    return {
        id: 'main',
        ...births,
        loop: options.loop,
        lifetime,
        maxParticles: 2 * numParticles,
        space: options.localSpace ? 'local' : 'world',
        shape: isSphere || options.radialSpeedGraph && !(x || y || z)
            ? { kind: 'sphere', radius, fromSurface: options.emitterRadiusInner >= radius }
            : { kind: 'box', size: { x, y, z } },
        speed: (isSphere ? initialVelocity : 0) + meanOf(options.radialSpeedGraph),
        velocityOverLifetime: local ?? (isSphere ? undefined : [{ t: 0, value: [0, 0, -initialVelocity] }]),
        worldVelocityOverLifetime: driftOf(options.velocityGraph, options.velocityGraph2),
        size: range(2, 2 * larger), // a scale of 1 reaches a unit each way
        sizeOverLifetime: pointsOf(scaleGraph, 'value'),
        opacityOverLifetime: pointsOf(options.alphaGraph, 'value'),
        colorOverLifetime: pointsOf(options.colorGraph, 'color'),
        tint: Array(3).fill(Math.min(options.intensity, 1)),
        glow: Math.min(Math.max(options.intensity - 1, 0) / 3, 4),
        rotation: range(startAngle * RADIANS, (options.startAngle2 ?? startAngle) * RADIANS),
        angularVelocity: range(meanOf(rotationSpeedGraph) * RADIANS,
            meanOf(options.rotationSpeedGraph2 ?? rotationSpeedGraph) * RADIANS),
        blend: [BLEND_ADDITIVE, BLEND_ADDITIVEALPHA].includes(options.blendType) ? 'additive' : 'normal',
        render: options.stretch > 0 || options.alignToMotion
            ? { kind: 'stretched', speedScale: options.stretch } : { kind: 'billboard' },
        sprite: image ? {
            assetId: image,
            sampling: 'linear',
            columns: options.animTilesX,
            rows: options.animTilesY,
            frameCount: options.animNumFrames,
            cycles: options.animSpeed,
        } : undefined,
    };
}
