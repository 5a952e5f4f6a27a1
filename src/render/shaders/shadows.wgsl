// How much of a light reaches a point.

// Matches `ShadowUniforms` in shadow_views.hpp.
struct Shadows {
    cascade_ends: vec4f, // as depths
    cascade_pixels: vec4f, // in metres
    cascades: u32,
    soft: u32,
    to_atlas: array<mat4x4f, 64>, // the cascades, then the lamps' views
}

@group(0) @binding(1) var<uniform> shadows: Shadows;
@group(0) @binding(2) var sun_atlas: texture_depth_2d;
@group(0) @binding(3) var lamp_atlas: texture_depth_2d;
@group(0) @binding(4) var shadow_test: sampler_comparison;

// The share of a cascade over which it fades into the next. Matches `kCascadeOverlap`.
const CASCADE_OVERLAP = 0.12;

fn look_up(atlas: texture_depth_2d, shadow_view: u32, position: vec3f) -> f32 {
    let projected = shadows.to_atlas[shadow_view] * vec4f(position, 1.0);
    let place = projected.xyz / projected.w;
    if shadows.soft == 0u {
        return textureSampleCompareLevel(atlas, shadow_test, place.xy, place.z);
    }
    // Four filtered lookups, placed and weighted so that they add up to a tent over four by four pixels.
    let size = vec2f(textureDimensions(atlas));
    let corner = floor(place.xy * size + 0.5);
    let past = place.xy * size + 0.5 - corner;
    let low_weight = 3.0 - 2.0 * past;
    let high_weight = 1.0 + 2.0 * past;
    let low = (corner - 1.5 + (2.0 - past) / low_weight) / size;
    let high = (corner + 0.5 + past / high_weight) / size;
    let above = vec2f(textureSampleCompareLevel(atlas, shadow_test, low, place.z),
                      textureSampleCompareLevel(atlas, shadow_test, vec2f(high.x, low.y), place.z));
    let below = vec2f(textureSampleCompareLevel(atlas, shadow_test, vec2f(low.x, high.y), place.z),
                      textureSampleCompareLevel(atlas, shadow_test, high, place.z));
    return dot(above * low_weight.y + below * high_weight.y, vec2f(low_weight.x, high_weight.x)) / 16.0;
}

// In a shadow's pixels: far enough off a surface that it does not shade itself.
fn clearance(normal: vec3f, to_light: vec3f) -> vec3f {
    let facing = saturate(dot(normal, to_light));
    return normal * (1.2 * sqrt(1.0 - facing * facing)) + to_light * 0.6;
}

fn sun_reaches(position: vec3f, normal: vec3f) -> f32 {
    let depth = dot(position, view.forward);
    let offset = clearance(normal, view.suns[0].to_light);
    var cascade = u32(dot(step(shadows.cascade_ends, vec4f(depth)), vec4f(1.0)));
    var light = 0.0;
    var left = 1.0;
    for (; cascade < shadows.cascades && left > 0.0; cascade++) {
        let end = shadows.cascade_ends[cascade];
        let share = left * saturate((end - depth) / (abs(end) * CASCADE_OVERLAP));
        light += share * look_up(sun_atlas, cascade, position + offset * shadows.cascade_pixels[cascade]);
        left -= share;
    }
    return light + left;
}

// `lamp` holds its first view, whether it has six, and the size of its pixels a metre away.
fn lamp_reaches(lamp: vec3f, offset_to_light: vec3f, position: vec3f, normal: vec3f) -> f32 {
    let offset = clearance(normal, unit(offset_to_light)) * (lamp.z * length(offset_to_light));
    let away = offset - offset_to_light;
    let size = abs(away);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let face = select(0u, 2u * axis + u32(away[axis] < 0.0), lamp.y > 0.0);
    return look_up(lamp_atlas, u32(lamp.x) + face, position + offset);
}
