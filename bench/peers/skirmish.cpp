#include "skirmish.hpp"

#include <algorithm>
#include <cmath>

namespace skirmish {
namespace {

constexpr double kSight = 60;

double reach(std::uint32_t kind) {
    return kind == 0 ? 2 : kind == 1 ? 12 : 5;
}

std::int32_t damage(std::uint32_t attacker, std::uint32_t defender) {
    return (attacker + 1) % 3 == defender ? 9 : attacker == defender ? 5 : 3;
}

double appeal(std::uint32_t kind, const Unit& enemy, double squared) {
    double score = kSight * kSight - squared;
    if (enemy.health <= damage(kind, enemy.kind))
        score += 900;
    else if (enemy.health < 50)
        score += 300;
    if (enemy.cooldown == 0 && squared < reach(enemy.kind) * reach(enemy.kind)) score *= 1.5;
    return score;
}

} // namespace

std::vector<Unit> muster(int count) {
    std::uint32_t state = 1;
    const auto next = [&] { return (state = state * 1'664'525 + 1'013'904'223) >> 16; };
    std::vector<Unit> units(count);
    for (Unit& unit : units) unit = {next() % 2, next() % 3, next() % 2000 / 10.0, next() % 2000 / 10.0};
    return units;
}

void fight(std::vector<Unit>& units) {
    for (Unit& unit : units) {
        if (unit.cooldown > 0) unit.cooldown--;
        Unit* target = &unit;
        double best = 0;
        for (Unit& other : units) {
            if (other.team == unit.team) continue;
            const double dx = other.x - unit.x, dy = other.y - unit.y, squared = dx * dx + dy * dy;
            if (squared >= kSight * kSight) continue;
            if (const double score = appeal(unit.kind, other, squared); score > best) {
                best = score;
                target = &other;
            }
        }
        if (target == &unit) continue;

        const double dx = target->x - unit.x, dy = target->y - unit.y, distance = std::sqrt(dx * dx + dy * dy);
        if (distance > reach(unit.kind)) {
            const double step = std::min(0.5, distance) / distance;
            unit.x += dx * step;
            unit.y += dy * step;
        } else if (unit.cooldown == 0) {
            unit.cooldown = 4 + unit.kind;
            target->health -= damage(unit.kind, target->kind);
            if (target->health > 0) continue;
            unit.kills++;
            target->health = 100;
            target->x = 200 - target->x;
        }
    }
}

} // namespace skirmish
