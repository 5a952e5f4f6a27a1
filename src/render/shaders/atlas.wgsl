// Copies a texture to its place in the sprites' atlas, which is the viewport.

@group(0) @binding(0) var source: texture_2d<f32>;

struct Copy {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) step: u32, // how many of the source's pixels make one, along each side
}

// The first vertex is three times the number of halvings.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Copy {
    let corner = covering(index % 3u);
    return Copy(corner.clip, corner.uv, 1u << (index / 3u));
}

@fragment
fn fragment(in: Copy) -> @location(0) vec4f {
    let size = textureDimensions(source);
    let first = vec2u(in.uv * vec2f((size + in.step - 1u) / in.step)) * in.step;
    let end = min(first + in.step, size);
    var sum = vec4f(0.0);
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let pixel = textureLoad(source, vec2u(x, y), 0);
            sum += vec4f(encode_srgb(pixel.rgb) * pixel.a, pixel.a);
        }
    }
    return sum / f32((end.x - first.x) * (end.y - first.y));
}
