// How light leaves a surface.

// Matches `LampGrid` in lamps.hpp. Each slice of the view, across, down and in depth, has a bit for each lamp that
// touches it, so a pixel's lamps are those in all three of its slices.
struct LampGrid {
    nearest: f32,
    inverse_depth: f32,
    groups: u32, // of 128 lamps
    slices: array<vec4u, 768>,
}

const SLICES = 32u;
const GROUPS = 8u;

@group(0) @binding(5) var<uniform> grid: LampGrid;
@group(0) @binding(6) var lamps: texture_2d<f32>; // `PackedLamp`s
@group(0) @binding(7) var glossy_panorama: texture_2d<f32>; // rougher with each level
@group(0) @binding(8) var matte_panorama: texture_2d<f32>;
@group(0) @binding(9) var panorama_filter: sampler;

const ROUGHEST_LEVEL = 5.0;

struct Surface {
    position: vec3f,
    normal: vec3f,
    smooth_normal: vec3f, // without the normal map
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f, // what it reflects when seen face on
    roughness: f32,
    shadowed: bool,
}

fn fifth_power(x: f32) -> f32 {
    let square = x * x;
    return square * square * x;
}

// Lambert and GGX, both times pi, so that a light of intensity 1 shows a matte surface in its own colour.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let halfway = unit(to_light + surface.to_eye);
    let n_l = saturate(dot(surface.normal, to_light));
    let n_v = saturate(dot(surface.normal, surface.to_eye));
    let n_h = saturate(dot(surface.normal, halfway));
    let alpha = surface.roughness * surface.roughness;

    let peak = alpha / (1.0 + n_h * n_h * (alpha * alpha - 1.0));
    let visibility = 0.5 / max(mix(2.0 * n_l * n_v, n_l + n_v, alpha), 1e-4);
    let fresnel = mix(surface.specular, vec3f(1.0), fifth_power(1.0 - saturate(dot(to_light, halfway))));
    return (surface.diffuse + fresnel * (peak * peak * visibility)) * n_l;
}

fn sunlight(surface: Surface) -> vec3f {
    var total = reflected(surface, view.suns[0].to_light) * view.suns[0].color;
    if surface.shadowed && brightest(total) > 0.0 {
        total *= sun_reaches(surface.position, surface.smooth_normal);
    }
    for (var index = 1u; index < view.sun_count; index++) {
        total += reflected(surface, view.suns[index].to_light) * view.suns[index].color;
    }
    return total;
}

fn lamp_texel(lamp: u32, part: u32) -> vec4f {
    return textureLoad(lamps, texel_at(4u * lamp + part), 0);
}

fn one_lamp(surface: Surface, lamp: u32) -> vec3f {
    let place = lamp_texel(lamp, 0u);
    let offset = place.xyz - surface.position;
    let fade = 1.0 - length(offset) * place.w;
    if fade <= 0.0 || dot(offset, surface.normal) <= 0.0 {
        return vec3f(0.0);
    }
    let aim = lamp_texel(lamp, 1u);
    let color = lamp_texel(lamp, 2u);
    let shadow = lamp_texel(lamp, 3u);
    let to_light = unit(offset);
    let cone = saturate(dot(-to_light, aim.xyz) * aim.w + color.w);
    var strength = fade * cone * cone;
    if surface.shadowed && shadow.z > 0.0 && strength > 0.0 {
        strength *= lamp_reaches(shadow.xyz, offset, surface.position, surface.smooth_normal);
    }
    return reflected(surface, to_light) * color.rgb * strength;
}

fn lamplight(surface: Surface, pixel: vec2f) -> vec3f {
    let depth = sqrt(saturate((dot(surface.position, view.forward) - grid.nearest) * grid.inverse_depth));
    let cell = min(vec3u(vec3f(pixel / view.size, depth) * f32(SLICES)), vec3u(SLICES - 1u));
    let slice = (cell + vec3u(0u, SLICES, 2u * SLICES)) * GROUPS;
    var total = vec3f(0.0);
    for (var word = 0u; word < 4u * grid.groups; word++) {
        let at = slice + word / 4u;
        var bits = (grid.slices[at.x] & grid.slices[at.y] & grid.slices[at.z])[word % 4u];
        for (; bits != 0u; bits &= bits - 1u) {
            // A power of two's exponent says which bit it is. WebGL2 cannot count zeros.
            let bit = (bitcast<u32>(f32(bits & (0u - bits))) >> 23u) - 127u;
            total += one_lamp(surface, 32u * word + bit);
        }
    }
    return total;
}

// The gradient, averaged over the half of the sky that faces this way.
fn blurred_gradient(height: f32) -> vec3f {
    return mix(view.ground, mix(view.horizon, view.zenith, 0.5), 0.5 + 0.5 * height);
}

fn ambient_light(surface: Surface) -> vec3f {
    let mirrored = reflect(-surface.to_eye, surface.normal);
    var matte: vec3f;
    var glossy: vec3f;
    if view.panorama_intensity > 0.0 {
        let level = surface.roughness * ROUGHEST_LEVEL;
        matte = textureSampleLevel(matte_panorama, panorama_filter, sky_uv(surface.normal), 0.0).rgb;
        glossy = textureSampleLevel(glossy_panorama, panorama_filter, sky_uv(mirrored), level).rgb;
        matte *= view.panorama_intensity;
        glossy *= view.panorama_intensity;
    } else {
        let blurred = blurred_gradient(clamp(mirrored.y / surface.roughness, -1.0, 1.0));
        matte = blurred_gradient(surface.normal.y);
        glossy = mix(sky_gradient(mirrored.y, 0.15), blurred, saturate(surface.roughness * 2.5));
    }
    let grazing = fifth_power(1.0 - saturate(dot(surface.normal, surface.to_eye))) * (1.0 - surface.roughness);
    return (surface.diffuse * matte + mix(surface.specular, vec3f(1.0), grazing) * glossy) * view.ambient_intensity;
}
