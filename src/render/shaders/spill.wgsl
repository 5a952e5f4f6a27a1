// Spreads light, by halving a picture again and again and blending the halves back up.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@fragment
fn shrink(in: Screen) -> @location(0) vec4f {
    return around(source, smoothly, in.uv, 1.0) * vec4f(0.25);
}

// Blended over the larger level, so that the light is spread and none is added.
@fragment
fn widen(in: Screen) -> @location(0) vec4f {
    return around(source, smoothly, in.uv, 0.75) * vec4f(0.25 * 0.7);
}
