// What a peer says when its match is over.
#pragma once

#include "session.hpp"

#include <rondo/net/match.hpp>

namespace rondo::cli {

/// After a desync it also leaves a replay. `match` is null if there never was one.
void reportMatch(Session& session, const net::Match* match, const Arguments& arguments);

} // namespace rondo::cli
