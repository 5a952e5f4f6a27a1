#include "director.hpp"

#include "bridge.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {

Director::Director(TickContext& context, SourceFiles& files, Options options)
    : context_(context), files_(&files), options_(std::move(options)), lifecycle_(context.world, *this),
      natives_(options_.native) {}

Director::~Director() = default;

Status Director::startJavaScript() {
    if (bridge_) return {};
    auto bridge = std::make_unique<Bridge>(*this);
    RONDO_TRY(bridge->boot());
    bridge_ = std::move(bridge);
    freshBridge_ = std::make_unique<Snapshot>(*bridge_);
    return {};
}

void Director::useFiles(SourceFiles& files) {
    files_ = &files;
    if (bridge_) bridge_->runtime().useSources(files);
}

void Director::begin(Phase phase) {
    if (depth_++ > 0) return;
    phase_ = phase;
    // One tick's calls share a work limit, and each step of loading has its own.
    const auto tick = phase == Phase::Playing ? std::optional(world().tick()) : std::nullopt;
    if (bridge_ && (!tick || tick != meteredTick_)) bridge_->runtime().beginTick();
    meteredTick_ = tick;
}

Status Director::finish(bool ok) {
    if (depth_ == 1 && bridge_) ok = ok && bridge_->runJobs();
    Status status;
    if (!ok) status = std::unexpected(bridge_ ? bridge_->takeError(takeFailure()) : *takeFailure());
    if (--depth_ > 0) return status;
    if (Profiler* profiler = Profiler::active()) reportUsage(*profiler);
    lifecycle_.sweep();
    if (bridge_) bridge_->clearBlame();
    return status;
}

bool Director::fail(Error error) {
    failure_ = std::move(error);
    return false;
}

bool Director::blame(InstanceId script) {
    if (script == InstanceId::None) return false;
    std::string rule = format("script {}", quote(world().texts()[lifecycle_[script].name]));
    std::string entity = world().label(lifecycle_.entityOf(script));
    if (!failure_) {
        bridge_->blame(std::move(rule), std::move(entity));
    } else if (failure_->rule.empty()) {
        failure_->rule = std::move(rule);
        failure_->entity = std::move(entity);
    }
    return false;
}

RosterId Director::ensureRoster(Entity entity) {
    const RosterId roster = lifecycle_.rosterOf(entity);
    return roster != RosterId::None ? roster : lifecycle_.addRoster(entity, true);
}

InstanceId Director::addNative(Entity entity, std::uint32_t type, const void* value, bool enabled,
                               std::uint32_t index) {
    if (!world().alive(entity)) return InstanceId::None;
    const RosterId roster = ensureRoster(entity);
    const TextId name = world().texts().pin(natives_[type].name);
    if (lifecycle_.find(roster, name) != InstanceId::None) return InstanceId::None;
    const Instance instance{.name = name,
                            .nativeClass = type,
                            .nativeSlot = natives_.add(type, value),
                            .flag = enabled,
                            .updates = natives_[type].update != nullptr,
                            .postUpdates = natives_[type].postUpdate != nullptr};
    return lifecycle_.add(roster, instance, index);
}

std::byte* Director::nativeObject(InstanceId script) const {
    return natives_.object(lifecycle_[script].nativeClass, lifecycle_[script].nativeSlot);
}

template <class... Arguments>
bool Director::callNative(InstanceId script, void (*method)(void*, Self, Arguments...), Arguments... arguments) {
    if (!method) return true;
    if (nativeDepth_ == kMaxNativeDepth) {
        return fail({.code = "scripts.depth-limit",
                     .message = format("C++ scripts are nested more than {} calls deep", kMaxNativeDepth),
                     .severity = Severity::Limit});
    }
    const Scoped depth(nativeDepth_, nativeDepth_ + 1);
    method(nativeObject(script), Self(*this, script), arguments...);
    return !std::exchange(nativeFailed_, false);
}

bool Director::call(InstanceId script, Method method) {
    return runAs(script, [&] {
        if (lifecycle_[script].nativeClass == 0) return bridge_->call(script, method);
        const NativeClass& type = natives_[lifecycle_[script].nativeClass];
        if (method >= Method::Update && world().paused() && !type.runsWhilePaused) return true;
        switch (method) {
        case Method::Initialize: return callNative(script, type.initialize);
        case Method::PostInitialize: return callNative(script, type.postInitialize);
        case Method::Update: return callNative(script, type.update, world().dt());
        case Method::PostUpdate: break;
        }
        return callNative(script, type.postUpdate, world().dt());
    });
}

bool Director::refreshAttributes(InstanceId script) {
    return runAs(script, [&] { return bridge_->refreshAttributes(script); });
}

bool Director::tell(InstanceId script, ScriptEvent event) {
    const auto tellNative = [&](const NativeClass& type) {
        switch (event) {
        case ScriptEvent::Enable: return callNative(script, type.onEnable);
        case ScriptEvent::Disable: return callNative(script, type.onDisable);
        case ScriptEvent::Destroy: return callNative(script, type.onDestroy);
        default: return callNative(script, type.onState, event == ScriptEvent::StateOn);
        }
    };
    return runAs(script, [&] {
        const std::uint32_t type = lifecycle_[script].nativeClass;
        return (type == 0 || tellNative(natives_[type])) && (!bridge_ || bridge_->tell(script, event));
    });
}

bool Director::tell(RosterId roster, const RosterNotice& notice) {
    return !bridge_ || bridge_->tell(roster, notice);
}

bool Director::tell(Entity entity, EntityEvent event, Entity other) {
    return !bridge_ || bridge_->tell(entity, event, other);
}

bool Director::childLinked(Entity parent, Entity child) {
    return !bridge_ || bridge_->updateChildren(parent, child, Entry::ChildAdded);
}

bool Director::childUnlinked(Entity parent, Entity child) {
    return !bridge_ || bridge_->updateChildren(parent, child, Entry::ChildRemoved);
}

bool Director::dismantle(Entity entity) {
    return !bridge_ || bridge_->dismantle(entity);
}

bool Director::end(InstanceId script) {
    return !bridge_ || bridge_->end(script);
}

bool Director::charge(std::uint64_t work) {
    // Only JavaScript is metered: C++ is trusted.
    return !bridge_ || !bridge_->inScript() || bridge_->runtime().charge(work);
}

void Director::forget(InstanceId script) {
    if (bridge_) bridge_->forget(script);
}

void Director::forget(RosterId roster) {
    if (bridge_) bridge_->forget(roster);
}

void Director::forget(Entity entity) {
    if (bridge_) bridge_->forget(entity);
}

void Director::release(InstanceId script) {
    const Instance& instance = lifecycle_[script];
    if (instance.nativeClass != 0) natives_.erase(instance.nativeClass, instance.nativeSlot);
}

void Director::save(SnapshotWriter& out) const {
    lifecycle_.save(out);
    natives_.save(out);
    out.value(bridge_ != nullptr);
    if (bridge_) bridge_->save(out);
}

void Director::restore(SnapshotReader& in) {
    lifecycle_.restore(in);
    natives_.restore(in);
    bool hadBridge = false;
    in.value(hadBridge);
    if (hadBridge)
        bridge_->restore(in);
    else if (bridge_)
        freshBridge_->restoreInto(*bridge_);
    meteredTick_.reset();
}

} // namespace rondo::scripts
