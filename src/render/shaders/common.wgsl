// What several shaders use. Colours are linear light.

const PI = 3.14159265;

// `normalize`, but the zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn decode_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn encode_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// The four corners of a square about `uv`, `reach` of the picture's pixels from its middle along each axis.
fn around(picture: texture_2d<f32>, how: sampler, uv: vec2f, reach: f32) -> mat4x4f {
    let step = reach / vec2f(textureDimensions(picture));
    let other = vec2f(step.x, -step.y);
    return mat4x4f(textureSampleLevel(picture, how, uv - step, 0.0), textureSampleLevel(picture, how, uv + step, 0.0),
                   textureSampleLevel(picture, how, uv - other, 0.0),
                   textureSampleLevel(picture, how, uv + other, 0.0));
}

// Where an item is in a texture that is used as a list. `DataTexture::kWidth` is 2 to the 11th.
fn texel_at(index: u32) -> vec2u {
    return vec2u(index & 2047u, index >> 11u);
}

// In the scene's target, alpha up to 1 is how much of the pixel is covered. Past 1 it is the share of the pixel's light
// that is emitted, in these units.
const GLOW_UNIT = 0.0625;

// Where a direction is in a panorama.
fn panorama_uv(direction: vec3f) -> vec2f {
    return vec2f(0.5 + atan2(direction.x, 1e-20 - direction.z) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f, // from the top left
}

// One triangle that covers the target, at the far plane.
fn covering(corner: u32) -> Screen {
    let uv = vec2f(f32(corner & 2u), f32((corner << 1u) & 2u));
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@vertex
fn screen(@builtin(vertex_index) corner: u32) -> Screen {
    return covering(corner);
}
