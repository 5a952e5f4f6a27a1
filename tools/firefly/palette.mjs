// Every colour of the game. Each list goes from dark to light.

export const INK = '#140c24';
export const FLAME = ['#c8502e', '#f58b3c', '#ffc857', '#fff3b0', '#ffffff'];
export const RED = ['#6e1a3f', '#b82c4b', '#ee5253', '#ff9478'];
export const WOOD = ['#2e1a33', '#54303f', '#84504c', '#b98262'];
export const STONE = ['#2b2547', '#484169', '#706a92', '#a7a2bf'];
export const MINT = ['#14606e', '#27b0a5', '#7df5d0', '#eafff6'];
export const GLOOM = ['#1c0f33', '#43206b', '#7a3aa8', '#c67cf0'];
export const CREAM = ['#d9a48f', '#ffe6c7'];

/** `sky` runs from the top down, and `far` from the furthest layer to the nearest. */
export const LANDS = {
    glade: {
        sky: ['#2a1b4e', '#4a2466', '#7d3274', '#b8467a', '#e8696f', '#f99a6b', '#ffcf87'],
        far: ['#c25f7f', '#96477b', '#62326c', '#35204f'],
        haze: '#ee8478',
        rock: ['#170f2a', '#221638', '#35204a', '#50305a', '#7a4a6a'],
        leaf: ['#16303f', '#1f4f50', '#357a5a', '#6aad5c', '#c2de72'],
        bloom: ['#ff7b9c', '#ffe6c7'],
        water: ['#2c1a4d', '#55296b', '#b8467a', '#ffb98a'],
    },
    marsh: {
        sky: ['#070f26', '#0a1a38', '#0f2c4c', '#154560', '#1f6676', '#3a918c', '#7cc4a8'],
        far: ['#2b7580', '#1d566c', '#143c56', '#0c233d'],
        haze: '#55a89b',
        rock: ['#080f20', '#0e1a30', '#182a42', '#274258', '#456a78'],
        leaf: ['#0e2c3a', '#14494f', '#1f7466', '#46a87c', '#a5e6a0'],
        bloom: ['#8fb8ff', '#eafff6'],
        water: ['#0a1e3a', '#124058', '#2f8a8c', '#b5f0d6'],
    },
    heights: {
        sky: ['#080820', '#0e0f30', '#171a47', '#24265e', '#383576', '#574790', '#8563a8'],
        far: ['#4c4690', '#373574', '#262558', '#17163b'],
        haze: '#7560a8',
        rock: ['#0d0b22', '#161433', '#24224b', '#3a3868', '#5f5f94'],
        leaf: ['#33204f', '#63316f', '#a54a8c', '#e57fab', '#ffd0dc'],
        bloom: ['#7df5d0', '#ffffff'],
        water: ['#11123a', '#24265e', '#574790', '#c5b0ec'],
    },
};

/** @typedef {typeof LANDS.glade} Land */
