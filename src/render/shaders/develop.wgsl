// From the scene's light to the picture: bloom, exposure and tone mapping.

// Matches `Grade` in darkroom.hpp.
struct Grade {
    background: vec3f,
    exposure: f32,
    bloom: f32,
    tone_mapping: u32,
    has_added_light: u32,
}

@group(0) @binding(0) var<uniform> grade: Grade;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var spill: texture_2d<f32>;
@group(0) @binding(3) var smoothly: sampler;

const NEUTRAL = 1u;
const FILMIC = 2u;

// The part of a pixel's light that blooms: what is emitted, or what is well past white. There is a most, since one
// glint would otherwise flash over the whole picture.
fn glow(pixel: vec4f) -> vec3f {
    let light = max(pixel.rgb, vec3f(0.0)) * grade.exposure;
    let peak = max(brightest(light), 1e-6);
    let share = max(saturate((pixel.a - 1.0) / GLOW_UNIT), 1.0 - 1.5 / peak);
    return light * min(share, 16.0 / peak);
}

@fragment
fn extract(in: Screen) -> @location(0) vec4f {
    let pixels = around(source, smoothly, in.uv, 0.5);
    return vec4f((glow(pixels[0]) + glow(pixels[1]) + glow(pixels[2]) + glow(pixels[3])) * 0.25, 1.0);
}

// Up to the knee nothing changes. Past it the brightest channel nears 1, and what is left over washes the colour out.
fn neutral(light: vec3f) -> vec3f {
    let knee = 0.78;
    let peak = max(brightest(light), 1e-6);
    let over = max(peak - knee, 0.0);
    let shown = peak - over + over * (1.0 - knee) / (over + 1.0 - knee);
    let washed = 0.12 * (peak - shown);
    return mix(light * (shown / peak), vec3f(shown), washed / (1.0 + washed));
}

// Krzysztof Narkowicz's fit to the ACES curve.
fn filmic(light: vec3f) -> vec3f {
    let x = min(light * 0.8, vec3f(100.0));
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

fn tone_mapped(light: vec3f) -> vec3f {
    switch grade.tone_mapping {
        case NEUTRAL: { return neutral(light); }
        case FILMIC: { return saturate(filmic(light)); }
        default: { return saturate(light); }
    }
}

struct Developed {
    color: vec3f, // of the part of the pixel that is covered
    covered: f32,
    added: vec3f, // to the rest
}

fn developed(uv: vec2f) -> Developed {
    let pixel = textureSampleLevel(source, smoothly, uv, 0.0);
    let covered = saturate(pixel.a);
    let total = max(pixel.rgb, vec3f(0.0)) * grade.exposure;
    // What is too bright for the part that is covered was added, and lies over the rest too.
    let least = max(covered, 1e-4);
    let share = select(least, clamp(brightest(total), least, 1.0), grade.has_added_light != 0u);
    var light = total / share;
    var added = light / max(brightest(light), 1.0) * ((share - least) / max(1.0 - covered, 1e-4));
    if grade.bloom > 0.0 {
        // Only what spills from brighter places is added, so a glowing surface keeps its own colour.
        let spilt = max(textureSampleLevel(spill, smoothly, uv, 0.0).rgb - glow(pixel), vec3f(0.0)) * grade.bloom;
        light += spilt;
        added += (1.0 - added) * tone_mapped(spilt);
    }
    return Developed(tone_mapped(light), covered, added);
}

@fragment
fn finish(in: Screen) -> @location(0) vec4f {
    let scene = developed(in.uv);
    return vec4f(mix(grade.background + (1.0 - grade.background) * scene.added, scene.color, scene.covered), 1.0);
}

@fragment
fn cut_out(in: Screen) -> @location(0) vec4f {
    let scene = developed(in.uv);
    return vec4f(mix(scene.added, encode_srgb(scene.color), scene.covered), scene.covered);
}
