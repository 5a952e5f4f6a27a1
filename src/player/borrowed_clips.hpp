// Clips that one model plays from another's file. Their tracks go to the nodes of the same names.
#pragma once

#include <rondo/assets/shelf.hpp>

namespace rondo::player {

class BorrowedClips {
public:
    struct Borrowed {
        assets::Clip clip; ///< With no tracks if it cannot be had.
        double seconds = 0;
    };

    /// `shelf` may be null. Unless it `waits`, a clip whose file is still loading is null.
    BorrowedClips(assets::Shelf* shelf, bool waits) : shelf_(shelf), waits_(waits) {}

    /// `name` is a path, '#', and the name of a clip there.
    [[nodiscard]] const Borrowed* find(std::string_view name, const assets::Model& borrower);

private:
    assets::Shelf* shelf_;
    bool waits_;
    std::uint64_t revision_ = 0; ///< The shelf's, when the clips were read.
    /// By the hash of the name, and the digest of the borrower's outline.
    std::map<std::pair<std::uint64_t, std::uint64_t>, Borrowed> clips_;
};

} // namespace rondo::player
