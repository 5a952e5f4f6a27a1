// "Run 10 s": starts a trial, and shows what came of it.
#pragma once

#include "desk.hpp"
#include "trial.hpp"

namespace rondo::tools {

class Trials {
public:
    /// With the next seed, unless one is running.
    void start(Desk& desk);
    void draw(Desk& desk);

private:
    [[nodiscard]] bool isRunning() const { return trial_ && !trial_->outcome(); }
    void drawOutcome(Desk& desk, const Trial::Outcome& outcome) const;

    std::optional<Trial> trial_;
};

} // namespace rondo::tools
