// The maths of the script API. It runs in an interpreter, where a loop or a call costs more than the arithmetic, so
// components are written out. types/math.d.ts is made from these files by `./dev lint --fix`.
export { BoundingBox } from './bounding_box.mjs';
export { BoundingSphere } from './bounding_sphere.mjs';
export { Color } from './color.mjs';
export { Curve, CURVE_LINEAR, CURVE_SMOOTHSTEP, CURVE_SPLINE, CURVE_STEP } from './curve.mjs';
export { CurveSet } from './curve_set.mjs';
export { Mat3 } from './mat3.mjs';
export { Mat4 } from './mat4.mjs';
export { Plane } from './plane.mjs';
export { Quat } from './quat.mjs';
export { Ray } from './ray.mjs';
export { math } from './scalar.mjs';
export { Vec2 } from './vec2.mjs';
export { Vec3 } from './vec3.mjs';
export { Vec4 } from './vec4.mjs';
