// Gaussian splats: each is a rectangle that faces the camera and holds the ellipse that it projects to.

// Matches `SplatPass::Uniforms`.
struct Cloud {
    rows: mat3x4f,
    eye: vec4f, // in the cloud's own space
    tint: vec4f,
    harmonic_scale: f32,
    degree: u32,
}

@group(1) @binding(0) var<uniform> cloud: Cloud;
@group(1) @binding(1) var splats: texture_2d<u32>; // `Splat` in assets/splats.hpp
@group(1) @binding(2) var harmonics: texture_2d<u32>;

// What is fainter than this is not drawn.
const FAINTEST = 1.0 / 255.0;

fn rotated(q: vec4f, v: vec3f) -> vec3f {
    let twice = 2.0 * cross(q.xyz, v);
    return v + twice * q.w + cross(q.xyz, twice);
}

// The four signed bytes of a word.
fn signed_bytes(word: u32) -> vec4f {
    return vec4f(bitcast<vec4i>(vec4u(word) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u));
}

// Four coefficients, from twelve bytes.
fn four_colors(first: u32, second: u32, third: u32) -> mat4x3f {
    let a = signed_bytes(first);
    let b = signed_bytes(second);
    let c = signed_bytes(third);
    return mat4x3f(a.xyz, vec3f(a.w, b.xy), vec3f(b.zw, c.x), c.yzw);
}

fn harmonic_texel(splat: u32, part: u32) -> vec4u {
    if part >= cloud.degree {
        return vec4u(0u);
    }
    return textureLoad(harmonics, texel_at(splat * cloud.degree + part), 0);
}

// What the real spherical harmonics of degrees 1 to 3 add to a splat's colour, when it is seen along `d`.
fn sheen(splat: u32, d: vec3f) -> vec3f {
    let a = harmonic_texel(splat, 0u);
    let b = harmonic_texel(splat, 1u);
    let c = harmonic_texel(splat, 2u);
    let s = d * d;
    let band = 4.0 * s.z - s.x - s.y;
    let total =
        four_colors(a.x, a.y, a.z) * vec4f(0.48860251 * vec3f(-d.y, d.z, -d.x), 1.09254843 * d.x * d.y) +
        four_colors(a.w, b.x, b.y) * vec4f(-1.09254843 * d.y * d.z, 0.31539157 * (3.0 * s.z - 1.0),
                                           -1.09254843 * d.x * d.z, 0.54627422 * (s.x - s.y)) +
        four_colors(b.z, b.w, c.x) * vec4f(-0.59004359 * d.y * (3.0 * s.x - s.y), 2.89061144 * d.x * d.y * d.z,
                                           -0.45704580 * d.y * band, 0.37317633 * d.z * (5.0 * s.z - 3.0)) +
        four_colors(c.y, c.z, c.w) * vec4f(-0.45704580 * d.x * band, 1.44530572 * d.z * (s.x - s.y),
                                           -0.59004359 * d.x * (s.x - 3.0 * s.y), 0.0);
    return total * (cloud.harmonic_scale / 127.0);
}

fn color_of(splat: u32, position: vec3f, packed: u32) -> vec3f {
    var srgb = vec3f((vec3u(packed) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) * (3.0 / 1023.0) - 1.0;
    if cloud.degree > 0u {
        srgb += sheen(splat, unit(position * cloud.eye.w - cloud.eye.xyz));
    }
    srgb = max(srgb, vec3f(0.0));
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

// How many pixels a small step in the cloud's space moves a point by.
fn on_screen(step: vec3f, clip: vec4f) -> vec2f {
    let moved = view.to_clip * vec4f(vec4f(step, 0.0) * cloud.rows, 0.0);
    return (moved.xy - clip.xy * (moved.w / clip.w)) * view.size / (2.0 * clip.w);
}

// The ellipse's two axes, a standard deviation long, in pixels.
fn axes_of(rotation: vec4f, spread: vec3f, clip: vec4f) -> mat2x2f {
    let a = on_screen(rotated(rotation, vec3f(spread.x, 0.0, 0.0)), clip);
    let b = on_screen(rotated(rotation, vec3f(0.0, spread.y, 0.0)), clip);
    let c = on_screen(rotated(rotation, vec3f(0.0, 0.0, spread.z)), clip);
    // Captures are trained with this much blur, which also keeps a splat from falling between pixels.
    let variance = a * a + b * b + c * c + 0.3;
    let covariance = a.x * a.y + b.x * b.y + c.x * c.y;
    let angle = 0.5 * atan2(2.0 * covariance, variance.x - variance.y + 1e-9);
    let mean = (variance.x + variance.y) / 2.0;
    let gap = length(vec2f((variance.x - variance.y) / 2.0, covariance));
    let sizes = min(sqrt(max(vec2f(mean + gap, mean - gap), vec2f(0.1))), view.size.yy);
    return mat2x2f(vec2f(cos(angle), sin(angle)) * sizes.x, vec2f(-sin(angle), cos(angle)) * sizes.y);
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f, // in standard deviations
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) splat: u32) -> Corner {
    let first = textureLoad(splats, texel_at(2u * splat), 0);
    let second = textureLoad(splats, texel_at(2u * splat + 1u), 0);
    let local = bitcast<vec3f>(first.xyz);
    let position = vec4f(local, 1.0) * cloud.rows;
    let clip = view.to_clip * vec4f(position, 1.0);
    let opacity = f32(second.w >> 16u) / 65535.0 * cloud.tint.a;
    // Far off to the side, the projection would smear a splat across the picture.
    if opacity < FAINTEST || clip.z > clip.w || any(abs(clip.xy) > 1.3 * clip.ww) {
        return Corner(vec4f(2.0, 2.0, 2.0, 1.0), vec2f(0.0), vec4f(0.0));
    }

    let rotation = normalize(vec4f(unpack2x16snorm(second.x), unpack2x16snorm(second.y)));
    let spread = vec3f(unpack2x16float(second.z), unpack2x16float(second.w & 0xffffu).x);
    let reach = sqrt(2.0 * log(opacity / FAINTEST));
    let offset = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * reach;
    let pixels = axes_of(rotation, spread, clip) * offset;
    let color = mix(color_of(splat, local, first.w) * cloud.tint.rgb, view.fog_color, fog_at(position));
    return Corner(vec4f(clip.xy + pixels * (2.0 * clip.w) / view.size, clip.zw), offset, vec4f(color, opacity));
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let alpha = in.color.a * exp(-0.5 * dot(in.offset, in.offset));
    return vec4f(in.color.rgb, 1.0) * select(alpha, 0.0, alpha < FAINTEST);
}
