// What systems keep besides components, in a saved game. The store is not here: it has a slot of its own.
#include "parts.hpp"

#include <rondo/world/archive.hpp>

namespace rondo::drift {

class LibraryArchive {
public:
    static void transfer(auto& archive, Library& library) {
        transfer(archive, library.groups);
        transfer(archive, library.bodies);
    }

private:
    static void transfer(auto& archive, ColliderGroups& groups) {
        archive.field("groupCount", groups.count_);
        archive.field("groupIsOpen", groups.isOpen_);
        archive.list("groupBoxes", groups.boxes_, [&](auto& box) {
            archive.field("entity", box.entity);
            archive.field("group", box.group);
        });
    }

    static void transfer(auto& archive, BodyView& bodies) {
        static constexpr std::array<std::string_view, 3> kPhaseNames{"enter", "stay", "exit"};
        for (BodyView::Found* found : {&bodies.hit, &bodies.near}) {
            archive.object(found == &bodies.hit ? "lastHit" : "lastNear", [&] {
                archive.field("entity", found->entity);
                archive.field("point", found->point);
                archive.field("normal", found->normal);
                archive.field("reach", found->reach);
            });
        }
        archive.list("contacts", bodies.contacts_, [&](auto& contact) {
            archive.field("entity", contact.first);
            archive.field("other", contact.second);
            archive.choice("phase", contact.phase, kPhaseNames);
        });
    }
};

void Systems::store(SaveWriter& out) const {
    out.field("nearest", parts_->runtime.memory.nearest);
    LibraryArchive::transfer(out, parts_->library);
    storeTasks(out, *parts_->tasks);
}

void Systems::resume(SaveReader& in) {
    parts_->runtime.memory.nearest = in.get<Entity>("nearest");
    parts_->library.groups = {};
    parts_->library.bodies = {};
    LibraryArchive::transfer(in, parts_->library);
    resumeTasks(in, *parts_->tasks);
}

} // namespace rondo::drift
