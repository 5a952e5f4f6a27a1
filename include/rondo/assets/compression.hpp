// Baked files as an exported game has them. `Model::open` takes either form. See docs/baked-format.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rondo::assets {

inline constexpr std::string_view kCompressedMagic = "\x89RONDOZ\n";
/// A compressed file is read whole, so one that would be larger than this is left to stream.
inline constexpr std::uint64_t kMostCompressedBytes = 64 << 20;

/// Gives the file back as it is if it is too large, or would not halve.
[[nodiscard]] std::string compressBaked(std::string file);
/// Of a file that starts with `kCompressedMagic`. Nothing if it is damaged.
[[nodiscard]] std::optional<std::string> expandBaked(std::string_view file);

} // namespace rondo::assets
