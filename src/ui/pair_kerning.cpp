#include "pair_kerning.hpp"

#include <algorithm>
#include <bit>

namespace rondo::ui {
namespace {

constexpr std::size_t kPairLookup = 2, kExtensionLookup = 9;
constexpr std::size_t kAdvanceBit = 4; ///< In the format of a value.
/// Far more than any real font has. They keep a damaged one from being slow.
constexpr std::size_t kMostSubtables = 128, kMostInFeature = 32;

std::size_t sizeOfValue(std::size_t format) {
    return 2 * static_cast<std::size_t>(std::popcount(format & 0xff));
}

} // namespace

PairKerning::PairKerning(std::string table) : table_(std::move(table)) {
    const std::size_t features = follow(0, 6), lookups = follow(0, 8);
    std::vector<bool> wanted(word(lookups));
    for (std::size_t i = 0; i < word(features); i++) {
        const std::size_t record = 2 + 6 * i, feature = follow(features, record + 4);
        if (features + record > table_.size() || table_.compare(features + record, 4, "kern") != 0) continue;
        for (std::size_t j = 0; j < std::min(word(feature + 2), kMostInFeature); j++)
            if (const std::size_t index = word(feature + 4 + 2 * j); index < wanted.size()) wanted[index] = true;
    }
    for (std::size_t index = 0; index < wanted.size(); index++)
        if (wanted[index]) addLookup(follow(lookups, 2 + 2 * index));
}

void PairKerning::addLookup(std::size_t lookup) {
    for (std::size_t i = 0; i < std::min(word(lookup + 4), kMostSubtables) && subtables_.size() < kMostSubtables; i++) {
        const std::size_t subtable = follow(lookup, 6 + 2 * i);
        if (word(lookup) == kPairLookup) subtables_.push_back(subtable);
        if (word(lookup) == kExtensionLookup && word(subtable + 2) == kPairLookup)
            subtables_.push_back(subtable + (word(subtable + 4) << 16 | word(subtable + 6)));
    }
}

std::size_t PairKerning::word(std::size_t at) const {
    if (at + 2 > table_.size()) return 0;
    return static_cast<unsigned char>(table_[at]) << 8 | static_cast<unsigned char>(table_[at + 1]);
}

std::optional<std::size_t> PairKerning::search(std::size_t list, std::size_t stride, std::size_t glyph) const {
    std::size_t low = 0, high = word(list);
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (word(list + 2 + middle * stride) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? std::optional(list + 2 + (low - 1) * stride) : std::nullopt;
}

std::optional<std::size_t> PairKerning::placeIn(std::size_t coverage, std::size_t glyph) const {
    const bool hasRanges = word(coverage) == 2;
    const std::optional<std::size_t> record = search(coverage + 2, hasRanges ? 6 : 2, glyph);
    if (!record || glyph > word(*record + (hasRanges ? 2 : 0))) return std::nullopt;
    return hasRanges ? word(*record + 4) + glyph - word(*record) : (*record - coverage - 4) / 2;
}

std::size_t PairKerning::classIn(std::size_t classes, std::size_t glyph) const {
    if (word(classes) == 1) {
        const std::size_t index = glyph - word(classes + 2);
        return index < word(classes + 4) ? word(classes + 6 + 2 * index) : 0;
    }
    const std::optional<std::size_t> range = search(classes + 2, 6, glyph);
    return range && glyph <= word(*range + 2) ? word(*range + 4) : 0;
}

std::optional<int> PairKerning::lookUp(std::size_t subtable, std::size_t left, std::size_t right) const {
    const std::optional<std::size_t> place = placeIn(follow(subtable, 2), left);
    if (!place) return std::nullopt;
    const std::size_t format = word(subtable + 4), size = sizeOfValue(format) + sizeOfValue(word(subtable + 6));
    std::size_t value = 0;
    if (word(subtable) == 1) {
        const std::optional<std::size_t> pair = search(follow(subtable, 10 + 2 * *place), 2 + size, right);
        if (!pair || word(*pair) != right) return std::nullopt;
        value = *pair + 2;
    } else {
        const std::size_t row = classIn(follow(subtable, 8), left), column = classIn(follow(subtable, 10), right);
        value = subtable + 16 + (row * word(subtable + 14) + column) * size;
    }
    if ((format & kAdvanceBit) == 0) return 0;
    return static_cast<std::int16_t>(word(value + sizeOfValue(format & (kAdvanceBit - 1))));
}

int PairKerning::between(std::uint32_t left, std::uint32_t right) const {
    for (const std::size_t subtable : subtables_)
        if (const std::optional<int> change = lookUp(subtable, left, right)) return *change;
    return 0;
}

} // namespace rondo::ui
