// The wrapping that slots and saved games share. It is JSON, in a fixed form that can be checked before it is parsed:
//
//     {"rondo":"saved game","format":1,"size":2,"checksum":"0123456789abcdef","body":{}}
#pragma once

#include <rondo/core/error.hpp>

namespace rondo::sim {

struct Seal {
    std::string_view kind; ///< As the file has it, and as messages call it.
    std::uint32_t format;  ///< The newest.

    [[nodiscard]] std::string wrap(std::string_view body) const;
    /// Whether the bytes begin as such a file does, as far as they go.
    [[nodiscard]] bool marks(std::string_view bytes) const;
    /// Gives a part of `bytes`. The errors are `save.not-a-save`, `save.newer-format`, `save.truncated` and
    /// `save.corrupted`.
    [[nodiscard]] Result<std::string_view> unwrap(std::string_view bytes) const;
};

/// The body of a slot's file is `{"data": ..., "snapshot": ...}`. Format 1 had no seal.
inline constexpr Seal kSlotSeal{"slot", 2};

} // namespace rondo::sim
