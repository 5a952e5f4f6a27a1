// One command on its way from a script's result to the game. Each kind has a function that reads its fields, checks
// what they refer to, and says what is to happen once every command of the tick has passed.
//
//     void impulse(Command& in) {
//         const Vec3 amount = in.vector("impulse");
//         if (!in.done() || !needsDynamicBody(in)) return;
//         in.later([=](Stage& stage, Entity self) { return stage.context.bodies->addImpulse(self, amount); });
//     }
#pragma once

#include "commands.hpp"
#include "context.hpp"
#include "fields.hpp"
#include "json_text.hpp"
#include "scratch.hpp"

namespace rondo::behaviors {

struct Stage;

/// Which command it was, for an error.
struct Origin {
    Entity entity;
    const SourceLocation* where = nullptr;
    std::string_view id; ///< Of an entity that is gone.
    std::uint32_t index = 0, kind = 0;
};

/// The effect of a command that has passed.
struct Step {
    Status (*run)(const void* closure, Stage& stage, Entity self) = nullptr;
    const void* closure = nullptr;
    Origin origin;
};

/// What the commands of a tick act on, and share.
struct Stage {
    Context& context;
    Presentation& presentation;

    Scratch scratch;
    std::vector<Step> steps;
    std::vector<Step> queries; ///< Each appends its answer to `answers`.
    std::vector<std::string_view> queryIds;
    std::string answers;
    std::size_t logLines = 0, storageUses = 0;
    /// What an entity's props will be, for each call that has edited them. An entity's calls come one after another,
    /// so only the last is read again. Those past the count are kept for their memory.
    std::vector<std::string> props;
    std::size_t propsCount = 0, propsBeforeCall = 0;
    Entity propsOwner; ///< Of the last.

    // Kept for their memory.
    std::string text, spareText;
    std::vector<WrittenMember> members;
};

class Command : public Fields {
public:
    Command(const Json& object, Fault& sharedFault, Stage& sharedStage, const Origin& from)
        : Fields(object, sharedFault), stage(sharedStage), context(sharedStage.context), self(from.entity),
          origin_(from) {
        skip("kind");
    }

    Stage& stage;
    Context& context;
    const Entity self;

    /// A copy that lasts for the tick, as an effect's texts must.
    [[nodiscard]] std::string_view keep(std::string_view view) const { return stage.scratch.keepText(view); }
    [[nodiscard]] std::string_view selfId() const {
        return context.world.alive(self) ? context.roster.label(self) : origin_.id;
    }

    /// `effect(stage, self)` returns a `Status` or nothing.
    template <class Effect>
    void later(const Effect& effect) {
        stage.steps.push_back(stepFor(effect));
    }
    /// Likewise, but it runs after physics.
    template <class Effect>
    void afterPhysics(const Effect& effect) {
        stage.queries.push_back(stepFor(effect));
    }

    /// The field `key` names a `what` that is not there.
    [[gnu::cold]] void refuseMissing(std::string_view key, std::string_view what, std::string_view given,
                                     std::span<const std::string_view> known = {});
    /// The entity is not of the sort that the command needs.
    [[gnu::cold]] void refuseEntity(std::string_view needs, std::string hint = {});
    [[gnu::cold]] void refuseAsLimit(std::string message);
    /// Refuses a point that 3D physics cannot reach.
    void checkPlace(std::string_view key, Vec3 point);
    /// A vector that passes `checkPlace`.
    [[nodiscard]] Vec3 place(std::string_view key);
    /// Takes up the error, if there is one.
    bool passes(Status status) {
        if (!status) refuse(std::move(status.error()));
        return status.has_value();
    }

private:
    template <class Effect>
    [[nodiscard]] Step stepFor(const Effect& effect) const {
        const auto run = [](const void* closure, Stage& target, Entity entity) -> Status {
            const Effect& kept = *static_cast<const Effect*>(closure);
            if constexpr (std::is_void_v<decltype(kept(target, entity))>) {
                kept(target, entity);
                return {};
            } else {
                return kept(target, entity);
            }
        };
        return {run, stage.scratch.keep(effect), origin_};
    }

    const Origin& origin_;
};

/// The readers, by the file that holds them.
namespace read {

// gameplay.cpp
void emit(Command& in);
void despawn(Command& in);
void spawn2d(Command& in);
void spawn3d(Command& in);
void sceneTransition(Command& in);
void damage(Command& in);
void heal(Command& in);

// props.cpp
void setProp(Command& in);
void removeProp(Command& in);

// motion.cpp
void setVelocity2d(Command& in);
void setPosition(Command& in);
void characterIntent(Command& in);
void setVelocity3d(Command& in);
void impulse(Command& in);
void addForce(Command& in);
void addTorque(Command& in);
void addForceAtPoint(Command& in);
void teleport(Command& in);
void setKinematicPose(Command& in);

// queries.cpp
void rayQuery(Command& in);
void shapeQuery(Command& in);

// screen.cpp
void hud(Command& in);
void ui(Command& in);

// display.cpp
void setVisual2d(Command& in);
void setVisual3d(Command& in);
void playAnimation(Command& in);
void setAnimParam(Command& in);

// effects.cpp
void emitParticles(Command& in);
void burst(Command& in);
void shakeCamera(Command& in);
void setCamera(Command& in);
void setSprite(Command& in);
void setLight(Command& in);
void stopParticles(Command& in);

// debugging.cpp
void drawLine(Command& in);

// sound.cpp
void playSound(Command& in);
void playMusic(Command& in);
void stopMusic(Command& in);
void soundSlot(Command& in);
void setBusVolume(Command& in);

// players.cpp
void setPlayer(Command& in);
void rumble(Command& in);
void capturePointer(Command& in);
void rebind(Command& in);
void resetControls(Command& in);
void labelControls(Command& in);
void pause(Command& in);
void restart(Command& in);
void quit(Command& in);

// outside.cpp
void log(Command& in);
void save(Command& in);
void load(Command& in);

} // namespace read
} // namespace rondo::behaviors
