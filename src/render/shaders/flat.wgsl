// A flat scene: its lights, its sprites, and their glow. Instances are in clip space already.

@group(0) @binding(0) var lights: texture_2d<f32>;
@group(0) @binding(1) var lights_filter: sampler;
@group(0) @binding(2) var<uniform> per_pixel: vec4f; // one over the picture's width and height

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Fragment {
    let corner = corner_of(index);
    return fragment_of(sprite, corner, vec4f(place_of(sprite, corner), 1.0), has(sprite, UNLIT));
}

@fragment
fn plain(in: Fragment) -> @location(0) vec4f {
    return color_of(in);
}

@fragment
fn lit(in: Fragment) -> @location(0) vec4f {
    let light = textureSampleLevel(lights, lights_filter, in.clip.xy * per_pixel.xy, 0.0).rgb;
    return color_of(in) * vec4f(mix(light, vec3f(1.0), in.style.w), 1.0);
}

@fragment
fn glow(in: Fragment) -> @location(0) vec4f {
    return vec4f(color_of(in).rgb * in.style.y, 0.0);
}

struct Light {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f, // from its middle, in radii
    @location(1) @interpolate(flat) color: vec4f, // with the falloff last
}

// A light's instance has a quarter of its intensity and of its falloff as its style.
@vertex
fn light_vertex(@builtin(vertex_index) index: u32, light: Instance) -> Light {
    let corner = corner_of(index);
    return Light(vec4f(place_of(light, corner), 1.0), corner * 2.0 - 1.0,
                 vec4f(light.tint.rgb * light.style.x, light.style.y) * 4.0);
}

@fragment
fn light(in: Light) -> @location(0) vec4f {
    return vec4f(in.color.rgb * pow(max(1.0 - length(in.offset), 1e-9), in.color.a), 0.0);
}
