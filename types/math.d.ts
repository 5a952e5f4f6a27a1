// Made from src/scripts/js/math/ by `./dev lint --fix`.

/** A box along the axes. Its surface counts as inside. */
export declare class BoundingBox {
    readonly center: Vec3;
    readonly halfExtents: Vec3;
    private _min;
    private _max;
    /** Copies both; a unit cube by default. */
    constructor(center?: Vec3, halfExtents?: Vec3);
    /** Finds the corners round points, three numbers each. With no points, it changes neither. */
    static computeMinMax(vertices: ArrayLike<number>, min: Vec3, max: Vec3, count?: number): void;
    copy(box: BoundingBox): void;
    clone(): BoundingBox;
    equals(box: BoundingBox): boolean;
    /** The lowest corner, in a vector that the box reuses. */
    getMin(): Vec3;
    /** The highest corner, in a vector that the box reuses. */
    getMax(): Vec3;
    setMinMax(min: Vec3, max: Vec3): void;
    /** Fits round points, three numbers each. */
    compute(vertices: ArrayLike<number>, count?: number): void;
    /** Grows to hold another box. */
    add(box: BoundingBox): void;
    /** Fits round a transformed box. */
    setFromTransformedAabb(box: BoundingBox, matrix: Mat4, ignoreScale?: boolean): void;
    containsPoint(point: Vec3): boolean;
    /** The point of the box that is nearest to `point`. */
    closestPoint(point: Vec3, result?: Vec3): Vec3;
    intersectsBoundingBox(box: BoundingBox): boolean;
    /** The older name of `intersectsBoundingBox`. */
    intersects(box: BoundingBox): boolean;
    intersectsBoundingSphere(sphere: BoundingSphere): boolean;
    /** If the ray hits, `point` is where it first meets the surface. */
    intersectsRay(ray: Ray, point?: Vec3): boolean;
}

/** A ball, for quick tests of overlap. */
export declare class BoundingSphere {
    readonly center: Vec3;
    radius: number;
    /** Keeps `center` itself, not a copy, so the sphere follows it. */
    constructor(center?: Vec3, radius?: number);
    /** A point on the surface is outside. */
    containsPoint(point: Vec3): boolean;
    /** Touching counts. */
    intersectsBoundingSphere(sphere: BoundingSphere): boolean;
    /** If the ray hits, `point` is where it first meets the surface. */
    intersectsRay(ray: Ray, point?: Vec3): boolean;
}

/** Red, green, blue and alpha, each usually from 0 to 1. */
export declare class Color {
    r: number;
    g: number;
    b: number;
    a: number;
    static readonly BLACK: Readonly<Color>;
    static readonly BLUE: Readonly<Color>;
    static readonly CYAN: Readonly<Color>;
    static readonly GRAY: Readonly<Color>;
    static readonly GREEN: Readonly<Color>;
    static readonly MAGENTA: Readonly<Color>;
    static readonly RED: Readonly<Color>;
    static readonly WHITE: Readonly<Color>;
    static readonly YELLOW: Readonly<Color>;
    /** Takes the components, or one array of them. */
    constructor(r?: number | ArrayLike<number>, g?: number, b?: number, a?: number);
    set(r: number, g: number, b: number, a?: number): this;
    copy(color: Color): this;
    clone(): this;
    /** Becomes `from` at 0 and `to` at 1, unclamped. */
    lerp(from: Color, to: Color, alpha: number): this;
    /** Leaves alpha as it is. */
    mulScalar(scalar: number): this;
    /** Becomes `source`, turned from sRGB to linear. */
    linear(source?: Color): this;
    /** Becomes `source`, turned from linear to sRGB. */
    gamma(source?: Color): this;
    equals(color: Color): boolean;
    /** Keeps any component that the array lacks. */
    fromArray(array: ArrayLike<number>, offset?: number): this;
    /** Writes the components into `array`, and returns it. */
    toArray<T extends {
        [index: number]: number;
    } = number[]>(array?: T, offset?: number, alpha?: boolean): T;
    /** Reads '#rrggbb' or '#rrggbbaa'. */
    fromString(hex: string): this;
    /** '#rrggbb', with 'aa' if `alpha`. With `asArray`, or if brighter than 1, a list of four decimals. */
    toString(alpha?: boolean, asArray?: boolean): string;
}

/** Straight lines between keys. */
export declare const CURVE_LINEAR = 0;

/** Eases out of each key and into the next. */
export declare const CURVE_SMOOTHSTEP = 1;

/** A smooth line through the keys. */
export declare const CURVE_SPLINE = 4;

/** Holds each key's value until the next. */
export declare const CURVE_STEP = 5;

/** A number that changes with time, through keys. */
export declare class Curve {
    /** Each is a time and a value. Call `sort` after changing a time. */
    keys: number[][];
    /** One of the `CURVE_` constants. */
    type: number;
    /** How steeply a spline passes through its keys: 0 is flat, and 0.5 is a Catmull-Rom spline. */
    tension: number;
    /** Takes time, value, time, value and so on. */
    constructor(data?: ArrayLike<number>);
    /** The number of keys. */
    get length(): number;
    /** Adds a key, after any others at that time, and returns it. */
    add(time: number, value: number): number[];
    /** Removes a key and returns it. */
    remove(index: number): number[] | null;
    clear(): this;
    get(index: number): number[];
    /** Puts the keys in order of time. */
    sort(): void;
    /** The key nearest to `time`; of two, the later. */
    closest(time: number): number[] | null;
    /** Beyond the keys, the nearest one's value; with no keys, 0. */
    value(time: number): number;
    clone(): this;
}

/** Curves that are read together, such as the three of a position. */
export declare class CurveSet {
    curves: Curve[];
    private _type;
    /** Takes a number of empty curves (one by default), or each curve's keys: as arguments, or in one array. */
    constructor(...args: [] | [count: number] | [curves: number[][]] | number[][]);
    /** The number of curves. */
    get length(): number;
    /** One of the `CURVE_` constants. Setting it sets every curve's. */
    get type(): number;
    set type(type: number);
    get(index: number): Curve;
    /** Adds a curve of the set's type, and returns it. */
    add(data?: ArrayLike<number>): Curve;
    /** Removes a curve and returns it. */
    remove(indexOrCurve: number | Curve): Curve | null;
    /** Empties every curve. */
    clearKeys(): this;
    /** Removes every curve. */
    clear(): this;
    /** Fills `result` with each curve's value. */
    value(time: number, result?: number[]): number[];
    clone(): this;
}

/** A 3 by 3 matrix: a rotation and a scale. It starts as the identity. */
export declare class Mat3 {
    /** The elements, column by column. */
    data: Float32Array<ArrayBuffer>;
    static readonly IDENTITY: Readonly<Mat3>;
    static readonly ZERO: Readonly<Mat3>;
    constructor();
    /** Takes 9 numbers, column by column. */
    set(values: ArrayLike<number>): this;
    copy(matrix: Mat3): this;
    clone(): this;
    setIdentity(): this;
    /** Takes all but the last row and column. */
    setFromMat4(matrix: Mat4): this;
    setFromQuat(rotation: Quat): this;
    /** Becomes `source` with its rows as columns. */
    transpose(source?: Mat3): this;
    /** The first column. */
    getX(result?: Vec3): Vec3;
    /** The second column. */
    getY(result?: Vec3): Vec3;
    /** The third column. */
    getZ(result?: Vec3): Vec3;
    /** Puts `this * v` in `result`. */
    transformVector(v: Vec3, result?: Vec3): Vec3;
    equals(matrix: Mat3): boolean;
    isIdentity(): boolean;
    toString(): string;
}

/** A 4 by 4 matrix that multiplies column vectors. It starts as the identity. Angles are in degrees. */
export declare class Mat4 {
    /** The elements, column by column. */
    data: Float32Array<ArrayBuffer>;
    static readonly IDENTITY: Readonly<Mat4>;
    static readonly ZERO: Readonly<Mat4>;
    constructor();
    /** Takes 16 numbers, column by column. */
    set(values: ArrayLike<number>): this;
    copy(matrix: Mat4): this;
    clone(): this;
    add(matrix: Mat4): this;
    /** Becomes `a + b`. */
    add2(a: Mat4, b: Mat4): this;
    /** Becomes `this * matrix`, which applies `matrix` first. */
    mul(matrix: Mat4): this;
    /** Becomes `a * b`, which applies `b` first. */
    mul2(a: Mat4, b: Mat4): this;
    /** `mul2`, taking the last row of each to be 0, 0, 0, 1. */
    mulAffine2(a: Mat4, b: Mat4): this;
    /** Becomes the inverse of `source`, or the identity if there is none. */
    invert(source?: Mat4): this;
    /** Becomes `source` with its rows as columns. */
    transpose(source?: Mat4): this;
    /** Transforms a position into `result`, with no division by w. */
    transformPoint(point: Vec3, result?: Vec3): Vec3;
    /** Transforms a direction into `result`, with no translation. */
    transformVector(v: Vec3, result?: Vec3): Vec3;
    /** Puts `this * v` in `result`. */
    transformVec4(v: Vec4, result?: Vec4): Vec4;
    setIdentity(): this;
    /** Becomes a translation and nothing else. */
    setTranslate(x: number, y: number, z: number): this;
    /** Becomes a scale and nothing else. */
    setScale(x: number, y: number, z: number): this;
    /** Scales, then rotates, then translates. */
    setTRS(translation: Vec3, rotation: Quat, scale: Vec3): this;
    /** The axis must have unit length. */
    setFromAxisAngle(axis: Vec3, degrees: number): this;
    /** Turns about the fixed X axis, then Y, then Z. */
    setFromEulerAngles(x: number, y: number, z: number): this;
    /** Stands at `position` with -Z towards `target`. */
    setLookAt(position: Vec3, target: Vec3, up: Vec3): this;
    /** Mirrors in a `Plane` with this unit normal and distance. */
    setReflection(normal: Vec3, distance: number): this;
    /** A parallel projection, with depth from -1 to 1. */
    setOrtho(left: number, right: number, bottom: number, top: number, near: number, far: number): this;
    /** A perspective projection, with depth from -1 to 1. The aspect is width over height. */
    setPerspective(fov: number, aspect: number, near: number, far: number, fovIsHorizontal?: boolean): this;
    /** The X axis, with its scale. */
    getX(result?: Vec3): Vec3;
    /** The Y axis, with its scale. */
    getY(result?: Vec3): Vec3;
    /** The Z axis, with its scale. */
    getZ(result?: Vec3): Vec3;
    getTranslation(result?: Vec3): Vec3;
    /** The lengths of the axes, so never negative. */
    getScale(result?: Vec3): Vec3;
    /** -1 if the matrix mirrors, and otherwise 1. */
    get scaleSign(): number;
    /** Y is from -90 to 90. At either end, where X and Z turn about the same line, Z is 0. */
    getEulerAngles(result?: Vec3): Vec3;
    equals(matrix: Mat4): boolean;
    isIdentity(): boolean;
    toString(): string;
}

/** The points `p` for which `normal.dot(p) + distance` is 0. */
export declare class Plane {
    normal: Vec3;
    distance: number;
    /** Copies the normal. */
    constructor(normal?: Vec3, distance?: number);
    set(x: number, y: number, z: number, distance: number): this;
    copy(plane: Plane): this;
    clone(): this;
    /** Passes through `point`. */
    setFromPointNormal(point: Vec3, normal: Vec3): this;
    /** Gives the normal unit length, without moving the plane. */
    normalize(): this;
    /** Whether a segment crosses; if so, `point` is where. */
    intersectsLine(start: Vec3, end: Vec3, point?: Vec3): boolean;
    /** Whether a ray crosses, from either side; if so, `point` is where. */
    intersectsRay(ray: Ray, point?: Vec3): boolean;
}

/** A rotation. Angles are in degrees; Euler angles turn about the fixed X axis, then Y, then Z. */
export declare class Quat {
    x: number;
    y: number;
    z: number;
    w: number;
    static readonly IDENTITY: Readonly<Quat>;
    static readonly ZERO: Readonly<Quat>;
    /** Takes the components, or one array of them. */
    constructor(x?: number | ArrayLike<number>, y?: number, z?: number, w?: number);
    set(x: number, y: number, z: number, w: number): this;
    copy(q: Quat): this;
    clone(): this;
    dot(q: Quat): number;
    length(): number;
    /** The square of the length. */
    lengthSq(): number;
    /** Becomes `source` at unit length, or the identity if that is zero. */
    normalize(source?: Quat): this;
    /** Becomes `source` with its axis negated. */
    conjugate(source?: Quat): this;
    /** Becomes the rotation that undoes `source`. */
    invert(source?: Quat): this;
    /** Becomes `this * q`, which turns by `q` first. */
    mul(q: Quat): this;
    /** Becomes `a * b`, which turns by `b` first. */
    mul2(a: Quat, b: Quat): this;
    /** Becomes `source * scalar`. */
    mulScalar(scalar: number, source?: Quat): this;
    /** Like `slerp`, but cheaper and at an uneven rate. */
    lerp(a: Quat, b: Quat, alpha: number): this;
    /** Turns from `a` at 0 to `b` at 1 by the shorter way. */
    slerp(a: Quat, b: Quat, alpha: number): this;
    /** The axis must have unit length. */
    setFromAxisAngle(axis: Vec3, degrees: number): this;
    /** Takes three angles, or a vector of them. */
    setFromEulerAngles(x: number | Vec3, y?: number, z?: number): this;
    /** Becomes the shortest turn between two unit vectors. */
    setFromDirections(from: Vec3, to: Vec3): this;
    /** Takes a matrix's rotation. A mirror counts as a negative scale in X. */
    setFromMat4(matrix: Mat4): this;
    /** Returns the angle, and puts the axis in `axis`. */
    getAxisAngle(axis: Vec3): number;
    /** Y is from -90 to 90. At either end, where X and Z turn about the same line, Z is 0. */
    getEulerAngles(result?: Vec3): Vec3;
    /** Rotates `v` into `result`. */
    transformVector(v: Vec3, result?: Vec3): Vec3;
    equals(q: Quat): boolean;
    /** Whether every component differs by less than `epsilon`. */
    equalsApprox(q: Quat, epsilon?: number): boolean;
    /** Keeps any component that the array lacks. */
    fromArray(array: ArrayLike<number>, offset?: number): this;
    /** Writes the components into `array`, and returns it. */
    toArray<T extends {
        [index: number]: number;
    } = number[]>(array?: T, offset?: number): T;
    toString(): string;
}

/** A half-line. Its direction should have unit length. */
export declare class Ray {
    readonly origin: Vec3;
    readonly direction: Vec3;
    /** Copies both vectors. */
    constructor(origin?: Vec3, direction?: Vec3);
    set(origin: Vec3, direction: Vec3): this;
    copy(ray: Ray): this;
    clone(): this;
}

/** Functions of single numbers. */
export declare const math: {
    DEG_TO_RAD: number;
    RAD_TO_DEG: number;
    clamp(value: number, min: number, max: number): number;
    /** From `a` at 0 to `b` at 1, and no further. */
    lerp(a: number, b: number, alpha: number): number;
    /** From `a` at 0 to `b` at 1, and beyond. */
    lerpUnclamped(a: number, b: number, alpha: number): number;
    /** `lerp` for degrees, the shorter way round. */
    lerpAngle(a: number, b: number, alpha: number): number;
    /** Eases from 0 at `min` to 1 at `max`. */
    smoothstep(min: number, max: number, x: number): number;
    /** `smoothstep` with gentler ends. */
    smootherstep(min: number, max: number, x: number): number;
    /** From the game's seeded stream; `max` is left out. */
    random(min: number, max: number): number;
    /** Whether `x` lies between two ends, in either order. */
    between(x: number, a: number, b: number, inclusive?: boolean): boolean;
    /** Rounds up to a multiple. */
    roundUp(x: number, multiple: number): number;
    /** For 32-bit integers. */
    isPowerOfTwo(x: number): boolean;
    /** The least power of two that is at least `x`, for 32-bit integers. */
    nextPowerOfTwo(x: number): number;
    /** Nearest by ratio. */
    nearestPowerOfTwo(x: number): number;
    /** The high byte comes first. */
    intToBytes24(i: number): number[];
    /** The high byte comes first. */
    intToBytes32(i: number): number[];
    /** Takes three bytes, highest first, or an array of them. */
    bytesToInt24(r: number | ArrayLike<number>, g?: number, b?: number): number;
    /** Takes four bytes, highest first, or an array of them. */
    bytesToInt32(r: number | ArrayLike<number>, g?: number, b?: number, a?: number): number;
};

/** A vector of two numbers. Methods that give a vector change this one and return it. */
export declare class Vec2 {
    x: number;
    y: number;
    static readonly ZERO: Readonly<Vec2>;
    static readonly HALF: Readonly<Vec2>;
    static readonly ONE: Readonly<Vec2>;
    static readonly UP: Readonly<Vec2>;
    static readonly DOWN: Readonly<Vec2>;
    static readonly RIGHT: Readonly<Vec2>;
    static readonly LEFT: Readonly<Vec2>;
    /** Takes the components, or one array of them. */
    constructor(x?: number | ArrayLike<number>, y?: number);
    set(x: number, y: number): this;
    copy(v: Vec2): this;
    clone(): this;
    /** Adds `v`. */
    add(v: Vec2): this;
    /** Becomes `a + b`. */
    add2(a: Vec2, b: Vec2): this;
    addScalar(scalar: number): this;
    /** Adds `v * scalar`. */
    addScaled(v: Vec2, scalar: number): this;
    /** Subtracts `v`. */
    sub(v: Vec2): this;
    /** Becomes `a - b`. */
    sub2(a: Vec2, b: Vec2): this;
    subScalar(scalar: number): this;
    /** Multiplies by `v`, component by component. */
    mul(v: Vec2): this;
    /** Becomes `a * b`. */
    mul2(a: Vec2, b: Vec2): this;
    mulScalar(scalar: number): this;
    /** The older name of `mulScalar`. */
    scale(scalar: number): this;
    /** Divides by `v`, component by component. */
    div(v: Vec2): this;
    /** Becomes `a / b`. */
    div2(a: Vec2, b: Vec2): this;
    divScalar(scalar: number): this;
    /** Becomes `a` at 0 and `b` at 1, unclamped. */
    lerp(a: Vec2, b: Vec2, alpha: number): this;
    dot(v: Vec2): number;
    length(): number;
    /** The square of the length. */
    lengthSq(): number;
    /** Becomes `source` at unit length, unless that is zero. */
    normalize(source?: Vec2): this;
    distance(v: Vec2): number;
    /** The square of the distance. */
    distanceSq(v: Vec2): number;
    /** The signed area of the parallelogram of the two vectors. */
    cross(v: Vec2): number;
    /** Degrees clockwise from `UP`. */
    angle(): number;
    /**
     * As in PlayCanvas, this is the anticlockwise angle to `v` only if this vector lies along X. For any other,
     * `Math.atan2(this.cross(v), this.dot(v))` gives that angle, in radians.
     */
    angleTo(v: Vec2): number;
    /** Turns clockwise. */
    rotate(degrees: number): this;
    /** Becomes `source`, rounded down. */
    floor(source?: Vec2): this;
    /** Becomes `source`, rounded up. */
    ceil(source?: Vec2): this;
    /** Becomes `source`, rounded to the nearest integers. */
    round(source?: Vec2): this;
    /** Keeps the lesser of each pair of components. */
    min(v: Vec2): this;
    /** Keeps the greater of each pair of components. */
    max(v: Vec2): this;
    equals(v: Vec2): boolean;
    /** Whether every component differs by less than `epsilon`. */
    equalsApprox(v: Vec2, epsilon?: number): boolean;
    /** Keeps any component that the array lacks. */
    fromArray(array: ArrayLike<number>, offset?: number): this;
    /** Writes the components into `array`, and returns it. */
    toArray<T extends {
        [index: number]: number;
    } = number[]>(array?: T, offset?: number): T;
    toString(): string;
}

/** A vector of three numbers. Methods that give a vector change this one and return it. */
export declare class Vec3 {
    x: number;
    y: number;
    z: number;
    static readonly ZERO: Readonly<Vec3>;
    static readonly HALF: Readonly<Vec3>;
    static readonly ONE: Readonly<Vec3>;
    static readonly UP: Readonly<Vec3>;
    static readonly DOWN: Readonly<Vec3>;
    static readonly RIGHT: Readonly<Vec3>;
    static readonly LEFT: Readonly<Vec3>;
    static readonly FORWARD: Readonly<Vec3>;
    static readonly BACK: Readonly<Vec3>;
    /** Takes the components, or one array of them. */
    constructor(x?: number | ArrayLike<number>, y?: number, z?: number);
    set(x: number, y: number, z: number): this;
    copy(v: Vec3): this;
    clone(): this;
    /** Adds `v`. */
    add(v: Vec3): this;
    /** Becomes `a + b`. */
    add2(a: Vec3, b: Vec3): this;
    addScalar(scalar: number): this;
    /** Adds `v * scalar`. */
    addScaled(v: Vec3, scalar: number): this;
    /** Subtracts `v`. */
    sub(v: Vec3): this;
    /** Becomes `a - b`. */
    sub2(a: Vec3, b: Vec3): this;
    subScalar(scalar: number): this;
    /** Multiplies by `v`, component by component. */
    mul(v: Vec3): this;
    /** Becomes `a * b`. */
    mul2(a: Vec3, b: Vec3): this;
    mulScalar(scalar: number): this;
    /** The older name of `mulScalar`. */
    scale(scalar: number): this;
    /** Divides by `v`, component by component. */
    div(v: Vec3): this;
    /** Becomes `a / b`. */
    div2(a: Vec3, b: Vec3): this;
    divScalar(scalar: number): this;
    /** Becomes `a` at 0 and `b` at 1, unclamped. */
    lerp(a: Vec3, b: Vec3, alpha: number): this;
    dot(v: Vec3): number;
    length(): number;
    /** The square of the length. */
    lengthSq(): number;
    /** Becomes `source` at unit length, unless that is zero. */
    normalize(source?: Vec3): this;
    distance(v: Vec3): number;
    /** The square of the distance. */
    distanceSq(v: Vec3): number;
    /** Becomes the cross product of `a` and `b`. */
    cross(a: Vec3, b: Vec3): this;
    /** Keeps only the part that lies along `v`. */
    project(v: Vec3): this;
    /** Becomes `source`, rounded down. */
    floor(source?: Vec3): this;
    /** Becomes `source`, rounded up. */
    ceil(source?: Vec3): this;
    /** Becomes `source`, rounded to the nearest integers. */
    round(source?: Vec3): this;
    /** Keeps the lesser of each pair of components. */
    min(v: Vec3): this;
    /** Keeps the greater of each pair of components. */
    max(v: Vec3): this;
    equals(v: Vec3): boolean;
    /** Whether every component differs by less than `epsilon`. */
    equalsApprox(v: Vec3, epsilon?: number): boolean;
    /** Keeps any component that the array lacks. */
    fromArray(array: ArrayLike<number>, offset?: number): this;
    /** Writes the components into `array`, and returns it. */
    toArray<T extends {
        [index: number]: number;
    } = number[]>(array?: T, offset?: number): T;
    toString(): string;
}

/** A vector of four numbers. Methods that give a vector change this one and return it. */
export declare class Vec4 {
    x: number;
    y: number;
    z: number;
    w: number;
    static readonly ZERO: Readonly<Vec4>;
    static readonly HALF: Readonly<Vec4>;
    static readonly ONE: Readonly<Vec4>;
    /** Takes the components, or one array of them. */
    constructor(x?: number | ArrayLike<number>, y?: number, z?: number, w?: number);
    set(x: number, y: number, z: number, w: number): this;
    copy(v: Vec4): this;
    clone(): this;
    /** Adds `v`. */
    add(v: Vec4): this;
    /** Becomes `a + b`. */
    add2(a: Vec4, b: Vec4): this;
    addScalar(scalar: number): this;
    /** Adds `v * scalar`. */
    addScaled(v: Vec4, scalar: number): this;
    /** Subtracts `v`. */
    sub(v: Vec4): this;
    /** Becomes `a - b`. */
    sub2(a: Vec4, b: Vec4): this;
    subScalar(scalar: number): this;
    /** Multiplies by `v`, component by component. */
    mul(v: Vec4): this;
    /** Becomes `a * b`. */
    mul2(a: Vec4, b: Vec4): this;
    mulScalar(scalar: number): this;
    /** The older name of `mulScalar`. */
    scale(scalar: number): this;
    /** Divides by `v`, component by component. */
    div(v: Vec4): this;
    /** Becomes `a / b`. */
    div2(a: Vec4, b: Vec4): this;
    divScalar(scalar: number): this;
    /** Becomes `a` at 0 and `b` at 1, unclamped. */
    lerp(a: Vec4, b: Vec4, alpha: number): this;
    dot(v: Vec4): number;
    length(): number;
    /** The square of the length. */
    lengthSq(): number;
    /** Becomes `source` at unit length, unless that is zero. */
    normalize(source?: Vec4): this;
    /** Becomes `source`, rounded down. */
    floor(source?: Vec4): this;
    /** Becomes `source`, rounded up. */
    ceil(source?: Vec4): this;
    /** Becomes `source`, rounded to the nearest integers. */
    round(source?: Vec4): this;
    /** Keeps the lesser of each pair of components. */
    min(v: Vec4): this;
    /** Keeps the greater of each pair of components. */
    max(v: Vec4): this;
    equals(v: Vec4): boolean;
    /** Whether every component differs by less than `epsilon`. */
    equalsApprox(v: Vec4, epsilon?: number): boolean;
    /** Keeps any component that the array lacks. */
    fromArray(array: ArrayLike<number>, offset?: number): this;
    /** Writes the components into `array`, and returns it. */
    toArray<T extends {
        [index: number]: number;
    } = number[]>(array?: T, offset?: number): T;
    toString(): string;
}
