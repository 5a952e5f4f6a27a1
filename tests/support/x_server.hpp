#pragma once

#include <string>
#include <vector>

namespace rondo::test {

/// Points DISPLAY at a new Xvfb with these arguments, which lasts as long as this thread. False if there is none.
bool startXServer(std::vector<std::string> arguments);

} // namespace rondo::test
