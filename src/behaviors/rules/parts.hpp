// Everything that `Behaviors` is made of.
#pragma once

#include "announcer.hpp"
#include "commands/commands.hpp"
#include "ledger.hpp"
#include "tuning.hpp"

#include <rondo/behaviors/presentation.hpp>

namespace rondo::behaviors {

/// Keeps the first error of steps that should all be tried, unless a later one is a limit.
class FirstError {
public:
    /// Returns whether to go on.
    bool note(Status status) {
        if (!status && (status_ || status.error().severity == Severity::Limit)) status_ = std::move(status);
        return status_ || status_.error().severity != Severity::Limit;
    }
    [[nodiscard]] Status take() { return std::move(status_); }

private:
    Status status_;
};

struct Behaviors::Parts final : DestroyWatcher {
    Parts(TickContext& tick, Host& host, const Options& options, Roster roster);
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts();

    /// Gives an entity the state with which its behaviors start.
    void enroll(Entity entity, PlanId id, Birth birth, std::uint64_t spawnTick);
    /// Drops what a tick left half done, and what was derived from the state.
    void forgetTick();
    void beforeDestroy(Entity entity) override {
        ledger.end(entity, true);
        ledger.release(entity);
    }

    // reloading.cpp

    void use(std::uint32_t version);
    /// Gives live entities a `maximum` of health that differs from that of version `before`.
    void reviseHealth(std::uint32_t before);

    // update.cpp

    void listRunners();
    Status runFarewells();
    Status run(Entity entity, const Plan& plan);
    Status requestSpawn(Entity entity, const rule::Spawn& spawn);
    /// Passes the result of a script's call on to `commands`.
    Status accept(InstanceId instance, Caller caller, Result<CommandRange> made);

    // finish.cpp

    Status despawnAll();
    /// Switches an authored entity off for good.
    Status retire(Entity entity);
    Status spawnAll();
    void takeOtherRulesEvents();
    void keepMissedEvents();

    Context context;
    Diagnostics presentationFindings; ///< Held from construction until `prepare`.
    Presentation presentation;
    Commands commands;
    ScriptRunner scripts;
    Plans plans;
    Tuning tuning{context, plans};
    Ledger ledger{context, scripts};
    Announcer announcer{context, tuning};

    struct Runner {
        Entity entity;
        const Plan* plan;
    };
    std::vector<Runner> runners; ///< The active entities that have something to do at the start of a tick.
    std::uint64_t listedAt = 0;  ///< The world's layout version when `runners` was made.
    std::vector<Entity> scratch, below;

    // These matter only within a tick.
    std::vector<std::pair<Entity, const rule::Patrol*>> patrols;
    std::size_t accepted = 0; ///< How many of the scripts' commands `commands` has seen.
    bool changingScene = false;
};

} // namespace rondo::behaviors
