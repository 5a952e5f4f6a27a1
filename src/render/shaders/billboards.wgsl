// Sprites among a scene's meshes.

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Fragment {
    let corner = corner_of(index);
    let fog = fog_at(place_of(sprite, vec2f(0.5)));
    return fragment_of(sprite, corner, view.to_clip * vec4f(place_of(sprite, corner), 1.0), fog);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let color = color_of(in);
    let strength = max(max(color.a, brightest(color.rgb)), 1e-4);
    let light = decode_srgb(color.rgb / strength) * (strength * (1.0 + 3.0 * in.style.y));
    return vec4f(mix(light, view.fog_color * color.a, in.style.w), color.a);
}
