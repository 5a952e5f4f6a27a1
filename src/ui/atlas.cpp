#include "atlas.hpp"

#include <rondo/render/renderer.hpp>

#include <algorithm>
#include <utility>

namespace rondo::ui {
namespace {

/// Clear pixels between glyphs, for those that are drawn enlarged.
constexpr int kGutter = 2;

} // namespace

std::size_t Atlas::KeyHash::operator()(const Key& key) const {
    const GlyphForm& form = key.form;
    std::size_t hash = key.face;
    for (const std::int64_t part : std::initializer_list<std::int64_t>{form.glyph, form.size, form.outline, form.shift})
        hash = hash * 1'000'003 + static_cast<std::size_t>(part);
    return hash * 2 + form.bold;
}

void Atlas::Page::wipe() {
    constexpr std::array<std::uint8_t, 4> kOpaque{255, 255, 255, 255};
    coverage.assign(std::size_t{kSide} * kSide, 0);
    rows.clear();
    Entry white{.width = 2, .height = 2};
    if (reserve(white)) write(white, kOpaque);
}

bool Atlas::Page::reserve(Entry& entry) {
    const int width = entry.width + kGutter, height = (entry.height + kGutter + 7) / 8 * 8;
    auto row = std::ranges::find_if(rows, [&](const Row& it) {
        return it.height >= height && it.height <= height + height / 4 && it.filled + width <= kSide;
    });
    if (row == rows.end()) {
        const int top = rows.empty() ? 0 : rows.back().top + rows.back().height;
        if (top + height > kSide) return false;
        row = rows.insert(rows.end(), {top, height, 0});
    }
    entry.x = std::exchange(row->filled, row->filled + width);
    entry.y = row->top;
    return true;
}

void Atlas::Page::write(const Entry& entry, std::span<const std::uint8_t> pixels) {
    for (int row = 0; row < entry.height; row++)
        std::ranges::copy(pixels.subspan(row * entry.width, entry.width), &coverage[(entry.y + row) * kSide + entry.x]);
    // With the gutters, where the texture may still have what was there before a wipe.
    dirtyTop = std::min(dirtyTop, std::max(entry.y - kGutter, 0));
    dirtyBottom = std::max(dirtyBottom, entry.y + entry.height + kGutter);
}

bool Atlas::place(Entry& entry) {
    for (entry.page = 0; entry.page < std::ssize(pages_); entry.page++)
        if (pages_[entry.page].reserve(entry)) return true;

    if (pages_.size() < Painter::kMaxPages) {
        using enum assets::Wrap;
        Result<render::Texture> texture =
            renderer_.createBlankTexture({.size = {kSide, kSide}, .wrapU = Clamp, .wrapV = Clamp});
        if (!texture) return false; // The frame will fail too, and say why.
        pages_.push_back({.texture = std::move(*texture)});
    } else {
        entry.page = static_cast<int>(std::ranges::min_element(pages_, {}, &Page::lastUsed) - pages_.begin());
        if (pages_[entry.page].lastUsed == frame_) return false;
        std::erase_if(entries_, [&](const auto& held) { return held.second.page == entry.page; });
    }
    pages_[entry.page].wipe();
    return pages_[entry.page].reserve(entry);
}

const Atlas::Entry* Atlas::find(Face& face, const GlyphForm& form) {
    const Key key{face.serial(), form};
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        if (fullAt_ == frame_) return nullptr;
        face.draw(form, kSide / 4 * 3, bitmap_);
        // An empty glyph takes a little room too, which bounds the number of entries.
        Entry entry{.width = bitmap_.width, .height = bitmap_.height, .left = bitmap_.left, .top = bitmap_.top};
        if (!place(entry)) {
            fullAt_ = frame_;
            return nullptr;
        }
        pages_[entry.page].write(entry, bitmap_.coverage);
        found = entries_.emplace(key, entry).first;
    }
    recent_ = found->second.page;
    pages_[recent_].lastUsed = frame_;
    return &found->second;
}

void Atlas::flush() {
    for (Page& page : pages_) {
        const int top = std::exchange(page.dirtyTop, kSide), bottom = std::exchange(page.dirtyBottom, 0);
        if (top >= bottom) continue;
        texels_.resize((bottom - top) * kSide);
        for (std::size_t i = 0; i < texels_.size(); i++) texels_[i] = {255, 255, 255, page.coverage[top * kSide + i]};
        renderer_.writeRows(page.texture, 0, top, std::as_bytes(std::span(texels_)));
    }
}

const render::Texture& Atlas::recent() const {
    static const render::Texture kNone;
    return pages_.empty() ? kNone : pages_[recent_].texture;
}

} // namespace rondo::ui
