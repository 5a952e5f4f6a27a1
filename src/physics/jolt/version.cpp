#include <rondo/core/text.hpp>
#include <rondo/physics/version.hpp>

#include <Jolt/Core/Core.h>

namespace rondo::physics {

std::string libraryVersion() {
    return format("Jolt {}.{}.{}", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
}

} // namespace rondo::physics
