// A profile's figures, as several panels show them.
#pragma once

#include "profile.hpp"

namespace rondo::tools {

struct RuleCost {
    std::string_view name, kind;
    const Profile::Entry* entry;
};

/// The systems, script classes and behaviors, in no order.
[[nodiscard]] std::vector<RuleCost> rulesOf(const Profile& profile);

inline constexpr float kLimitsWidth = 250;

/// A meter for each of the game's limits, and for the rules that come nearest to theirs.
/// `atMost` shows the most that has been used, in place of the latest.
void drawLimits(const Profile& profile, bool atMost);

} // namespace rondo::tools
