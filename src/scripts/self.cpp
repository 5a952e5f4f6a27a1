// What a C++ script can do.
#include "bridge.hpp"
#include "director.hpp"

namespace rondo::scripts {

Entity Self::entity() const {
    return director_->lifecycle().entityOf(script_);
}

World& Self::world() const {
    return director_->world();
}

const InputFrame& Self::input() const {
    return director_->input();
}

void Self::restart(Restart what) const {
    director_->context().askToRestart(what);
}

void Self::log(std::string_view text) const {
    director_->context().outbox.log(LogLevel::Log, text);
}

void Self::fire(std::string_view event, std::string_view jsonPayload) const {
    director_->attempt([&] {
        world().emit(RuleKind::ScriptClass, event, jsonPayload, entity());
        return !director_->bridge() || director_->bridge()->deliver(event, jsonPayload);
    });
}

void Self::fail(Error error) const {
    director_->attempt([&] { return director_->fail(std::move(error)); });
}

bool Self::enabled() const {
    return director_->lifecycle().runs(script_);
}

void Self::setEnabled(bool enabled) const {
    director_->attempt([&] { return director_->lifecycle().setEnabled(script_, enabled); });
}

void Self::destroy() const {
    director_->attempt([&] { return director_->lifecycle().destroy(script_); });
}

void Self::setEnabled(Entity entity, bool enabled) const {
    director_->attempt([&] { return director_->lifecycle().setEnabled(entity, enabled); });
}

void Self::addChild(Entity parent, Entity child) const {
    if (child == parent || world().isDescendant(parent, child))
        return fail({.code = "scripts.hierarchy", .message = "an entity cannot go under itself"});
    director_->attempt([&] { return director_->lifecycle().addChild(parent, child); });
}

Entity Self::clone(Entity entity) const {
    Entity copy;
    if (world().alive(entity)) director_->attempt([&] { return static_cast<bool>(copy = director_->clone(entity)); });
    return copy;
}

void Self::destroy(Entity entity) const {
    director_->attempt([&] { return director_->lifecycle().destroy(entity); });
}

void* Self::createScript(Entity entity, const void* type, const void* value) const {
    const std::uint32_t number = director_->natives().findByType(type);
    RONDO_CHECK(number != 0 && "the class must be in Options::native");
    void* object = nullptr;
    director_->attempt([&] {
        const InstanceId script = director_->addNative(entity, number, value, true);
        if (script == InstanceId::None) return true;
        object = director_->nativeObject(script);
        return (!director_->bridge() || director_->bridge()->publish(script)) &&
               director_->lifecycle().announce(script);
    });
    return object;
}

void* Self::findScript(Entity entity, const void* type) const {
    const Lifecycle& lifecycle = director_->lifecycle();
    const std::uint32_t number = director_->natives().findByType(type);
    const RosterId roster = lifecycle.rosterOf(entity);
    if (number == 0 || roster == RosterId::None) return nullptr;
    for (InstanceId script = lifecycle[roster].first; script != InstanceId::None; script = lifecycle[script].next)
        if (lifecycle[script].nativeClass == number && !lifecycle[script].destroyed)
            return director_->nativeObject(script);
    return nullptr;
}

} // namespace rondo::scripts
