// The engine, forwarded to the solver's module (see physics.js). Calls that return nothing wait for one that does.
#include "web/calls.hpp"

extern "C" {
/// Returns the size of the reply.
std::size_t rondo_physics_send(const std::byte* request, std::size_t size);
void rondo_physics_receive(std::byte* reply, std::size_t size);
}

namespace rondo::physics::rigid {
namespace {

// Shapes may be released while the program exits.
[[clang::no_destroy]] constinit Message request, lastReply;

/// Sends what has gathered.
Message& flush(Message& reply = lastReply) {
    const std::size_t size = rondo_physics_send(request.all().data(), request.all().size());
    request.reset();
    rondo_physics_receive(reply.reset(size), size);
    return reply;
}

template <class Hit>
void appendHits(std::vector<Hit>& hits) {
    hits.append_range(flush().takeList<Hit>());
}

} // namespace

Result<SolidShape> SolidShape::build(std::span<const std::uint32_t> words) {
    request.put(Call::BuildShape);
    request.list(words);
    Message& reply = flush();
    SolidShape solid;
    solid.native_.reset(reply.take<const void*>());
    if (solid.native_) return solid;
    std::string code = reply.takeText();
    return fail(std::move(code), reply.takeText());
}

void SolidShape::Release::operator()(const void* native) const {
    request.put(Call::ReleaseShape, native);
}

struct Engine::Native {
    const void* remote = nullptr;
    Message stepReply; ///< Holds what the last step's output points to.
};

Engine::Engine(std::uint32_t, std::uint32_t maxBodies, std::uint32_t maxContacts)
    : native_(std::make_unique<Native>()) {
    request.put(Call::CreateEngine, maxBodies, maxContacts);
    native_->remote = flush().take<const void*>();
}

Engine::~Engine() {
    request.put(Call::DestroyEngine, native_->remote);
}

void Engine::createBody(std::uint32_t slot, std::uint8_t revision, const SolidShape& shape,
                        const BodySettings& settings, const Motion& motion) {
    request.put(Call::CreateBody, native_->remote, slot, revision, shape.native(), settings, motion);
}

void Engine::destroyBody(std::uint32_t slot) {
    request.put(Call::DestroyBody, native_->remote, slot);
}

void Engine::tuneBody(std::uint32_t slot, const BodySettings& settings) {
    request.put(Call::TuneBody, native_->remote, slot, settings);
}

void Engine::setPose(std::uint32_t slot, const Pose& pose) {
    request.put(Call::SetPose, native_->remote, slot, pose);
}

void Engine::setVelocities(std::uint32_t slot, Vec3 velocity, Vec3 angularVelocity) {
    request.put(Call::SetVelocities, native_->remote, slot, velocity, angularVelocity);
}

void Engine::addImpulse(const Push& impulse) {
    request.put(Call::AddImpulse, native_->remote, impulse);
}

void Engine::wake(std::uint32_t slot) {
    request.put(Call::Wake, native_->remote, slot);
}

void Engine::wakeAround(std::uint32_t slot) {
    request.put(Call::WakeAround, native_->remote, slot);
}

void Engine::read(std::span<const std::uint32_t> slots, std::span<Motion> motions) const {
    request.put(Call::Read, native_->remote);
    request.list(slots);
    std::ranges::copy(flush().takeList<Motion>(), motions.begin());
}

Vec3 Engine::centerOfMass(std::uint32_t slot) const {
    request.put(Call::CenterOfMass, native_->remote, slot);
    return flush().take<Vec3>();
}

void Engine::createJoint(std::uint32_t slot, const JointSpec& spec) {
    request.put(Call::CreateJoint, native_->remote, slot, spec);
}

void Engine::destroyJoint(std::uint32_t slot) {
    request.put(Call::DestroyJoint, native_->remote, slot);
}

void Engine::setMotor(std::uint32_t slot, Motor motor) {
    request.put(Call::SetMotor, native_->remote, slot, motor);
}

StepOutput Engine::step(const StepInput& input) {
    request.put(Call::Step, native_->remote, input.seconds, input.gravity);
    request.list(input.forces);
    request.list(input.targets);
    Message& reply = flush(native_->stepReply);
    return {.wereAwake = reply.takeList<std::uint32_t>(),
            .moved = reply.takeList<std::uint32_t>(),
            .touches = reply.takeList<Touch>(),
            .lost = reply.takeList<std::uint32_t>(),
            .overflowed = reply.take<bool>()};
}

void Engine::raycast(const Ray& ray, const QueryFilter& filter, Hits wanted, std::vector<RayHit>& hits) const {
    request.put(Call::Raycast, native_->remote, ray, filter, wanted);
    appendHits(hits);
}

void Engine::sweep(const SolidShape& shape, const Sweep& path, const QueryFilter& filter, Hits wanted,
                   std::vector<ShapeHit>& hits) const {
    request.put(Call::Sweep, native_->remote, shape.native(), path, filter, wanted);
    appendHits(hits);
}

void Engine::overlap(const SolidShape& shape, const Overlap& place, const QueryFilter& filter, Hits wanted,
                     std::vector<ShapeHit>& hits) const {
    request.put(Call::Overlap, native_->remote, shape.native(), place, filter, wanted);
    appendHits(hits);
}

void Engine::save(SnapshotWriter& out) const {
    request.put(Call::Save, native_->remote);
    out.list(flush().takeList<std::byte>());
}

void Engine::restore(SnapshotReader& in) {
    std::size_t size = 0;
    in.value(size);
    request.put(Call::Restore, native_->remote);
    in.bytes(request.putList<std::byte>(size));
    flush(); // or restore after restore would pile up
}

} // namespace rondo::physics::rigid
