// What each entity's script remembers between calls.
#pragma once

#include "script_runner.hpp"

namespace rondo::behaviors::script {

struct Timer {
    std::string name;
    std::uint64_t at = 0;
    std::uint32_t every = 0; ///< Zero for one that fires once.
};

struct Instance {
    struct Marks {
        ProgramId program{};
        bool called = false;
        bool lifecycle = false; ///< Whether its script was an object when it was last called.
        bool destroyed = false; ///< `onDestroy` has run.
        bool removed = false;   ///< Its entity has left the world.
    };

    Marks marks;
    std::string state; ///< Packed. Empty until a script returns one.
    std::vector<Timer> timers;
    std::string finalRecord; ///< Packed, while an `onDestroy` is owed.

    [[nodiscard]] std::string_view packedState() const;
    void describe(Visitor& visitor, std::string_view key) const;
};

class Instances {
public:
    [[nodiscard]] InstanceId create(ProgramId program);
    void release(InstanceId id);
    void clear();
    [[nodiscard]] Instance& operator[](InstanceId id) { return all_[static_cast<std::size_t>(id)]; }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void hash(Hasher& hasher) const;

private:
    std::vector<Instance> all_; ///< A released one is blank, and keeps its memory.
    std::vector<InstanceId> free_;
};

} // namespace rondo::behaviors::script
