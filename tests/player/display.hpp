#pragma once

#include "support/x_server.hpp"

namespace rondo::player {

/// Points DISPLAY at an X server that lasts as long as this process. False if there is no Xvfb.
inline bool useDisplay() {
    static const bool started = test::startXServer({"-screen", "0", "640x480x24"});
    return started;
}

} // namespace rondo::player
