// Passes the step's contacts to js/physics/contacts.mjs, leaving out those that no script listens for.
#pragma once

#include "objects.hpp"

namespace rondo::physics {
struct EntityContact;
} // namespace rondo::physics

namespace rondo::scripts {

class Bridge;

class ContactFeed {
public:
    /// Bits. contacts.mjs has the same two.
    enum Interest : std::uint8_t {
        Changes = 1, ///< Pairs that enter and exit.
        Stays = 2,
    };
    /// The functions of js/physics/index.mjs.
    struct Hooks {
        ObjectRef beforeStep, collide, overlap, part;
    };

    explicit ContactFeed(Bridge& bridge) : bridge_(bridge) {}

    /// Takes over the references.
    void connect(const Hooks& hooks) { hooks_ = hooks; }
    void watch(Entity entity, std::uint8_t interest);
    void watchAll(bool all) { all_ = all; }

    [[nodiscard]] bool beforeStep();
    [[nodiscard]] bool wanted() const { return all_ || watched_ > 0; }
    [[nodiscard]] bool deliver();

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    [[nodiscard]] std::uint8_t interestOf(Entity entity) const {
        return entity.slot < interests_.size() ? interests_[entity.slot] : 0;
    }
    [[nodiscard]] bool deliver(const physics::EntityContact& contact);
    [[nodiscard]] bool call(ObjectRef hook, Entity a, Entity b, bool entered, JSValueConst numbers = JS_UNDEFINED);

    Bridge& bridge_;
    Hooks hooks_;
    std::vector<std::uint8_t> interests_; ///< By slot. It may claim too much, and never too little.
    std::uint32_t watched_ = 0;
    bool all_ = false;
};

} // namespace rondo::scripts
