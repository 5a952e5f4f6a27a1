// Blurs a panorama as surfaces of each roughness would, once, so that a pixel's ambient light takes two lookups.

// Matches `Blur` in panorama.cpp.
struct Blur {
    roughness: f32, // negative for a matte surface's light
    least_level: f32, // of the source, at which its pixels are no smaller than the target's
}

@group(0) @binding(0) var<uniform> blur: Blur;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var source_filter: sampler;

const SAMPLES = 96u;

// The light from a direction that was picked with this density, from a level blurred enough to fill the gaps.
fn gather(direction: vec3f, density: f32) -> vec3f {
    let size = vec2f(textureDimensions(source));
    let pixels = size.x * size.y / (4.0 * PI * density * f32(SAMPLES));
    let level = max(0.5 * log2(pixels) + 0.5, blur.least_level);
    return textureSampleLevel(source, source_filter, panorama_uv(direction), level).rgb;
}

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    if blur.roughness == 0.0 {
        return textureSampleLevel(source, source_filter, in.uv, blur.least_level);
    }
    let longitude = (in.uv.x - 0.5) * 2.0 * PI;
    let east = vec3f(cos(longitude), 0.0, sin(longitude));
    let normal = vec3f(east.z, 0.0, -east.x) * sin(in.uv.y * PI) + vec3f(0.0, cos(in.uv.y * PI), 0.0);
    let frame = mat3x3f(east, cross(normal, east), normal);
    let alpha_squared = pow(abs(blur.roughness), 4.0);

    var total = vec4f(0.0);
    for (var index = 0u; index < SAMPLES; index++) {
        // A sunflower's spiral spreads the samples evenly.
        let share = (f32(index) + 0.5) / f32(SAMPLES);
        let around = vec2f(cos(f32(index) * 2.39996323), sin(f32(index) * 2.39996323));
        let cos_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let picked = frame * vec3f(around * sqrt(1.0 - cos_squared), sqrt(cos_squared));
        if blur.roughness < 0.0 {
            total += vec4f(gather(picked, sqrt(cos_squared) / PI), 1.0);
        } else {
            let direction = reflect(-normal, picked);
            let spread = 1.0 + cos_squared * (alpha_squared - 1.0);
            let density = alpha_squared / (4.0 * PI * spread * spread);
            total += vec4f(gather(direction, density), 1.0) * saturate(dot(direction, normal));
        }
    }
    return total / total.a;
}
