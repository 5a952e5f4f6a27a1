// Times whole ticks of a game of 1,000 boxes that fall into a heap, history included, and prints one line of JSON.
// Bare Jolt runs the same scene in turns with it, so that a busy machine slows both alike.
#include "loaded_game.hpp"
#include "peers/boxes-jolt.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>

namespace {

using namespace rondo;

constexpr int kBoxes = 1000, kTicks = 300, kTurn = 20, kSamples = 3;

/// The scene of peers/boxes-rapier.mjs.
std::vector<Transform> boxPoses() {
    std::vector<Transform> poses;
    for (std::uint32_t i = 0; i < kBoxes; i++) {
        const auto jitter = [i](std::uint32_t k) {
            std::uint32_t h = (i * 5 + k + 1) * 0x9e3779b1U;
            h = (h ^ (h >> 15)) * 0x85ebca6bU;
            return ((h ^ (h >> 13)) >> 8) / 0x1p24 - 0.5;
        };
        const std::uint32_t layer = i / 100;
        const auto across = [&](std::uint32_t cell, std::uint32_t k) {
            return (cell - 4.5) * 2 + layer % 2 * 0.7 + jitter(k) * 0.2;
        };
        poses.push_back({{across(i % 10, 0), 2 + layer * 1.8, across(i / 10 % 10, 1)},
                         normalized(Quat{jitter(2), jitter(3), jitter(4), 0.5})});
    }
    return poses;
}

SourceFiles gameFiles(bool canSleep) {
    std::string entities = R"({"id": "floor", "transform3d": {"position": [0, -1, 0]},
                               "collider3d": {"kind": "box", "halfExtents": [100, 1, 100]}})";
    int index = 0;
    for (const auto& [p, q, scale] : boxPoses()) {
        entities +=
            format(R"(, {{"id": "box{}", "transform3d": {{"position": [{}, {}, {}], "rotation": [{}, {}, {}, {}]}},
                                 "primitive": {{}}, "collider3d": {{}}, "body3d": {{"canSleep": {}}}}})",
                   index++, p.x, p.y, p.z, q.x, q.y, q.z, q.w, canSleep);
    }
    SourceFiles files;
    files.add("game.json", format(R"({{"scenes": [{{"id": "main", "entities": [{}]}}]}})", entities));
    return files;
}

struct Heap : LoadedGame {
    explicit Heap(bool canSleep) : LoadedGame(gameFiles(canSleep)) {
        must(simulation.start());
        for (int i = 0; i < kBoxes; i++) boxes.push_back(simulation.world().findById(format("box{}", i)));
    }

    [[nodiscard]] double meanHeight() const {
        double sum = 0;
        for (const Entity box : boxes) sum += simulation.world().localTransform(box).position.y;
        return sum / kBoxes;
    }
    [[nodiscard]] auto awake() const {
        return std::ranges::count_if(boxes, [&](Entity box) { return simulation.bodies().awake(box); });
    }

    std::vector<Entity> boxes;
};

double medianMilliseconds(auto work) {
    return medianOf(21, [&] { return timeIn<std::milli>(work); });
}

} // namespace

int main() {
    Heap heap(false);
    std::vector<double> ticks(kSamples), bareSteps(kSamples);
    double bareHeight = 0;
    for (int sample = 0; sample < kSamples; sample++) {
        must(heap.simulation.seek(0));
        BareJolt bare(boxPoses());
        for (int done = 0; done < kTicks; done += kTurn) {
            ticks[sample] += timeIn<std::milli>([&] { heap.run(kTurn); }) / kTicks;
            for (int i = 0; i < kTurn; i++) bareSteps[sample] += timeIn<std::milli>([&] { bare.step(); }) / kTicks;
        }
        bareHeight = bare.meanHeight();
    }

    // Snapshots are of the whole game with its finished heap, contacts included.
    Snapshot snapshot;
    const double save = medianMilliseconds([&] { snapshot.take(heap.simulation); });
    const double restore = medianMilliseconds([&] { snapshot.restoreInto(heap.simulation); });

    Heap sleepy(true);
    for (int second = 0; second < 120 && sleepy.awake() > 0; second++) sleepy.run(60);
    const double asleep = medianMilliseconds([&] { sleepy.run(kTicks); }) / kTicks;

    fmt::println(R"({{"median":{},"meanHeight":{},"bare":{},"bareHeight":{},"save":{},"restore":{},"bytes":{},)"
                 R"("asleep":{},"sleepers":{}}})",
                 median(ticks), heap.meanHeight(), median(bareSteps), bareHeight, save, restore, snapshot.size(),
                 asleep, kBoxes - sleepy.awake());
}
