// What the programs in PlayCanvas's browser of examples import from it, so that they run as they are.
export { DEVICETYPE_WEBGPU as deviceType } from './constants.mjs';
