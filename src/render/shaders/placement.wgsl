// From a mesh's vertices to positions relative to the camera: morph targets, then joints, then the instance.

// `Vertex` and `Influences` in assets/geometry.hpp.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) uv: vec2f,
    @location(4) tangent: vec4f,
    @location(5) second_uv: vec2f,
}

struct Influences {
    @location(14) joints: vec4u,
    @location(15) weights: vec4f,
}

// `Placement` and `Finish` in instance.hpp.
struct Placement {
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    @location(9) pose_and_flags: u32,
}

struct Finish {
    @location(10) color: vec4f,
    @location(11) emissive_and_normal_scale: vec4f,
    @location(12) uv_scale_and_offset: vec4f,
    @location(13) metalness_roughness_occlusion_cutoff: vec4f,
}

const POSE_BITS = 0xffffffu;
const USES_ALPHA = 0x1000000u;
const BLENDED = 0x2000000u;
const UNLIT = 0x4000000u;
const UNSHADOWED = 0x8000000u;
const SECOND_UV = 0x10000000u;
const NORMAL_MAPPED = 0x20000000u;

@group(1) @binding(0) var albedo_map: texture_2d<f32>;
@group(1) @binding(1) var albedo_filter: sampler;

// The layout of a pose is in poses.hpp.
@group(2) @binding(0) var poses: texture_2d<f32>;
@group(2) @binding(1) var morphs: texture_2d<f32>;

fn pose_texel(index: u32) -> vec4f {
    return textureLoad(poses, texel_at(index), 0);
}

// The columns of these matrices are the rows of a transform.
fn transformed(rest: Vertex, rows: mat3x4f) -> Vertex {
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    // The cofactors are the inverse transpose times the determinant, and exist even for a flattened mesh.
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let outward = select(1.0, -1.0, dot(x, cofactors[0]) < 0.0);
    var moved = rest;
    moved.position = vec4f(rest.position, 1.0) * rows;
    moved.normal = unit(rest.normal * cofactors) * outward;
    moved.tangent = vec4f(unit(vec4f(rest.tangent.xyz, 0.0) * rows), rest.tangent.w * outward);
    return moved;
}

fn placed(point: Vertex, placement: Placement) -> Vertex {
    return transformed(point, mat3x4f(placement.row_x, placement.row_y, placement.row_z));
}

fn posed(rest: Vertex, index: u32, influences: Influences, placement: Placement) -> Vertex {
    let start = placement.pose_and_flags & POSE_BITS;
    let counts = vec3u(pose_texel(start).xyz); // of morph targets in use, joints, and the mesh's vertices
    var point = rest;
    for (var used = 1u; used <= counts.x; used++) {
        let morph = pose_texel(start + used);
        let delta = 2u * (u32(morph.x) * counts.z + index);
        point.position += textureLoad(morphs, texel_at(delta), 0).xyz * morph.y;
        point.normal += textureLoad(morphs, texel_at(delta + 1u), 0).xyz * morph.y;
    }
    if counts.y > 0u {
        var rows = mat3x4f();
        for (var slot = 0; slot < 4; slot++) {
            let joint = start + 1u + counts.x + 3u * min(influences.joints[slot], counts.y - 1u);
            let weight = influences.weights[slot];
            rows += mat3x4f(pose_texel(joint), pose_texel(joint + 1u), pose_texel(joint + 2u)) * weight;
        }
        point = transformed(point, rows);
    }
    return placed(point, placement);
}

fn mapped_uv(point: Vertex, finish: Finish) -> vec2f {
    return point.uv * finish.uv_scale_and_offset.xy + finish.uv_scale_and_offset.zw;
}
