// How light leaves a surface. Positions are relative to the camera, along the world's axes; colours are linear.

// These two match `LightUniforms` and `ViewUniforms` in view.hpp.
struct Light {
    position: vec3f,
    inverse_range: f32, // 0 for a directional light
    direction: vec3f,
    cone_scale: f32,
    color: vec3f,
    cone_offset: f32,
}

struct View {
    to_clip: mat4x4f,
    eye: vec4f, // a point (w = 1), or the direction to an orthographic camera (w = 0)
    ambient: vec3f,
    light_count: u32,
    lights: array<Light, 16>,
}

@group(0) @binding(0) var<uniform> view: View;

struct Surface {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f, // what it reflects when seen face on
    roughness: f32,
}

// `normalize`, but the zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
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

fn direct_light(surface: Surface, light: Light) -> vec3f {
    let offset = light.position - surface.position;
    let to_light = select(unit(offset), -light.direction, light.inverse_range == 0.0);
    let fade = saturate(1.0 - length(offset) * light.inverse_range);
    let cone = saturate(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset);
    return reflected(surface, to_light) * light.color * (fade * cone * cone);
}

// The surroundings are a bright sky over dark ground. A polished surface mirrors the horizon between them.
fn ambient_light(surface: Surface) -> vec3f {
    let mirrored = reflect(-surface.to_eye, surface.normal).y;
    let sky = 1.0 + 0.5 * clamp(mirrored / surface.roughness, -1.0, 1.0);
    let grazing = fifth_power(1.0 - saturate(dot(surface.normal, surface.to_eye))) * (1.0 - surface.roughness);
    let fresnel = mix(surface.specular, vec3f(1.0), grazing);
    return view.ambient * (surface.diffuse * (1.0 + 0.5 * surface.normal.y) + fresnel * sky);
}

fn shade(position: vec3f, normal: vec3f, color: vec3f, metalness: f32, roughness: f32) -> vec3f {
    let surface = Surface(
        position,
        unit(normal),
        unit(view.eye.xyz - position * view.eye.w),
        color * (1.0 - metalness),
        mix(vec3f(0.04), color, metalness),
        max(roughness, 0.08), // a smoother highlight would fall between pixels
    );
    var total = ambient_light(surface);
    for (var index = 0u; index < view.light_count; index++) {
        total += direct_light(surface, view.lights[index]);
    }
    return total;
}
