// What several shaders use. Colours are linear light.

const PI = 3.14159265;

// `normalize`, but the zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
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
@vertex
fn screen(@builtin(vertex_index) corner: u32) -> Screen {
    let uv = vec2f(f32(corner & 2u), f32((corner << 1u) & 2u));
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
