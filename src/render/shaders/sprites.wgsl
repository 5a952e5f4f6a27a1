// What flat sprites and those in a scene share. Their colours are sRGB, not decoded, and multiplied by their alpha.

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_filter: sampler;

// Matches `SpriteInstance` in sprite_batch.hpp.
struct Instance {
    @location(0) corner: vec3f,
    @location(1) across: vec3f,
    @location(2) down: vec3f,
    @location(3) frame: vec4u,
    @location(4) tint: vec4f,
    @location(5) style: vec4f, // flash, a quarter of the glow, whether it adds, and the bits below
}

const SMOOTH = 1u;
const UNLIT = 2u;

fn has(sprite: Instance, bit: u32) -> f32 {
    return f32((u32(sprite.style.w * 255.0 + 0.5) & bit) != 0u);
}

// From (0, 0) at the top left to (1, 1).
fn corner_of(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

fn place_of(sprite: Instance, corner: vec2f) -> vec3f {
    return sprite.corner + sprite.across * corner.x + sprite.down * corner.y;
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) limits: vec4f, // the middles of the frame's first and last pixels
    @location(2) @interpolate(flat) tint: vec4f,   // its alpha is how much it covers
    @location(3) @interpolate(flat) style: vec4f,  // flash, glow, whether smooth, and one that each pass chooses
}

fn fragment_of(sprite: Instance, corner: vec2f, clip: vec4f, extra: f32) -> Fragment {
    let frame = vec4f(sprite.frame);
    let opacity = sprite.tint.a;
    let flash = sprite.style.x;
    return Fragment(clip, frame.xy + frame.zw * corner, vec4f(frame.xy + 0.5, frame.xy + frame.zw - 0.5),
                    vec4f(sprite.tint.rgb * (opacity * (1.0 - flash)), opacity * (1.0 - sprite.style.z)),
                    vec4f(flash * opacity, sprite.style.y * 4.0, has(sprite, SMOOTH), extra));
}

fn color_of(in: Fragment) -> vec4f {
    // Crisp pixels blend only within a pixel of the picture that they share, so they stay even at any scale or angle.
    let blur = clamp(fwidth(in.texel) * 0.9, vec2f(max(in.style.z, 1e-4)), vec2f(1.0));
    let seam = floor(in.texel + 0.5);
    let texel = seam + clamp((in.texel - seam) / blur, vec2f(-0.5), vec2f(0.5));
    let uv = clamp(texel, in.limits.xy, in.limits.zw) / vec2f(textureDimensions(atlas));
    let pixel = textureSampleLevel(atlas, atlas_filter, uv, 0.0);
    return pixel * in.tint + vec4f(vec3f(pixel.a * in.style.x), 0.0);
}
