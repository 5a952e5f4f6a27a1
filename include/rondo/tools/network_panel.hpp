// How a match is doing: its stage, its rollbacks, and the line to each peer.
#pragma once

#include <rondo/tools/tools.hpp>

namespace rondo::net {
class Match;
}

namespace rondo::tools {

/// `match` has its terms, and must outlive the panel.
[[nodiscard]] Panel networkPanel(const net::Match& match);

} // namespace rondo::tools
