// Flat triangles over the finished picture.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_filter: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f, // sRGB, so that a gradient looks even
}

@vertex
fn vertex(@location(0) place_and_uv: vec4f, @location(1) color: vec4f) -> Corner {
    return Corner(vec4f(place_and_uv.xy, 0.0, 1.0), place_and_uv.zw, color);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    // The level is chosen here, since an anisotropic filter may smear letters that are drawn a texel to a pixel.
    let place = corner.uv * vec2f(textureDimensions(picture));
    let texels_a_pixel = max(length(dpdx(place)), length(dpdy(place)));
    let texel = textureSampleLevel(picture, picture_filter, corner.uv, log2(max(texels_a_pixel, 1.0)));
    let color = texel.rgb * decode_srgb(corner.color.rgb);

    // The target blends linear light, which makes dark paint thin and light paint bold. People choose an opacity, and
    // fonts their weight, for blending in sRGB, and this comes close to that.
    let asked = texel.a * corner.color.a;
    let alpha = mix(asked * (2.0 - asked), asked * sqrt(asked), sqrt(brightest(color)));
    return vec4f(color * alpha, alpha);
}
