#include "all_pairs.hpp"
#include "level.hpp"

#include <cmath>

namespace rondo::physics {
namespace {

using all_pairs::Thing;

/// A random level, kept both in a world and in the all-pairs model.
class Twins {
public:
    explicit Twins(std::uint32_t seed) : level(seed % 2 == 0 ? 64 : 60), random_(hashStep(0, seed)) {
        // On a grid, ties and exact touches are common. Far away, rounding is coarse.
        onGrid_ = seed % 3 != 0;
        origin_ = std::array{0.0, 0.0, -1e6, 1e9, 1e13}[seed % 5];
        model.gravity = {0, chance(0.7) ? -64.0 : 0};
        EXPECT_OK(level.collision->setGravity(model.gravity));
        for (int i = 0; i < 50; i++) add();
    }

    void disturb() {
        const std::size_t index = random_.below(static_cast<std::uint32_t>(entities.size()));
        Thing& thing = model.things[index];
        const Entity entity = entities[index];
        switch (random_.below(7)) {
        case 0: add(); break;
        case 1:
            level.world.destroy(entity);
            model.things.erase(model.things.begin() + static_cast<std::ptrdiff_t>(index));
            entities.erase(entities.begin() + static_cast<std::ptrdiff_t>(index));
            break;
        case 2:
            entities.push_back(*level.world.copy(entity));
            level.world.setEnabled(entities.back(), thing.active);
            model.things.emplace_back(thing);
            level.world.setId(entities.back(), model.things.back().id = newId());
            break;
        case 3: level.world.setEnabled(entity, thing.active = !thing.active); break;
        case 4:
            thing.at = place();
            level.world.setLocalPosition(entity, {thing.at.x, thing.at.y, 0});
            break;
        case 5: EXPECT_OK(level.collision->setBody(entity, *(thing.body = body()))); break;
        default: EXPECT_OK(level.collision->setCollider(entity, *(thing.collider = collider())));
        }
    }

    Level level;
    all_pairs::Model model;
    std::vector<Entity> entities;

private:
    bool chance(double share) { return random_.next() < share; }
    double number(double most) {
        const double value = (random_.next() * 2 - 1) * most;
        return onGrid_ ? std::round(value * 4) / 4 : value;
    }
    double size() { return chance(0.04) ? 1e7 : chance(0.05) ? 1e-7 : 1.5 + number(1); }
    Vec2 place() { return {(chance(0.03) ? -1e12 : origin_) + number(10), origin_ + number(8)}; }
    Filter2d filter() { return chance(0.8) ? Filter2d{} : Filter2d{1U << random_.below(3), random_.below(8)}; }
    Collider2d collider() { return {size(), size(), chance(0.15), chance(0.2), filter()}; }
    std::string newId() { return rondo::format("{:c}{}", 'a' + static_cast<char>(random_.below(26)), count_++); }

    Body2d body() {
        const auto speed = [&] { return chance(0.3) ? 0 : number(1) * (chance(0.06) ? 4096 : 32); };
        if (chance(0.55)) return {BodyType2d::Kinematic, {speed(), speed()}, chance(0.8) ? 1 : number(2)};
        return {BodyType2d::Static, chance(0.5) ? Vec2{} : Vec2{speed(), speed()}};
    }

    void add() {
        Thing thing{.id = newId(), .at = place()};
        const Entity entity = entities.emplace_back(level.place(thing.id, thing.at));
        if (chance(0.85)) {
            EXPECT_OK(level.collision->setBody(entity, *(thing.body = body())));
        }
        if (chance(0.85)) {
            EXPECT_OK(level.collision->setCollider(entity, *(thing.collider = collider())));
        }
        if (chance(0.12)) {
            for (int i = 0; i < 14; i++)
                thing.tiles.push_back(
                    {std::round(number(3)), std::round(number(1)), chance(0.9) ? 1 : size(), 1, chance(0.2)});
            EXPECT_OK(level.collision->setTilemap(entity, thing.tiles, thing.tileFilter = filter()));
        }
        model.things.push_back(thing);
    }

    Random random_;
    bool onGrid_ = false;
    double origin_ = 0;
    int count_ = 0;
};

TEST(Collision2dProperty, AgreesWithTheAllPairsRules) {
    std::size_t contacts = 0;
    for (std::uint32_t seed = 0; seed < 30; seed++) {
        Twins twins(seed);
        for (int tick = 0; tick < 20; tick++) {
            SCOPED_TRACE(rondo::format("seed {}, tick {}", seed, tick));
            twins.disturb();
            ASSERT_EQ(twins.level.step(), twins.model.step(twins.level.world.dt()));
            const Collision2d& collision = *twins.level.collision;
            contacts += collision.contacts().size();
            for (std::size_t i = 0; i < twins.entities.size(); i++) {
                const Thing& thing = twins.model.things[i];
                const Entity entity = twins.entities[i];
                ASSERT_EQ(twins.level.at(entity), thing.at) << thing.id;
                ASSERT_EQ(collision.velocity(entity), thing.body.value_or(Body2d{}).velocity) << thing.id;
                ASSERT_TRUE(!thing.active || collision.touching(entity) == thing.touching) << thing.id;
            }
        }
    }
    EXPECT_GT(contacts, 10'000);
}

TEST(Collision2dProperty, RunsTheSameAfterARewind) {
    for (std::uint32_t seed = 0; seed < 10; seed++) {
        Twins twins(seed);
        Level& level = twins.level;
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 5; i++) twins.disturb();
            const Snapshot world(level.world), collision(*level.collision);
            const auto run = [&] {
                std::string trace;
                for (int tick = 0; tick < 8; tick++) {
                    if (tick == 3) level.world.destroy(twins.entities[round]);
                    trace += level.step();
                    trace += rondo::format(" {} {}\n", fingerprint(level.world), fingerprint(*level.collision));
                }
                return trace;
            };
            const auto rewind = [&] {
                world.restoreInto(level.world);
                collision.restoreInto(*level.collision);
            };
            const std::string first = run();
            ASSERT_OK(level.collision->setGravity({5, 5}));
            rewind();
            ASSERT_EQ(run(), first) << "seed " << seed;
            rewind();
        }
    }
}

} // namespace
} // namespace rondo::physics
