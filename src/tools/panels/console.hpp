// What the game has logged and reported.
#pragma once

#include "desk.hpp"

namespace rondo::tools {

class Console {
public:
    void draw(Desk& desk);

private:
    [[nodiscard]] bool passes(const Journal::Line& line) const;

    std::string search_;
    bool onlyProblems_ = false;
    std::vector<const Journal::Line*> shown_; ///< Kept for its memory.
};

} // namespace rondo::tools
