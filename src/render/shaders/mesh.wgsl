// Instanced, lit meshes. Compiled after lighting.wgsl.

// `Vertex` in mesh_builder.hpp.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
}

// `Instance` in mesh.hpp.
struct Instance {
    @location(3) x: vec3f,
    @location(4) y: vec3f,
    @location(5) z: vec3f,
    @location(6) origin: vec3f,
    @location(7) color: vec4f,
    @location(8) emissive: vec3f,
    @location(9) metalness_roughness: vec2f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Taken inside the triangle: past the edge of a thin one, these would be far out of range.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) @interpolate(flat) emissive: vec3f,
    @location(4) @interpolate(flat) metalness_roughness: vec2f,
}

@vertex
fn vertex(point: Vertex, instance: Instance) -> Varyings {
    let position = mat3x3f(instance.x, instance.y, instance.z) * point.position + instance.origin;
    // The cofactors are the inverse transpose times the determinant, and exist even for a flattened mesh.
    let cofactors = mat3x3f(cross(instance.y, instance.z), cross(instance.z, instance.x), cross(instance.x, instance.y));
    let outward = select(1.0, -1.0, dot(instance.x, cofactors[0]) < 0.0);
    return Varyings(
        view.to_clip * vec4f(position, 1.0),
        position,
        unit(cofactors * point.normal) * outward,
        point.color * instance.color,
        instance.emissive,
        instance.metalness_roughness,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let lit = shade(in.position, in.normal, in.color.rgb, in.metalness_roughness.x, in.metalness_roughness.y);
    return vec4f(saturate(lit + in.emissive) * in.color.a, in.color.a);
}
