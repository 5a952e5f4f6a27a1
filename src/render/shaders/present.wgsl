// Hands a flat scene to the picture, which encodes it again.

@group(0) @binding(0) var canvas: texture_2d<f32>;
@group(0) @binding(1) var spill: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

fn painted(in: Screen) -> vec3f {
    return textureLoad(canvas, vec2u(in.uv * vec2f(textureDimensions(canvas))), 0).rgb;
}

@fragment
fn plain(in: Screen) -> @location(0) vec4f {
    return vec4f(decode_srgb(painted(in)), 1.0);
}

@fragment
fn glowing(in: Screen) -> @location(0) vec4f {
    let color = painted(in);
    let spilt = 2.0 * textureSampleLevel(spill, smoothly, in.uv, 0.0).rgb;
    return vec4f(decode_srgb(color + (1.0 - color) * spilt / (1.0 + spilt)), 1.0);
}
