// What depends on how Jolt is packaged. library.cpp does it with the shared library, and web/solver/ with the npm
// package. The other files here serve both, and so give the same bits.
#pragma once

#include "jolt/jolt.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace rondo::physics::rigid {

/// Readies Jolt, once in a process.
void startJolt();

struct SystemDesc {
    std::uint32_t threads, maxBodies, maxPairs, maxContacts;
    // These must outlive the system.
    const JPH::BroadPhaseLayerInterface* layers;
    const JPH::ObjectVsBroadPhaseLayerFilter* treeFilter;
    const JPH::ObjectLayerPairFilter* layerFilter;
};

/// Owns a system and the threads that step it.
class Stepper {
public:
    explicit Stepper(const SystemDesc& desc);
    ~Stepper();

    [[nodiscard]] JPH::PhysicsSystem& system();
    [[nodiscard]] JPH::EPhysicsUpdateError step(float seconds, JPH::TempAllocator& memory);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::physics::rigid
