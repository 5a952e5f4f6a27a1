// Script classes written in C++.
#pragma once

namespace rondo::scripts {

/// The C++ script classes of a game, by name.
class NativeClasses {};

} // namespace rondo::scripts
