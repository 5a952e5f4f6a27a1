#include "image.hpp"

#include <algorithm>
#include <cstring>

namespace rondo::behaviors::script {
namespace {

/// Differences are looked for in blocks of this size.
constexpr std::size_t kBlock = 32;

template <class Write>
struct Writer final : SnapshotWriter {
    explicit Writer(Write action) : write(action) {}
    void bytes(std::span<const std::byte> data) override { write(part++, data); }

    Write write;
    std::uint32_t part = 0;
};

template <class Read>
struct Reader final : SnapshotReader {
    explicit Reader(Read action) : read(action) {}
    void bytes(std::span<std::byte> data) override { read(part++, data); }

    Read read;
    std::uint32_t part = 0;
};

} // namespace

void BaseImage::take(const js::Runtime& runtime) {
    parts_.clear();
    Writer writer(
        [&](std::uint32_t, std::span<const std::byte> data) { parts_.emplace_back(data.begin(), data.end()); });
    runtime.save(writer);
}

void BaseImage::restoreInto(js::Runtime& runtime) const {
    Image().restoreInto(runtime, *this);
}

void Image::take(const js::Runtime& runtime, const BaseImage& base) {
    patches_.clear();
    bytes_.clear();
    Writer writer(
        [&](std::uint32_t part, std::span<const std::byte> data) { addPatches(part, data, base.parts_[part]); });
    runtime.save(writer);
    patches_.shrink_to_fit();
    bytes_.shrink_to_fit();
}

void Image::addPatches(std::uint32_t part, std::span<const std::byte> data, std::span<const std::byte> base) {
    for (std::size_t offset = 0; offset < data.size(); offset += kBlock) {
        const auto block = data.subspan(offset, std::min(kBlock, data.size() - offset));
        if (offset + block.size() <= base.size() && std::memcmp(block.data(), &base[offset], block.size()) == 0)
            continue;
        const bool adjoins = !patches_.empty() && patches_.back().part == part &&
                             patches_.back().offset + patches_.back().size == offset;
        if (!adjoins) patches_.push_back({part, static_cast<std::uint32_t>(offset), 0});
        patches_.back().size += block.size();
        bytes_.insert(bytes_.end(), block.begin(), block.end());
    }
}

void Image::restoreInto(js::Runtime& runtime, const BaseImage& base) const {
    auto patch = patches_.begin();
    const std::byte* patched = bytes_.data();
    Reader reader([&](std::uint32_t part, std::span<std::byte> data) {
        const std::vector<std::byte>& common = base.parts_[part];
        std::copy_n(common.data(), std::min(common.size(), data.size()), data.data());
        for (; patch != patches_.end() && patch->part == part; patched += patch->size, ++patch)
            std::memcpy(&data[patch->offset], patched, patch->size);
    });
    runtime.restore(reader);
}

} // namespace rondo::behaviors::script
