// Meshes as a light sees them.

// Matches `CasterUniforms` in shadow_pass.cpp.
struct Caster {
    to_clip: mat4x4f,
    nearest: f32, // for the sun, what is nearer than its near plane is pressed onto it
}

@group(0) @binding(0) var<uniform> caster: Caster;

fn clipped(point: Vertex) -> vec4f {
    let clip = caster.to_clip * vec4f(point.position, 1.0);
    return vec4f(clip.xy, min(clip.z, caster.nearest), clip.w);
}

@vertex
fn solid(point: Vertex, placement: Placement) -> @builtin(position) vec4f {
    return clipped(placed(point, placement));
}

@vertex
fn solid_posed(@builtin(vertex_index) index: u32, point: Vertex, placement: Placement, influences: Influences)
    -> @builtin(position) vec4f {
    return clipped(posed(point, index, influences, placement));
}

struct Holed {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) alpha_and_cutoff: vec2f,
}

fn with_holes(point: Vertex, finish: Finish) -> Holed {
    let cutoff = finish.metalness_roughness_occlusion_cutoff.w;
    return Holed(clipped(point), mapped_uv(point, finish), vec2f(point.color.a * finish.color.a, cutoff));
}

@vertex
fn holed(point: Vertex, placement: Placement, finish: Finish) -> Holed {
    return with_holes(placed(point, placement), finish);
}

@vertex
fn holed_posed(@builtin(vertex_index) index: u32, point: Vertex, placement: Placement, finish: Finish,
               influences: Influences) -> Holed {
    return with_holes(posed(point, index, influences, placement), finish);
}

@fragment
fn cut_holes(in: Holed) {
    if textureSample(albedo_map, albedo_filter, in.uv).a * in.alpha_and_cutoff.x < in.alpha_and_cutoff.y {
        discard;
    }
}
