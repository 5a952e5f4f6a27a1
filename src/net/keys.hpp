// Signing packets. This is the only code that names libsodium.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace rondo::net {

using Key = std::array<unsigned char, 16>;

/// From the system, so that nobody can guess it.
[[nodiscard]] std::uint64_t secretNumber();
/// A key that only those who know the code and all of the numbers can make.
[[nodiscard]] Key keyOf(std::string_view code, std::initializer_list<std::uint64_t> numbers);
[[nodiscard]] std::uint64_t sign(const Key& key, std::string_view bytes);

} // namespace rondo::net
