#include "jolt/library.hpp"

#include <rondo/core/assert.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/RegisterTypes.h>

namespace rondo::physics::rigid {
namespace {

void ignoreTrace(const char*, ...) {}

std::unique_ptr<JPH::JobSystem> makeJobSystem(std::uint32_t threads) {
    if (threads == 1) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, 1, static_cast<int>(threads) - 1);
}

} // namespace

void startJolt() {
    [[maybe_unused]] static const bool started = [] {
        if (JPH::Factory::sInstance) return true; // the program uses Jolt itself, too
        RONDO_CHECK(JPH::VerifyJoltVersionID());
        JPH::RegisterDefaultAllocator();
        JPH::Trace = ignoreTrace;
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
        return true;
    }();
}

struct Stepper::Parts {
    std::unique_ptr<JPH::JobSystem> jobs;
    JPH::PhysicsSystem system;
};

Stepper::Stepper(const SystemDesc& desc) : parts_(std::make_unique<Parts>()) {
    parts_->jobs = makeJobSystem(desc.threads);
    parts_->system.Init(desc.maxBodies, 1, desc.maxPairs, desc.maxContacts, *desc.layers, *desc.treeFilter,
                        *desc.layerFilter);
}

Stepper::~Stepper() = default;

JPH::PhysicsSystem& Stepper::system() {
    return parts_->system;
}

JPH::EPhysicsUpdateError Stepper::step(float seconds, JPH::TempAllocator& memory) {
    return parts_->system.Update(seconds, 1, &memory, parts_->jobs.get());
}

} // namespace rondo::physics::rigid
