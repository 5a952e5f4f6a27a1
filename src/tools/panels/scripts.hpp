// The game's source, where it went wrong, and how near it is to its limits.
#pragma once

#include "desk.hpp"

namespace rondo::tools {

class Scripts {
public:
    void draw(Desk& desk);
    /// The files have changed, or the game has got past its error.
    void forgetError();

private:
    void drawChooser(const SourceFiles& files);
    [[nodiscard]] const SourceFile* shownFile(const SourceFiles& files);

    Spot spot_;
    SourceFiles saved_; ///< For a spot that is on the disk.
    bool scrolls_ = false;
};

} // namespace rondo::tools
