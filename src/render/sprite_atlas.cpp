#include "sprite_atlas.hpp"

#include <cmath>

namespace rondo::render {
namespace {

constexpr int kLeastSide = 512;
/// What was drawn within this many frames is likely to be drawn again.
constexpr std::uint64_t kRecent = 600;
constexpr std::array kSourceSlots{gpu::Slot::Image};

} // namespace

PixelSize SpriteAtlas::Picture::size() const {
    const auto halved = [this](int side) { return (side + (1 << level) - 1) >> level; };
    return {halved(texture->info.size.width), halved(texture->info.size.height)};
}

SpriteAtlas::Entry SpriteAtlas::Cursor::take(PixelSize size) {
    if (x + size.width > side) *this = {side, page, 0, y + rowHeight};
    if (y + size.height > side) *this = {side, page + 1};
    rowHeight = std::max(rowHeight, size.height);
    x += size.width;
    return {page, {x - size.width, y, size}};
}

bool SpriteAtlas::append(std::span<const Picture> pictures) {
    return std::ranges::all_of(pictures, [this](const Picture& picture) {
        if (entries_.contains(keyOf(picture))) return true;
        const PixelSize size = picture.size();
        if (std::max(size.width, size.height) > cursor_.side) return false;
        return entries_.emplace(keyOf(picture), cursor_.take(size)).first->second.page < pages_.size();
    });
}

Status SpriteAtlas::repack(std::span<const Picture> pictures) {
    std::vector<const Picture*> tallestFirst;
    int side = kLeastSide;
    double area = 0;
    for (const Picture& picture : pictures) {
        tallestFirst.push_back(&picture);
        entries_.erase(keyOf(picture));
        const auto [width, height] = picture.size();
        side = std::max({side, width, height});
        area += 1.0 * width * height;
    }
    for (const auto& [key, entry] : entries_)
        if (entry.lastFrame + kRecent > frame_) area += 1.0 * entry.area.size.width * entry.area.size.height;
    std::ranges::stable_sort(tallestFirst, std::greater(), [](const Picture* it) { return it->size().height; });

    side = std::max(side, static_cast<int>(std::min<double>(std::sqrt(1.5 * area), gpu::kMaxTextureSize)));
    for (side = static_cast<int>(std::bit_ceil<unsigned>(side));; side *= 2) {
        entries_.clear();
        cursor_ = {side};
        for (const Picture* picture : tallestFirst) entries_.emplace(keyOf(*picture), cursor_.take(picture->size()));
        if (cursor_.page == 0 || side >= gpu::kMaxTextureSize) break;
    }

    if (!filter_) RONDO_TRY(keep(filter_, device_.createSampler({})));
    pages_.clear();
    while (pages_.size() <= cursor_.page) {
        Page page;
        RONDO_TRY(keep(page.texture, device_.createTexture({{side, side}, gpu::Format::Rgba8, 1, 1, true})));
        RONDO_TRY(page.group.bind(device_, kSlots, {page.texture, filter_}));
        pages_.push_back(std::move(page));
    }
    return {};
}

Status SpriteAtlas::copy(const Picture& picture, const Entry& entry) {
    if (!copying_)
        RONDO_TRY(keep(copying_, device_.createPipeline({.shader = shaderOf({"atlas.wgsl"}),
                                                         .groups = {kSourceSlots},
                                                         .colorFormat = gpu::Format::Rgba8,
                                                         .faces = {.both = true}})));
    const gpu::Resource source(picture.texture->texture);
    RONDO_TRY(keep(sources_.emplace_back(), device_.createBindings(kSourceSlots, {&source, 1})));
    const gpu::Draw draw{.pipeline = copying_.get(),
                         .groups = {sources_.back().get()},
                         .first = 3 * static_cast<std::uint32_t>(picture.level),
                         .viewport = entry.area};
    device_.record({.color = pages_[entry.page].texture.get(), .draws = {&draw, 1}});
    return {};
}

Status SpriteAtlas::place(std::span<Picture> pictures) {
    frame_++;
    sources_.clear();
    if (!append(pictures)) {
        if (Status packed = repack(pictures); !packed) {
            entries_.clear();
            cursor_ = {};
            return packed;
        }
    }
    for (Picture& picture : pictures) {
        Entry& entry = entries_.find(keyOf(picture))->second;
        if (entry.writes != picture.texture->writes) RONDO_TRY(copy(picture, entry));
        entry.writes = picture.texture->writes;
        entry.lastFrame = frame_;
        picture.page = entry.page;
        picture.x = entry.area.x;
        picture.y = entry.area.y;
    }
    return {};
}

} // namespace rondo::render
