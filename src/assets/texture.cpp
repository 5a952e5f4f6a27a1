#include <rondo/assets/texture.hpp>
#include <rondo/core/assert.hpp>
#include <rondo/core/srgb.hpp>

#include <array>
#include <cstring>

namespace rondo::assets {
namespace {

using Pixel = std::array<float, 4>;

/// Bytes that hold numbers from 0 to 1.
struct Numbers {
    static constexpr std::size_t kSize = 4;

    [[nodiscard]] static float decode(std::byte value) { return static_cast<float>(value) / 255; }
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and `lround` is a call
    [[nodiscard]] static int step(float value, int steps) { return static_cast<int>(value * steps + 0.5F); }

    [[nodiscard]] static Pixel load(const std::byte* from) {
        return {decode(from[0]), decode(from[1]), decode(from[2]), decode(from[3])};
    }
    static void store(const Pixel& pixel, std::byte* to) {
        for (std::size_t channel = 0; channel < 4; channel++) to[channel] = std::byte(step(pixel[channel], 255));
    }
    [[nodiscard]] static float weight(const Pixel&) { return 1; }
};

class Colors {
public:
    static constexpr std::size_t kSize = 4;

    Colors() {
        for (std::size_t level = 0; level < light_.size(); level++) {
            const double value = static_cast<double>(level) / 255;
            light_[level] = srgbToLight(value);
        }
        std::size_t level = 0;
        for (int step = 0; step <= kSteps; step++) {
            while (level < 255 && static_cast<float>(step) / kSteps > (light_[level] + light_[level + 1]) / 2) level++;
            encoded_[step] = std::byte(level);
        }
    }

    [[nodiscard]] Pixel load(const std::byte* from) const {
        const auto light = [&](int channel) { return light_[std::to_integer<std::size_t>(from[channel])]; };
        return {light(0), light(1), light(2), Numbers::decode(from[3])};
    }
    void store(const Pixel& pixel, std::byte* to) const {
        for (std::size_t channel = 0; channel < 3; channel++)
            to[channel] = encoded_[Numbers::step(pixel[channel], kSteps)];
        to[3] = std::byte(Numbers::step(pixel[3], 255));
    }
    /// What cannot be seen must not tint what can, but a wholly clear patch still needs a colour.
    [[nodiscard]] static float weight(const Pixel& pixel) { return pixel[3] + 1e-4F; }

private:
    static constexpr int kSteps = 8191; // enough to tell the darkest levels apart

    std::array<float, 256> light_{};
    std::array<std::byte, kSteps + 1> encoded_{};
};

struct Halves {
    static constexpr std::size_t kSize = 8;

    [[nodiscard]] static Pixel load(const std::byte* from) {
        std::array<std::uint16_t, 4> halves{};
        std::memcpy(halves.data(), from, kSize);
        return {fromHalf(halves[0]), fromHalf(halves[1]), fromHalf(halves[2]), fromHalf(halves[3])};
    }
    static void store(const Pixel& pixel, std::byte* to) {
        const std::array halves{toHalf(pixel[0]), toHalf(pixel[1]), toHalf(pixel[2]), toHalf(pixel[3])};
        std::memcpy(to, halves.data(), kSize);
    }
    [[nodiscard]] static float weight(const Pixel&) { return 1; }
};

/// Each new pixel averages the two by two that it covers, or three where a side is odd.
template <class Codec>
void halve(const Codec& codec, const std::byte* from, PixelSize large, std::byte* to, PixelSize small) {
    for (int y = 0; y < small.height; y++) {
        const int top = y * large.height / small.height;
        const int bottom = ((y + 1) * large.height + small.height - 1) / small.height;
        for (int x = 0; x < small.width; x++, to += Codec::kSize) {
            const int left = x * large.width / small.width;
            const int right = ((x + 1) * large.width + small.width - 1) / small.width;
            Pixel sum{};
            float weights = 0;
            for (std::ptrdiff_t row = top; row < bottom; row++) {
                for (int column = left; column < right; column++) {
                    const Pixel pixel = codec.load(from + (row * large.width + column) * Codec::kSize);
                    const float weight = Codec::weight(pixel);
                    for (std::size_t channel = 0; channel < 3; channel++) sum[channel] += pixel[channel] * weight;
                    sum[3] += pixel[3];
                    weights += weight;
                }
            }
            const auto count = static_cast<float>((bottom - top) * (right - left));
            codec.store({sum[0] / weights, sum[1] / weights, sum[2] / weights, sum[3] / count}, to);
        }
    }
}

template <class Codec>
void fillLevels(const Codec& codec, const TextureInfo& info, std::byte* pixels) {
    for (int level = 1; level < info.levels(); level++)
        halve(codec, pixels + info.offsetOf(level - 1), info.sizeOf(level - 1), pixels + info.offsetOf(level),
              info.sizeOf(level));
}

// A half's bits, moved up to where a float keeps them, are the same number times 2^-112.
constexpr int kHalfShift = 13;
constexpr float kHalfScale = 0x1p112F;

} // namespace

std::size_t TextureInfo::offsetOf(int level) const {
    std::size_t offset = 0;
    for (int larger = 0; larger < level; larger++) offset += bytesPerRow(larger) * sizeOf(larger).height;
    return offset;
}

void addMipmaps(const TextureInfo& info, std::vector<std::byte>& pixels) {
    RONDO_CHECK(pixels.size() == info.offsetOf(1));
    pixels.resize(info.offsetOf(info.levels()));
    static const Colors colors;
    switch (info.format) {
    case PixelFormat::Srgb8: return fillLevels(colors, info, pixels.data());
    case PixelFormat::Linear8: return fillLevels(Numbers{}, info, pixels.data());
    case PixelFormat::Half: return fillLevels(Halves{}, info, pixels.data());
    }
}

std::uint16_t toHalf(float light) {
    const float scaled = (light > 0 ? std::min(light, 65504.F) : 0) / kHalfScale;
    return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(scaled) + (1U << (kHalfShift - 1))) >> kHalfShift);
}

float fromHalf(std::uint16_t half) {
    return std::bit_cast<float>((half & 0x7fffU) << kHalfShift) * kHalfScale;
}

} // namespace rondo::assets
