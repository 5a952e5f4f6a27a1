#pragma once

namespace rondo::player {

/// Points DISPLAY at an X server that lasts as long as this process. False if there is no Xvfb.
bool useDisplay();

} // namespace rondo::player
