// The sky, behind everything.

@group(1) @binding(0) var panorama: texture_2d<f32>;
@group(1) @binding(1) var panorama_filter: sampler;

fn sun_disc(direction: vec3f) -> vec3f {
    let away = distance(direction, view.suns[0].to_light);
    let disc = 24.0 * (1.0 - smoothstep(0.012, 0.018, away));
    let haze = 0.35 * exp(-away * 7.0);
    return view.suns[0].color * (disc + haze) * smoothstep(-0.02, 0.02, direction.y);
}

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    let direction = unit(view.forward + view.right * (in.uv.x * 2.0 - 1.0) + view.up * (1.0 - in.uv.y * 2.0));
    var color: vec3f;
    if view.panorama_intensity > 0.0 {
        color = textureSampleLevel(panorama, panorama_filter, sky_uv(direction), 0.0).rgb * view.panorama_intensity;
    } else {
        // Much haze, for a camera that looks down on a scene with no ground of its own.
        color = sky_gradient(direction.y, 0.9) + sun_disc(direction);
    }
    // Fog lies on the horizon, so that what fades into it meets the sky with no line. A picture may have something to
    // show below that, such as clouds under a floating island.
    let low = saturate(1.0 - select(direction.y, abs(direction.y), view.panorama_intensity > 0.0) * 4.0);
    let fog = select(0.0, low * low, view.fog_slope + view.fog_density > 0.0);
    return vec4f(min(mix(color, view.fog_color, fog), vec3f(6e4)), 1.0);
}
