#include "host/library.hpp"

#include "host/table.hpp"

#include <rondo/core/json.hpp>
#include <rondo/world/sound.hpp>

#include <limits>

namespace rondo::drift {
namespace {

/// High enough that the work limit bounds what a tick's cues can hold.
constexpr std::int64_t kCueWork = 2000;
constexpr std::int64_t kAncestorWork = 20;

} // namespace

Library::Needs Library::needsOf(const Program& program) {
    Needs needs;
    for (const Function& function : program.functions) {
        for (const Instruction& instruction : function.code) {
            if (instruction.op != Op::CallHost) continue;
            const HostFunction& host = hostFunctions()[instruction.target];
            const std::string_view handle = host.parameters.empty() ? "" : host.parameters.front().hostType;
            needs.touch |= handle == "Touch";
            needs.bodies |= host.module == "drift/physics";
            needs.contacts |= handle == "PhysicsWorld" && host.name.starts_with("contact");
            needs.groups |= handle == "Colliders";
            needs.store |= handle == "Store";
            needs.sounds |= host.resultHostType == "Sound";
            needs.music |= host.module == "drift/audio" && host.name == "playMusic";
            needs.mix |= host.module == "drift/audio" && (host.name == "fade" || host.name == "recall");
        }
    }
    return needs;
}

Library::Library(Runtime& runtime) : services_(runtime.options.services) {
    runtime.library = this;
}

void Library::serve(const Needs& needs, TextPool& texts) {
    needs_ = needs;
    if (!needs.sounds) return;
    for (const std::string& name : services_.sounds) sounds_.push_back(texts.pin(name));
    std::ranges::sort(sounds_);
}

void Library::inherit(const Library& old) {
    if (needs_.touch) touch = old.touch;
    if (needs_.bodies) bodies = old.bodies;
    bodies.forgetIndices();
    if (!needs_.contacts) bodies.dropContacts();
    groups = old.groups;
    store = old.store;
    mustLoadStore_ = needs_.store && (old.mustLoadStore_ || !old.needs_.store);
}

void Library::start(Outbox& outbox) const {
    if (needs_.store) Store::requestLoad(outbox);
}

void Library::beginTick(const TickContext& context) {
    if (needs_.touch) touch.follow(context.input, context.world.dt());
    if (needs_.store) store.beginTick(context.input);
    // Adding these in the middle of a query would move the tables under it.
    if (needs_.music) context.world.add(World::root(), MusicTrack::kId);
    if (needs_.mix) context.world.add(World::root(), MixSettings::kId);
}

void Library::endTick(Outbox& outbox) {
    if (std::exchange(mustLoadStore_, false)) Store::requestLoad(outbox);
    store.endTick(outbox);
}

void Library::takeContacts() {
    if (needs_.contacts && services_.bodies) bodies.takeContacts(*services_.bodies);
}

void Library::save(SnapshotWriter& out) const {
    out.value(mustLoadStore_);
    out.value(touch);
    bodies.save(out);
    groups.save(out);
    store.save(out);
}

void Library::restore(SnapshotReader& in) {
    in.value(mustLoadStore_);
    in.value(touch);
    bodies.restore(in);
    groups.restore(in);
    store.restore(in);
}

void Library::describe(Visitor& visitor) const {
    const auto visit = [&](bool isUsed, std::string_view name, const auto& part) {
        if (!isUsed) return;
        visitor.beginObject(name);
        part.describe(visitor);
        visitor.end();
    };
    visit(needs_.touch, "touch", touch);
    visit(needs_.bodies, "physicsQueries", bodies);
    visit(needs_.groups, "colliderGroups", groups);
    visit(needs_.store, "store", store);
}

const InputFrame& inputOf(const Ecs& ecs) {
    static const InputFrame kNoInput;
    const TickContext* tick = ecs.runtime().tick;
    return tick ? tick->input : kNoInput;
}

double secondsPlayed(const World& world) {
    return static_cast<double>(world.gameTick()) / world.ticksPerSecond();
}

Vec3 placeOf(Ecs& ecs, Entity entity) {
    const World& world = ecs.world();
    for (Entity above = entity; above; above = world.parent(above)) ecs.work() -= kAncestorWork;
    return world.worldPosition(entity);
}

bool cue(Ecs& ecs, std::string_view kind, std::initializer_list<std::pair<std::string_view, double>> numbers,
         std::pair<std::string_view, TextId> text) {
    const std::string_view value = ecs.world().texts()[text.second];
    ecs.work() -= kCueWork + 16 * std::ssize(value);
    TickContext* tick = ecs.runtime().tick;
    if (!tick || tick->outbox.muted()) return true;
    JsonWriter details;
    details.beginObject({});
    if (!text.first.empty()) details.text(text.first, value);
    for (const auto& [name, number] : numbers) details.single(name, static_cast<float>(number));
    details.end();
    tick->outbox.cue({std::string(kind), details.json()});
    return true;
}

bool send(Ecs& ecs, Cue made) {
    ecs.work() -= kCueWork + 16 * std::ssize(made.details);
    if (TickContext* tick = ecs.runtime().tick) tick->outbox.cue(std::move(made));
    return true;
}

double atLeastZero(double value) {
    return value > 0 ? std::min<double>(value, std::numeric_limits<float>::max()) : 0;
}

} // namespace rondo::drift
