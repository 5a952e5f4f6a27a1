// Makes the calls that the player sends.
#include "web/calls.hpp"

#include <tuple>

namespace rondo::physics::rigid {
namespace {

constinit Message request, reply;

template <class T>
const T& takeArgument() {
    if constexpr (std::same_as<T, SolidShape>)
        return *request.take<const SolidShape*>();
    else
        return request.take<T>();
}

/// In order, as braces promise.
template <class... Parameters>
auto takeArguments() {
    return std::tuple<const Parameters&...>{takeArgument<Parameters>()...};
}

template <class... Parameters>
void forward(Engine& engine, void (Engine::*method)(Parameters...)) {
    std::apply([&](const auto&... arguments) { (engine.*method)(arguments...); },
               takeArguments<std::remove_cvref_t<Parameters>...>());
}

template <class Hit, class... Question>
void query(const Engine& engine, auto method) {
    static std::vector<Hit> hits;
    hits.clear();
    std::apply([&](const auto&... arguments) { (engine.*method)(arguments..., hits); },
               takeArguments<Question..., QueryFilter, Hits>());
    reply.list(hits);
}

void buildShape() {
    Result<SolidShape> solid = SolidShape::build(request.takeList<std::uint32_t>());
    reply.put(solid ? new SolidShape(std::move(*solid)) : nullptr);
    if (solid) return;
    reply.list(solid.error().code);
    reply.list(solid.error().message);
}

void createEngine() {
    const auto [maxBodies, maxContacts] = takeArguments<std::uint32_t, std::uint32_t>();
    reply.put(new Engine(1, maxBodies, maxContacts));
}

void readMotions(const Engine& engine) {
    const std::span slots = request.takeList<std::uint32_t>();
    engine.read(slots, reply.putList<Motion>(slots.size()));
}

void step(Engine& engine) {
    const StepOutput output = engine.step({.seconds = request.take<double>(),
                                           .gravity = request.take<Vec3>(),
                                           .forces = request.takeList<Push>(),
                                           .targets = request.takeList<Target>()});
    reply.list(output.wereAwake);
    reply.list(output.moved);
    reply.list(output.touches);
    reply.list(output.lost);
    reply.put(output.overflowed);
}

void make(Call call) {
    const auto engine = []() -> Engine& { return *request.take<Engine*>(); };
    switch (call) {
    case Call::BuildShape: return buildShape();
    case Call::ReleaseShape: return delete request.take<const SolidShape*>();
    case Call::CreateEngine: return createEngine();
    case Call::DestroyEngine: return delete &engine();
    case Call::CreateBody: return forward(engine(), &Engine::createBody);
    case Call::DestroyBody: return forward(engine(), &Engine::destroyBody);
    case Call::TuneBody: return forward(engine(), &Engine::tuneBody);
    case Call::SetPose: return forward(engine(), &Engine::setPose);
    case Call::SetVelocities: return forward(engine(), &Engine::setVelocities);
    case Call::AddImpulse: return forward(engine(), &Engine::addImpulse);
    case Call::Wake: return forward(engine(), &Engine::wake);
    case Call::WakeAround: return forward(engine(), &Engine::wakeAround);
    case Call::Read: return readMotions(engine());
    case Call::CenterOfMass: return reply.put(engine().centerOfMass(request.take<std::uint32_t>()));
    case Call::CreateJoint: return forward(engine(), &Engine::createJoint);
    case Call::DestroyJoint: return forward(engine(), &Engine::destroyJoint);
    case Call::SetMotor: return forward(engine(), &Engine::setMotor);
    case Call::Step: return step(engine());
    case Call::Raycast: return query<RayHit, Ray>(engine(), &Engine::raycast);
    case Call::Sweep: return query<ShapeHit, SolidShape, Sweep>(engine(), &Engine::sweep);
    case Call::Overlap: return query<ShapeHit, SolidShape, Overlap>(engine(), &Engine::overlap);
    case Call::Save: return engine().save(reply);
    case Call::Restore: return engine().restore(request);
    }
}

} // namespace

[[clang::export_name("requestSpace")]] std::byte* requestSpace(std::size_t size) {
    return request.reset(size);
}

/// Returns the size of the reply.
[[clang::export_name("serve")]] std::size_t serve() {
    reply.reset();
    while (!request.finished()) make(request.take<Call>());
    return reply.all().size();
}

[[clang::export_name("replyAddress")]] const std::byte* replyAddress() {
    return reply.all().data();
}

} // namespace rondo::physics::rigid
