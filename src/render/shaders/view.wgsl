// What a layer's draws share. Positions are relative to the camera, along the world's axes.

// These match `ViewUniforms` in view_uniforms.hpp.
struct Sun {
    to_light: vec3f,
    color: vec3f,
}

struct View {
    to_clip: mat4x4f,
    eye: vec4f, // a point (w = 1), or the direction to an orthographic camera (w = 0)
    forward: vec3f,
    sun_count: u32,
    right: vec3f, // with `up`, from the middle of the picture to its edges at a depth of 1
    emissive_factor: f32,
    up: vec3f,
    ambient_intensity: f32,
    zenith: vec3f,
    panorama_intensity: f32, // 0 where there is none
    horizon: vec3f,
    panorama_turns: f32,
    ground: vec3f,
    fog_start: f32,
    fog_color: vec3f,
    fog_slope: f32,
    size: vec2f, // in pixels
    fog_density: f32,
    suns: array<Sun, 8>,
}

@group(0) @binding(0) var<uniform> view: View;

fn fog_at(position: vec3f) -> f32 {
    let distance = mix(dot(position, view.forward), length(position), view.eye.w);
    let inside = max(distance - view.fog_start, 0.0);
    return 1.0 - saturate(1.0 - inside * view.fog_slope) * exp(-inside * view.fog_density);
}

// The horizon gives way to the ground over `haze` of the way down.
fn sky_gradient(height: f32, haze: f32) -> vec3f {
    let above = mix(view.horizon, view.zenith, sqrt(saturate(height)));
    return mix(above, view.ground, smoothstep(0.0, haze, -height));
}

fn sky_uv(direction: vec3f) -> vec2f {
    return panorama_uv(direction) + vec2f(view.panorama_turns, 0.0);
}
