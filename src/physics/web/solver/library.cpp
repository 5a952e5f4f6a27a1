// A system from the package, which makes one only inside its own class `JoltInterface`.
#include "jolt/library.hpp"

#include "web/solver/module.hpp"

#include <rondo/core/assert.hpp>

#include <Jolt/Physics/PhysicsUpdateContext.h>

namespace rondo::physics::rigid {

// These two have the layouts of the package's classes.

struct JoltSettings {
    std::uint32_t maxBodies, maxPairs, maxContacts, stepMemorySize, workers;
    std::array<const void*, 3> layers;
};

struct JoltInterface {
    JPH::TempAllocator* stepMemory;
    JPH::JobSystem* jobs;
    std::array<const void*, 3> layers;
    JPH::PhysicsSystem* system;
};

RONDO_FROM_JOLT(JoltInterface*, JoltInterface_JoltInterface_1, const JoltSettings&);
RONDO_FROM_JOLT(void, JoltInterface___destroy___0, JoltInterface*);
RONDO_FROM_JOLT(JPH::PhysicsSystem*, JoltInterface_GetPhysicsSystem_0, JoltInterface*);
RONDO_FROM_JOLT(void, JoltInterface_Step_2, JoltInterface*, float seconds, int collisionSteps);

namespace {

/// The package's step drops Jolt's errors. They are in the step's context, to which its first block of memory leads,
/// and which is still whole when it gives that block back.
class ErrorCatcher final : public JPH::TempAllocator {
public:
    explicit ErrorCatcher(JPH::TempAllocator& memory) : memory_(memory) {}

    void* Allocate(JPH::uint size) override {
        void* block = memory_.Allocate(size);
        if (!first_) {
            RONDO_CHECK(size == sizeof(Step));
            first_ = static_cast<const Step*>(block);
        }
        return block;
    }
    void Free(void* block, JPH::uint size) override {
        if (block && block == first_) errors = JPH::EPhysicsUpdateError(first_->mContext->mErrors.load());
        memory_.Free(block, size);
    }

    JPH::EPhysicsUpdateError errors = JPH::EPhysicsUpdateError::None;

private:
    using Step = JPH::PhysicsUpdateContext::Step;

    JPH::TempAllocator& memory_;
    const Step* first_ = nullptr;
};

} // namespace

void startJolt() {} // each `JoltInterface` does

struct Stepper::Parts {
    JoltInterface* jolt;
};

Stepper::Stepper(const SystemDesc& desc) : parts_(std::make_unique<Parts>()) {
    parts_->jolt = JoltInterface_JoltInterface_1({.maxBodies = desc.maxBodies,
                                                  .maxPairs = desc.maxPairs,
                                                  .maxContacts = desc.maxContacts,
                                                  .stepMemorySize = 16,
                                                  .workers = 0,
                                                  .layers = {desc.layers, desc.treeFilter, desc.layerFilter}});
    RONDO_CHECK(parts_->jolt->system == JoltInterface_GetPhysicsSystem_0(parts_->jolt));
    parts_->jolt->layers = {}; // or it would delete them
}

Stepper::~Stepper() {
    JoltInterface___destroy___0(parts_->jolt);
}

JPH::PhysicsSystem& Stepper::system() {
    return *parts_->jolt->system;
}

JPH::EPhysicsUpdateError Stepper::step(float seconds, JPH::TempAllocator& memory) {
    ErrorCatcher catcher(memory);
    JPH::TempAllocator* own = std::exchange(parts_->jolt->stepMemory, &catcher);
    JoltInterface_Step_2(parts_->jolt, seconds, 1);
    parts_->jolt->stepMemory = own;
    return catcher.errors;
}

} // namespace rondo::physics::rigid
