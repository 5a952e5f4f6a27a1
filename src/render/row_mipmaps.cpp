#include "row_mipmaps.hpp"

namespace rondo::render {
namespace {

constexpr std::size_t kPixel = 4;

/// `across` and `down` lead from a byte of `from` to the same of its neighbours, or are 0 where there are none.
void halveRow(const std::byte* from, std::size_t across, std::size_t down, std::span<std::byte> to) {
    const auto at = [&](std::size_t index) { return std::to_integer<int>(from[index]); };
    for (std::size_t pixel = 0; pixel < to.size(); pixel += kPixel, from += 2 * kPixel)
        for (std::size_t i = 0; i < kPixel; i++)
            to[pixel + i] =
                static_cast<std::byte>((at(i) + at(i + across) + at(i + down) + at(i + across + down) + 2) / 4);
}

} // namespace

void RowMipmaps::add(std::span<const std::byte> rows, Renderer& renderer, const Texture& texture) {
    levels_[0].waiting.insert(levels_[0].waiting.end(), rows.begin(), rows.end());
    for (int index = 1; index < info_.levels(); index++) {
        std::vector<std::byte>& source = levels_[index - 1].waiting;
        Level& level = levels_[index];
        const auto [width, height] = info_.sizeOf(index - 1);
        const std::size_t sourceRow = info_.bytesPerRow(index - 1), row = info_.bytesPerRow(index);
        const std::size_t down = height > 1 ? sourceRow : 0, count = source.size() / (sourceRow + down);

        level.waiting.resize(level.waiting.size() + count * row);
        const std::span<std::byte> made = std::span(level.waiting).last(count * row);
        for (std::size_t y = 0; y < count; y++)
            halveRow(&source[y * (sourceRow + down)], width > 1 ? kPixel : 0, down, made.subspan(y * row, row));
        source.erase(source.begin(), source.begin() + static_cast<std::ptrdiff_t>(count * (sourceRow + down)));
        renderer.writeRows(texture, index, level.written, made);
        level.written += static_cast<int>(count);
    }
}

} // namespace rondo::render
