// Kerning from a font's GPOS table, which is where most fonts now keep it, and which FreeType does not read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rondo::ui {

/// It trusts nothing in the table: what lies outside it reads as zero.
class PairKerning {
public:
    explicit PairKerning(std::string table = {});

    /// In the font's units.
    [[nodiscard]] int between(std::uint32_t left, std::uint32_t right) const;

private:
    [[nodiscard]] std::size_t word(std::size_t at) const;
    /// Follows the offset that is `field` bytes into what starts at `base`.
    [[nodiscard]] std::size_t follow(std::size_t base, std::size_t field) const { return base + word(base + field); }
    /// The last of a sorted list's records whose first word is not above `glyph`. The list starts with their number.
    [[nodiscard]] std::optional<std::size_t> search(std::size_t list, std::size_t stride, std::size_t glyph) const;
    [[nodiscard]] std::optional<std::size_t> placeIn(std::size_t coverage, std::size_t glyph) const;
    [[nodiscard]] std::size_t classIn(std::size_t classes, std::size_t glyph) const;
    [[nodiscard]] std::optional<int> lookUp(std::size_t subtable, std::size_t left, std::size_t right) const;
    void addLookup(std::size_t lookup);

    std::string table_;
    std::vector<std::size_t> subtables_;
};

} // namespace rondo::ui
