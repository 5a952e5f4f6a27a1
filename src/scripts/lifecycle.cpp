// Scripts, their components, and the passes over them.
#include "lifecycle.hpp"

#include <algorithm>

namespace rondo::scripts {

/// Keeps destroyed scripts in their places while something iterates over a roster.
class Lifecycle::Loop {
public:
    Loop(Lifecycle& lifecycle, RosterId roster) : lifecycle_(lifecycle), roster_(roster) {
        lifecycle_.rosters_[roster_].loops++;
    }
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop() {
        Roster& roster = lifecycle_.rosters_[roster_];
        if (--roster.loops == 0 && roster.holdsDestroyed) lifecycle_.dropDestroyed(roster_);
    }

private:
    Lifecycle& lifecycle_;
    RosterId roster_;
};

// The list of a roster

InstanceId Lifecycle::find(RosterId roster, TextId name) const {
    InstanceId script = rosters_[roster].first;
    while (script != InstanceId::None && (instances_[script].name != name || instances_[script].destroyed))
        script = instances_[script].next;
    return script;
}

std::uint32_t Lifecycle::count(RosterId roster) const {
    std::uint32_t total = 0;
    for (InstanceId script = rosters_[roster].first; script != InstanceId::None; script = instances_[script].next)
        total++;
    return total;
}

InstanceId Lifecycle::at(RosterId roster, std::uint32_t index) const {
    InstanceId script = rosters_[roster].first;
    for (; index > 0 && script != InstanceId::None; index--) script = instances_[script].next;
    return script;
}

std::uint32_t Lifecycle::indexOf(InstanceId script) const {
    std::uint32_t index = 0;
    for (InstanceId other = rosters_[instances_[script].roster].first; other != script; index++)
        other = instances_[other].next;
    return index;
}

void Lifecycle::link(InstanceId script, std::uint32_t index) {
    InstanceId* place = &rosters_[instances_[script].roster].first;
    for (; index > 0 && *place != InstanceId::None; index--) place = &instances_[*place].next;
    instances_[script].next = std::exchange(*place, script);
}

void Lifecycle::unlink(InstanceId script) {
    InstanceId* place = &rosters_[instances_[script].roster].first;
    while (*place != script) place = &instances_[*place].next;
    *place = instances_[script].next;
}

void Lifecycle::bury(InstanceId script) {
    unlink(script);
    instances_[script].linked = false;
    buriedInstances_.push_back(script);
}

void Lifecycle::dropDestroyed(RosterId roster) {
    rosters_[roster].holdsDestroyed = false;
    for (InstanceId script = rosters_[roster].first; script != InstanceId::None; script = instances_[script].next)
        if (instances_[script].destroyed) bury(script);
}

/// Visits as many places as there were at the start, by number. As in PlayCanvas, a script that is moved or inserted
/// meanwhile can make this repeat or skip another.
template <class Visit>
bool Lifecycle::eachPlace(RosterId roster, Visit visit) {
    const Loop loop(*this, roster);
    const std::uint64_t places = count(roster);
    if (!hooks_.charge(1 + places * places / 16)) return false;
    for (std::uint32_t index = 0; index < places; index++)
        if (!visit(at(roster, index))) return false;
    return true;
}

// Scripts

InstanceId Lifecycle::add(RosterId roster, Instance instance, std::uint32_t index) {
    instance.roster = roster;
    const InstanceId script = instances_.add(instance);
    link(script, index);
    instances_[script].announced = runs(script);
    joinPasses(instance);
    return script;
}

void Lifecycle::joinPasses(const Instance& instance) {
    turns_[rosters_[instance.roster].turn].flags |=
        (instance.updates ? Turn::kUpdates : 0) | (instance.postUpdates ? Turn::kPostUpdates : 0);
}

void Lifecycle::refit(InstanceId script, TextId name, bool updates, bool postUpdates) {
    Instance& instance = instances_[script];
    if (find(instance.roster, name) == InstanceId::None) instance.name = name;
    instance.updates = updates;
    instance.postUpdates = postUpdates;
    joinPasses(instance);
}

bool Lifecycle::initialize(InstanceId script) {
    instances_[script].initialized = true;
    const bool ok = hooks_.call(script, Method::Initialize);
    instances_[script].stalled = !ok;
    return ok;
}

bool Lifecycle::postInitialize(InstanceId script) {
    instances_[script].postInitialized = true;
    return hooks_.call(script, Method::PostInitialize);
}

bool Lifecycle::tellState(InstanceId script, bool on) {
    instances_[script].announced = on;
    // Even if a listener for the first event destroys the script, those for the second are called.
    return deferringEnds([&] {
        return hooks_.tell(script, on ? ScriptEvent::Enable : ScriptEvent::Disable) &&
               hooks_.tell(script, runs(script) ? ScriptEvent::StateOn : ScriptEvent::StateOff);
    });
}

/// For a script that has run from the moment it was added, and so has yet to hear `enable`.
bool Lifecycle::startIfDue(InstanceId script) {
    const auto due = [&] { return !instances_[script].initialized && runs(script); };
    if (!due()) return true;
    return tellState(script, true) && (!due() || initialize(script));
}

bool Lifecycle::finishIfDue(InstanceId script) {
    const Instance& instance = instances_[script];
    if (!instance.initialized || instance.postInitialized || (instance.stalled && finishing_)) return true;
    return !runs(script) || postInitialize(script);
}

bool Lifecycle::announce(InstanceId script) {
    return hooks_.tell(instances_[script].roster, {RosterEvent::Create, script}) && startIfDue(script) &&
           finishIfDue(script);
}

/// Tells a script if it has started or stopped. Any listener may change that again, so each step asks afresh.
bool Lifecycle::refresh(InstanceId script, bool byRoster) {
    const bool on = runs(script);
    if (on == instances_[script].announced) return true;
    if (!tellState(script, on)) return false;
    if (!instances_[script].initialized && runs(script)) {
        if (byRoster && instances_[script].refreshesAttributes && !hooks_.refreshAttributes(script)) return false;
        if (!initialize(script)) return false;
    }
    return rosters_[instances_[script].roster].switching || finishIfDue(script);
}

bool Lifecycle::setEnabled(InstanceId script, bool enabled) {
    instances_[script].flag = enabled;
    return refresh(script, false);
}

bool Lifecycle::move(InstanceId script, std::uint32_t index) {
    const std::uint32_t from = indexOf(script);
    unlink(script);
    link(script, index);
    return hooks_.tell(instances_[script].roster, {RosterEvent::Move, script, index, from});
}

bool Lifecycle::destroy(InstanceId script) {
    if (instances_[script].destroyed) return true;
    return deferringEnds([&] {
        const RosterId roster = instances_[script].roster;
        instances_[script].flag = false;
        instances_[script].destroyed = true;
        ending_.push_back(script);
        const bool stopped = refresh(script, false);
        if (rosters_[roster].loops > 0)
            rosters_[roster].holdsDestroyed = true;
        else if (instances_[script].linked)
            bury(script);
        return stopped && hooks_.tell(roster, {RosterEvent::Destroy, script}) &&
               hooks_.tell(script, ScriptEvent::Destroy);
    });
}

bool Lifecycle::endDestroyed() {
    while (!ending_.empty()) {
        const InstanceId script = ending_.back();
        ending_.pop_back();
        if (!hooks_.end(script)) return false;
        if (!instances_[script].linked) hooks_.forget(script);
    }
    return true;
}

// Components

RosterId Lifecycle::rosterOf(Entity entity) const {
    if (entity.slot >= places_.size()) return RosterId::None;
    const RosterId roster = places_[entity.slot].roster;
    return roster != RosterId::None && rosters_[roster].entity == entity ? roster : RosterId::None;
}

RosterId Lifecycle::addRoster(Entity entity, bool enabled) {
    adopt(entity);
    const bool on = enabled && this->enabled(entity);
    const RosterId roster = rosters_.add(
        {.entity = entity, .turn = static_cast<std::uint32_t>(turns_.size()), .flag = enabled, .announced = on});
    turns_.push_back({roster, on ? Turn::kListed : std::uint8_t{}});
    return placeOf(entity).roster = roster;
}

std::vector<RosterId> Lifecycle::rosters() const {
    std::vector<RosterId> all;
    for (const Turn& turn : turns_)
        if (turn.roster != RosterId::None) all.push_back(turn.roster);
    return all;
}

/// A pass stands at the last listed turn that it has gone by. One that is listed beyond there is still to come, which
/// is why an entity that turns itself off and on updates again.
void Lifecycle::setListed(RosterId roster, bool listed) {
    if (rosters_[roster].removed) return;
    const std::size_t turn = rosters_[roster].turn;
    if (!listed) {
        turns_[turn].flags &= ~Turn::kListed;
        return;
    }
    std::size_t standing = passed_;
    while (standing > turn && !(turns_[standing - 1].flags & Turn::kListed)) standing--;
    if (standing == turn) passed_ = turn;
    turns_[turn].flags |= Turn::kListed;
}

bool Lifecycle::refresh(RosterId roster) {
    const Entity entity = rosters_[roster].entity;
    const bool on = rosters_[roster].flag && enabled(entity);
    if (on != rosters_[roster].announced) {
        rosters_[roster].announced = on;
        setListed(roster, on);
        if (!hooks_.tell(roster, {on ? RosterEvent::Enable : RosterEvent::Disable}) ||
            !hooks_.tell(roster, {on ? RosterEvent::StateOn : RosterEvent::StateOff}))
            return interrupt(entity, false);
    } else if (!finishing_) {
        return true;
    }
    return eachPlace(roster, [this](InstanceId script) { return refresh(script, true); }) || interrupt(entity, false);
}

bool Lifecycle::finishStarting(RosterId roster) {
    return eachPlace(roster, [this](InstanceId script) { return finishIfDue(script); }) ||
           interrupt(rosters_[roster].entity, false);
}

bool Lifecycle::switchOn(RosterId roster) {
    rosters_[roster].switching = true;
    const bool ok = refresh(roster) && (placeOf(rosters_[roster].entity).walking || finishStarting(roster));
    rosters_[roster].switching = false;
    return ok;
}

bool Lifecycle::setEnabled(RosterId roster, bool enabled) {
    const bool changed = std::exchange(rosters_[roster].flag, enabled) != enabled;
    if (changed && this->enabled(rosters_[roster].entity) && !(enabled ? switchOn(roster) : refresh(roster)))
        return false;
    // In the middle of a walk, the entity may have changed and the component not know yet.
    rosters_[roster].switching = true;
    const bool ok = refresh(roster);
    rosters_[roster].switching = false;
    return ok;
}

bool Lifecycle::remove(RosterId roster) {
    return deferringEnds([&] {
        if (!std::exchange(rosters_[roster].removing, true) && !hooks_.tell(roster, {RosterEvent::Remove}))
            return false;
        const Loop loop(*this, roster);
        // A hook may add a script anywhere in the list, so go round until none is left.
        for (bool found = true; std::exchange(found, false);) {
            for (InstanceId script = rosters_[roster].first; script != InstanceId::None;
                 script = instances_[script].next) {
                found |= !instances_[script].destroyed;
                if (!destroy(script)) return false;
            }
        }
        if (std::exchange(rosters_[roster].removed, true)) return true;
        turns_[rosters_[roster].turn] = {};
        emptyTurns_++;
        if (rosterOf(rosters_[roster].entity) == roster) placeOf(rosters_[roster].entity).roster = RosterId::None;
        buriedRosters_.push_back(roster);
        hooks_.forget(roster);
        return true;
    });
}

// Passes

bool Lifecycle::runTurn(RosterId roster, Method method) {
    if (method == Method::Initialize)
        return eachPlace(roster, [this](InstanceId script) { return startIfDue(script); });
    if (method == Method::PostInitialize) return finishStarting(roster);

    const Loop loop(*this, roster);
    const auto wants = method == Method::Update ? &Instance::updates : &Instance::postUpdates;
    for (InstanceId script = rosters_[roster].first; script != InstanceId::None; script = instances_[script].next)
        if (instances_[script].*wants && runs(script) && !hooks_.call(script, method)) return false;
    return true;
}

bool Lifecycle::runPass(Method method) {
    const std::uint8_t wanted = Turn::kListed | (method == Method::Update       ? Turn::kUpdates
                                                 : method == Method::PostUpdate ? Turn::kPostUpdates
                                                                                : 0);
    const auto due = [wanted](const Turn& turn) { return (turn.flags & wanted) == wanted; };
    bool ok = true;
    while (ok) {
        const auto turn = std::find_if(turns_.begin() + static_cast<std::ptrdiff_t>(passed_), turns_.end(), due);
        if (turn == turns_.end()) break;
        passed_ = static_cast<std::size_t>(turn - turns_.begin()) + 1;
        ok = runTurn(turn->roster, method);
    }
    passed_ = 0;
    if (ok && method == Method::PostInitialize) unstarted_ = false;
    return ok;
}

void Lifecycle::sweep() {
    if (!ending_.empty()) return;
    for (const InstanceId script : buriedInstances_) {
        hooks_.forget(script);
        hooks_.release(script);
        instances_.erase(script);
    }
    for (const RosterId roster : buriedRosters_) rosters_.erase(roster);
    buriedInstances_.clear();
    buriedRosters_.clear();

    if (emptyTurns_ * std::size_t{2} <= turns_.size()) return;
    std::erase_if(turns_, [](const Turn& turn) { return turn.roster == RosterId::None; });
    for (std::uint32_t turn = 0; turn < turns_.size(); turn++) rosters_[turns_[turn].roster].turn = turn;
    emptyTurns_ = 0;
}

void Lifecycle::save(SnapshotWriter& out) const {
    instances_.save(out);
    rosters_.save(out);
    out.list(turns_);
    out.list(places_);
    out.list(interrupted_);
    out.list(ending_);
    out.list(buriedInstances_);
    out.list(buriedRosters_);
    out.value(emptyTurns_);
    out.value(unstarted_);
}

void Lifecycle::restore(SnapshotReader& in) {
    instances_.restore(in);
    rosters_.restore(in);
    in.list(turns_);
    in.list(places_);
    in.list(interrupted_);
    in.list(ending_);
    in.list(buriedInstances_);
    in.list(buriedRosters_);
    in.value(emptyTurns_);
    in.value(unstarted_);
}

} // namespace rondo::scripts
