// What the verbs that a person plays have in common.
#pragma once

#include "session.hpp"

#include <rondo/player/overlay.hpp>
#include <rondo/player/player.hpp>

namespace rondo::cli {

void warnOfUnboundActions(Session& session);
/// After `load`.
void useSavesOnDisk(Session& session);
/// They refer to the session.
[[nodiscard]] player::WindowOptions windowOptions(Session& session, const Arguments& arguments,
                                                  player::Overlay* overlay);

} // namespace rondo::cli
