#include "contacts.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

namespace rondo::behaviors {
namespace {

using Phase = GameEvent::Phase;

template <class Given>
Phase phaseOf(Given phase) {
    if (phase == Given::Enter) return Phase::Enter;
    return phase == Given::Stay ? Phase::Stay : Phase::Exit;
}

/// Picks the two ids out of a 3D contact's description: the only place that still has a destroyed entity's.
class IdCatcher final : public Visitor {
public:
    IdCatcher(EventList& events, GameEvent& event) : events_(events), event_(event) {}

    void text(std::string_view name, std::string_view value) override {
        if (name == "entityId") event_.entityId = events_.store(value);
        if (name == "otherId") event_.otherId = events_.store(value);
    }
    void null(std::string_view) override {}
    void boolean(std::string_view, bool) override {}
    void integer(std::string_view, std::int64_t) override {}
    void unsignedInteger(std::string_view, std::uint64_t) override {}
    void number(std::string_view, double) override {}
    void beginObject(std::string_view) override {}
    void beginList(std::string_view) override {}
    void end() override {}

private:
    EventList& events_;
    GameEvent& event_;
};

class Recorder {
public:
    Recorder(Context& context, const Tuning& tuning, double& score)
        : context_(context), events_(context.events), tuning_(tuning), score_(score) {}

    Status recordAll(const physics::Collision2d& collision) {
        for (const physics::Contact2d& contact : collision.contacts()) {
            RONDO_TRY(
                record({.kind = GameEvent::Kind::Contact,
                        .phase = phaseOf(contact.phase),
                        .sensor = contact.sensor,
                        .entity = contact.entity,
                        .other = contact.other,
                        .entityId = events_.store(collision.text(contact.entityId)),
                        .otherId = events_.store(collision.text(contact.otherId)),
                        .normal = {static_cast<double>(contact.normalX), static_cast<double>(contact.normalY), 0}}));
        }
        return {};
    }

    Status recordAll(const physics::Bodies& bodies) {
        const std::span<const physics::EntityContact> contacts = bodies.contacts();
        if (contacts.empty()) return {};
        const EventText scene = events_.store(context_.sceneId());
        for (std::size_t i = 0; i < contacts.size(); i++) {
            const physics::EntityContact& contact = contacts[i];
            GameEvent event{.kind = GameEvent::Kind::Contact,
                            .phase = phaseOf(contact.phase),
                            .sensor = contact.sensor,
                            .entity = contact.entity,
                            .other = contact.other,
                            .name = scene,
                            .normal = contact.normal};
            if (context_.world.alive(event.entity) && context_.world.alive(event.other)) {
                event.entityId = events_.store(context_.roster.label(event.entity));
                event.otherId = events_.store(context_.roster.label(event.other));
            } else {
                IdCatcher catcher(events_, event);
                bodies.describeContact(i, catcher);
            }
            RONDO_TRY(record(event));
        }
        return {};
    }

private:
    struct Party {
        Entity entity;
        EventText id;
    };

    Status record(const GameEvent& contact) {
        RONDO_TRY(context_.record(contact));
        if (contact.phase != Phase::Enter) return {};
        const Party first{contact.entity, contact.entityId}, second{contact.other, contact.otherId};
        RONDO_TRY(meet(first, second));
        return meet(second, first);
    }

    [[nodiscard]] physics::InteractionActor powersOf(Entity actor) const {
        if (!context_.is2d()) return context_.bodies->interaction(actor);
        const std::optional<physics::Body2d> body = context_.collision2d->body(actor);
        if (!body || body->type != physics::BodyType2d::Kinematic) return {};
        return {.collects = !context_.collision2d->collider(actor).value_or(physics::Collider2d{}).sensor,
                .activatesTriggers = true};
    }

    Status meet(const Party& actor, const Party& owner) {
        const Plan& plan = tuning_.planOf(owner.entity);
        if (!plan.has<rule::Collectible, rule::Trigger>()) return {};
        const physics::InteractionActor powers = powersOf(actor.entity);
        for (const Rule& each : plan.rules) {
            if (const auto* item = std::get_if<rule::Collectible>(&each); item && powers.collects)
                RONDO_TRY(collect(actor, owner, item->score));
            context_.trace([&] { return plan.causeOf(each, owner.entity, context_); });
            if (const auto* trigger = std::get_if<rule::Trigger>(&each); trigger && powers.activatesTriggers) {
                RONDO_TRY(context_.emit(
                    {.name = trigger->event, .sender = owner.entity, .senderId = context_.roster.label(owner.entity)}));
            }
        }
        return {};
    }

    Status collect(const Party& collector, const Party& item, double worth) {
        if (context_.isDespawning(item.entity)) return {};
        context_.despawn(item.entity);
        score_ += worth;
        return context_.record({.kind = GameEvent::Kind::Collected,
                                .entity = item.entity,
                                .other = collector.entity,
                                .entityId = item.id,
                                .otherId = collector.id,
                                .value = worth});
    }

    Context& context_;
    EventList& events_;
    const Tuning& tuning_;
    double& score_;
};

} // namespace

Status recordContacts(Context& context, const Tuning& tuning, double& score) {
    Recorder recorder(context, tuning, score);
    return context.is2d() ? recorder.recordAll(*context.collision2d) : recorder.recordAll(*context.bodies);
}

} // namespace rondo::behaviors
