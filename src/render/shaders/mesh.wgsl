// Meshes as the camera sees them.

@group(1) @binding(2) var normal_map: texture_2d<f32>;
@group(1) @binding(3) var normal_filter: sampler;
@group(1) @binding(4) var orm_map: texture_2d<f32>;
@group(1) @binding(5) var orm_filter: sampler;
@group(1) @binding(6) var emissive_map: texture_2d<f32>;
@group(1) @binding(7) var emissive_filter: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Taken inside the triangle: past the edge of a thin one, these would be far out of range.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) uvs: vec4f,
    @location(4) tangent: vec4f,
    @location(5) @interpolate(flat) emissive_and_normal_scale: vec4f,
    @location(6) @interpolate(flat) metalness_roughness_occlusion_cutoff: vec4f,
    @location(7) @interpolate(flat) flags: u32,
}

fn varyings(point: Vertex, placement: Placement, finish: Finish) -> Varyings {
    let flags = placement.pose_and_flags;
    let uv = mapped_uv(point, finish);
    return Varyings(
        view.to_clip * vec4f(point.position, 1.0),
        point.position,
        point.normal,
        vec4f(point.color.rgb, select(1.0, point.color.a, (flags & USES_ALPHA) != 0u)) * finish.color,
        vec4f(uv, select(uv, point.second_uv, (flags & SECOND_UV) != 0u)),
        point.tangent,
        finish.emissive_and_normal_scale,
        finish.metalness_roughness_occlusion_cutoff,
        flags,
    );
}

@vertex
fn rigid(point: Vertex, placement: Placement, finish: Finish) -> Varyings {
    return varyings(placed(point, placement), placement, finish);
}

@vertex
fn with_pose(@builtin(vertex_index) index: u32, point: Vertex, placement: Placement, finish: Finish,
             influences: Influences) -> Varyings {
    return varyings(posed(point, index, influences, placement), placement, finish);
}

// What the maps say of one point.
struct Texels {
    albedo: vec4f,
    normal: vec3f, // along the world's axes
    orm: vec3f,
    emissive: vec3f,
}

fn bumped_normal(in: Varyings) -> vec3f {
    let normal = unit(in.normal);
    let bump = textureSample(normal_map, normal_filter, in.uvs.xy).xyz * 2.0 - 1.0;

    // A mesh with no tangents gets them from how its position and the texture's change between pixels.
    let across = dpdx(in.uvs.xy);
    let down = dpdy(in.uvs.xy);
    let orientation = sign(across.x * down.y - across.y * down.x);
    let along_u = unit(dpdx(in.position) * down.y - dpdy(in.position) * across.y) * orientation;
    let along_v = unit(dpdy(in.position) * across.x - dpdx(in.position) * down.x) * orientation;
    let given = dot(in.tangent.xyz, in.tangent.xyz) > 0.01;
    let leaning = select(along_u, in.tangent.xyz, given);
    let right = unit(leaning - normal * dot(leaning, normal));
    let up = cross(normal, right) * sign(select(-dot(cross(normal, right), along_v), in.tangent.w, given));

    let bumped = unit((right * bump.x + up * bump.y) * in.emissive_and_normal_scale.w + normal * bump.z);
    return select(normal, bumped, (in.flags & NORMAL_MAPPED) != 0u);
}

fn read_maps(in: Varyings) -> Texels {
    let albedo = textureSample(albedo_map, albedo_filter, in.uvs.xy);
    return Texels(
        vec4f(albedo.rgb, select(1.0, albedo.a, (in.flags & USES_ALPHA) != 0u)),
        bumped_normal(in),
        vec3f(textureSample(orm_map, orm_filter, in.uvs.zw).r, textureSample(orm_map, orm_filter, in.uvs.xy).gb),
        textureSample(emissive_map, emissive_filter, in.uvs.xy).rgb,
    );
}

fn shade(in: Varyings, front: bool, texels: Texels) -> vec4f {
    let color = in.color * texels.albedo;
    var lit = color.rgb;
    if (in.flags & UNLIT) == 0u {
        let finish = in.metalness_roughness_occlusion_cutoff;
        let metalness = finish.x * texels.orm.b;
        let side = select(-1.0, 1.0, front);
        let surface = Surface(
            in.position,
            texels.normal * side,
            unit(in.normal) * side,
            unit(view.eye.xyz - in.position * view.eye.w),
            color.rgb * (1.0 - metalness),
            mix(vec3f(0.04), color.rgb, metalness),
            max(finish.y * texels.orm.g, 0.08), // a smoother highlight would fall between pixels
            (in.flags & UNSHADOWED) == 0u,
        );
        lit = ambient_light(surface) * mix(1.0, texels.orm.r, finish.z) + sunlight(surface) +
              lamplight(surface, in.clip.xy);
    }
    let fog = fog_at(in.position);
    let emitted = in.emissive_and_normal_scale.rgb * texels.emissive * (view.emissive_factor * (1.0 - fog));
    let total = min(mix(lit, view.fog_color, fog) + emitted, vec3f(6e4)); // within a 16-bit float
    if (in.flags & BLENDED) != 0u {
        return vec4f(total, 1.0) * color.a;
    }
    return vec4f(total, 1.0 + GLOW_UNIT * saturate(brightest(emitted) / max(brightest(total), 1e-6)));
}

@fragment
fn plain(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade(in, front, Texels(vec4f(1.0), unit(in.normal), vec3f(1.0), vec3f(1.0)));
}

// Most textured meshes have only this map, and a software driver is much quicker without the others.
@fragment
fn painted(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let albedo = textureSample(albedo_map, albedo_filter, in.uvs.xy);
    let alpha = select(1.0, albedo.a, (in.flags & USES_ALPHA) != 0u);
    return shade(in, front, Texels(vec4f(albedo.rgb, alpha), unit(in.normal), vec3f(1.0), vec3f(1.0)));
}

@fragment
fn mapped(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade(in, front, read_maps(in));
}

@fragment
fn cutout(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texels = read_maps(in);
    if in.color.a * texels.albedo.a < in.metalness_roughness_occlusion_cutoff.w {
        discard;
    }
    return shade(in, front, texels);
}
