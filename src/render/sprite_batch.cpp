#include "sprite_batch.hpp"

#include "linear.hpp"

#include <numeric>
#include <utility>

namespace rondo::render {
namespace {

constexpr std::array<std::uint32_t, 6> kCorners{0, 1, 2, 2, 1, 3};
constexpr std::uint8_t kSmooth = 1, kUnlit = 2;
constexpr std::size_t kGlow = 1; ///< Its place in an instance's style.

constexpr gpu::Attribute kAttributes[] = {{0, gpu::Attribute::Type::Float3, offsetof(SpriteInstance, corner)},
                                          {1, gpu::Attribute::Type::Float3, offsetof(SpriteInstance, across)},
                                          {2, gpu::Attribute::Type::Float3, offsetof(SpriteInstance, down)},
                                          {3, gpu::Attribute::Type::Uint16x4, offsetof(SpriteInstance, frame)},
                                          {4, gpu::Attribute::Type::Unorm8x4, offsetof(SpriteInstance, tint)},
                                          {5, gpu::Attribute::Type::Unorm8x4, offsetof(SpriteInstance, style)}};
constexpr gpu::StreamLayout kStreams[] = {{sizeof(SpriteInstance), kAttributes, true}};

std::array<std::uint8_t, 4> toBytes(Float4 values) {
    return narrowed<std::uint8_t>(nearestSteps(values, 255));
}

std::array<std::uint8_t, 4> toBytes(Color color) {
    return toBytes(Float4{color.r, color.g, color.b, color.a});
}

/// Neighbours work out the edge that they share by different sums, so the tie is moved off the halves, where edges
/// often lie.
double nearestPixel(double position) {
    return std::floor(position + 0.50137);
}

Frame partWithin(Frame frame, PixelSize size) {
    if (frame.width <= 0 || frame.height <= 0) return {0, 0, size.width, size.height};
    if (frame.x < 0 || frame.y < 0) return {};
    return {frame.x, frame.y, std::min(frame.width, size.width - frame.x),
            std::min(frame.height, size.height - frame.y)};
}

/// How many times to halve a frame, so that a pixel of the picture covers under two of its own.
int levelFor(const Sprite& sprite, Frame frame, double pixel) {
    const double wide = frame.width * pixel, high = frame.height * pixel;
    const double right = dot(sprite.right, sprite.right), up = dot(sprite.up, sprite.up);
    const auto isDense = [&](int level) {
        const int area = 1 << 2 * level;
        return wide * wide >= right * area && high * high >= up * area &&
               std::min(frame.width, frame.height) >> level > 2;
    };
    int level = 0;
    while (level < TextureResource::kMostHalvings && isDense(level + 1)) level++;
    return level;
}

/// The halved pixels that lie wholly inside it.
std::array<std::uint16_t, 4> halved(Frame frame, int level) {
    const int round = (1 << level) - 1, x = (frame.x + round) >> level, y = (frame.y + round) >> level;
    const auto narrow = [](int value) { return static_cast<std::uint16_t>(value); };
    return {narrow(x), narrow(y), narrow(((frame.x + frame.width) >> level) - x),
            narrow(((frame.y + frame.height) >> level) - y)};
}

std::uint64_t rankOf(std::int16_t layer) {
    return layer + 0x8000;
}

/// Falls as the depth rises.
std::uint64_t nearnessOf(double depth) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(depth));
    return bits >> 31 ? bits : ~bits & 0x7fff'ffff;
}

} // namespace

gpu::PipelineDesc SpriteBatch::pipelineFor(std::span<const gpu::Slot> firstGroup) {
    return {.streams = kStreams, .groups = {firstGroup, SpriteAtlas::kSlots}, .faces = {.both = true}, .blended = true};
}

void SpriteBatch::begin(const View& view, bool flat) {
    view_ = view;
    flat_ = flat;
}

void SpriteBatch::clear() {
    for (const SpriteAtlas::Picture& picture : pictures_) picture.texture->pictures[flat_] = {};
    pictures_.clear();
    instances_.clear();
    items_.clear();
    anyAdds_ = false;
    glowingCount_ = 0;
}

std::optional<SpriteInstance> SpriteBatch::placeFlat(const Sprite& sprite) const {
    const double perUnit = 1 / view_.pixelAt(0), width = view_.size().width, height = view_.size().height;
    const auto inPixels = [&](Vec3 v) { return Vec3{dot(v, view_.right()), -dot(v, view_.up()), 0} * perUnit; };
    const Vec3 centre = inPixels(sprite.centre - view_.origin());
    Vec3 across = inPixels(sprite.right), down = -inPixels(sprite.up);
    const double wide = std::abs(across.x) + std::abs(down.x), high = std::abs(across.y) + std::abs(down.y);
    if (!(2 * std::abs(centre.x) < width + wide && 2 * std::abs(centre.y) < height + high && wide + high < 1e15))
        return std::nullopt;

    Vec3 corner = centre - (across + down) * 0.5 + Vec3{width / 2, height / 2, 0};
    if (sprite.snaps && std::abs(across.y) + std::abs(down.x) < 1e-3) {
        const double right = nearestPixel(corner.x + across.x), bottom = nearestPixel(corner.y + down.y);
        corner = {nearestPixel(corner.x), nearestPixel(corner.y), 0};
        across = {right - corner.x, 0, 0};
        down = {0, bottom - corner.y, 0};
    }
    const Vec3 toClip{2 / width, -2 / height, 0};
    return SpriteInstance{.corner = toFloats(corner * toClip + Vec3{-1, 1, 0}),
                          .across = toFloats(across * toClip),
                          .down = toFloats(down * toClip),
                          .tint = toBytes(sprite.tint)};
}

bool SpriteBatch::add(const Texture& texture, const Sprite& sprite) {
    const Frame frame = partWithin(sprite.frame, texture->info.size);
    if (frame.width <= 0 || frame.height <= 0 || !(sprite.tint.a > 0)) return false;

    double depth = 0;
    if (flat_) {
        const std::optional<SpriteInstance> placed = placeFlat(sprite);
        if (!placed) return false;
        instances_.push_back(*placed);
    } else {
        const Vec3 centre = sprite.centre - view_.origin();
        const double reach = std::sqrt((dot(sprite.right, sprite.right) + dot(sprite.up, sprite.up)) / 2);
        if (!view_.draws({centre, reach})) return false;
        depth = view_.depthOf(centre);
        instances_.push_back({.corner = toFloats(centre + (sprite.up - sprite.right) * 0.5),
                              .across = toFloats(sprite.right),
                              .down = toFloats(-sprite.up),
                              .tint = toBytes(sprite.tint)});
    }
    const int level = levelFor(sprite, frame, view_.pixelAt(std::max(depth, 0.0)));
    SpriteInstance& instance = instances_.back();
    instance.frame = halved(frame, level);
    instance.style = toBytes(Float4{sprite.flash, sprite.glow / 4, sprite.additive ? 1.0F : 0.0F, 0});
    instance.style[3] = (sprite.smooth ? kSmooth : 0) | (sprite.unlit ? kUnlit : 0);
    anyAdds_ |= sprite.additive;
    glowingCount_ += flat_ && instance.style[kGlow] > 0;

    const std::uint64_t layer = rankOf(sprite.layer);
    items_.push_back({flat_ ? layer << 32 | sprite.order : nearnessOf(depth) << 16 | layer,
                      static_cast<std::uint32_t>(items_.size()), pictureOf(texture, level)});
    return true;
}

std::uint32_t SpriteBatch::pictureOf(const Texture& texture, int level) {
    std::uint32_t& number = texture->pictures[flat_][level];
    if (number == 0) {
        pictures_.push_back({texture, level});
        number = pictures_.size();
    }
    return number - 1;
}

/// By radix, which is stable, and passes over the digits that all keys share.
void SpriteBatch::sort() {
    constexpr int kBits = 8, kDigits = 1 << kBits;
    if (std::ranges::is_sorted(items_, {}, &Item::key)) return;
    std::uint64_t differing = 0;
    for (const Item& item : items_) differing |= item.key ^ items_[0].key;
    spare_.resize(items_.size());
    for (int shift = 0; differing >> shift != 0; shift += kBits) {
        if ((differing >> shift) % kDigits == 0) continue;
        std::array<std::uint32_t, kDigits> next{};
        for (const Item& item : items_) next[(item.key >> shift) % kDigits]++;
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const Item& item : items_) spare_[next[(item.key >> shift) % kDigits]++] = item;
        items_.swap(spare_);
    }
}

gpu::Draw SpriteBatch::send(std::span<const SpriteInstance> instances) {
    return {.streams = {stream_.append(device_, std::as_bytes(instances))},
            .indices = corners_.get(),
            .count = kCorners.size(),
            .instances = static_cast<std::uint32_t>(instances.size())};
}

void SpriteBatch::send(std::span<const Item> items, std::vector<gpu::Draw>& calls) {
    calls.clear();
    while (!items.empty()) {
        const std::size_t page = pictures_[items[0].picture].page;
        sorted_.clear();
        for (const Item& item : items) {
            const SpriteAtlas::Picture& picture = pictures_[item.picture];
            if (picture.page != page) break;
            SpriteInstance& instance = sorted_.emplace_back(instances_[item.instance]);
            instance.frame[0] += picture.x;
            instance.frame[1] += picture.y;
        }
        calls.emplace_back(send(sorted_)).groups[1] = atlas_.page(page);
        items = items.subspan(sorted_.size());
    }
}

Result<SpriteBatch::Calls*> SpriteBatch::upload(bool splits, std::span<const SpriteInstance> others) {
    if (!corners_) RONDO_TRY(keep(corners_, render::upload(device_, gpu::BufferUse::Indices, bytesOf(kCorners))));
    RONDO_TRY(atlas_.place(pictures_));
    RONDO_TRY(stream_.begin(device_, (size() + glowingCount_ + others.size()) * sizeof(SpriteInstance)));
    sort();
    const auto front = splits ? std::ranges::lower_bound(items_, rankOf(0) << 32, {}, &Item::key) : items_.begin();
    send({items_.begin(), front}, calls_.behind);
    send({front, items_.end()}, calls_.inFront);

    spare_.clear();
    if (glowingCount_ > 0)
        std::ranges::copy_if(items_, std::back_inserter(spare_),
                             [this](const Item& item) { return instances_[item.instance].style[kGlow] > 0; });
    send(spare_, calls_.glowing);
    calls_.others = send(others);
    stream_.end(device_);
    return &calls_;
}

} // namespace rondo::render
