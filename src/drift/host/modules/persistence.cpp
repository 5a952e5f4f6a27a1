// `drift/persistence`, which `Store` carries out.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

namespace rondo::drift {
namespace {

constexpr std::int64_t kLookUpWork = 40;

struct StoreHandle : Resource {
    static constexpr std::string_view kType = "Store";
};
struct SaveStatus {
    static constexpr std::string_view kType = "SaveStatus";
    static constexpr Type kPart = Type::U8;
    Store::Standing standing{};
};

std::string_view textToUse(Ecs& ecs, TextId id) {
    const std::string_view text = ecs.world().texts()[id];
    ecs.work() -= kLookUpWork + std::ssize(text);
    return text;
}

} // namespace

void addPersistenceModule(std::vector<HostFunction>& table) {
    using enum Effect;
    ModuleBuilder module("drift/persistence", table);
    module.add("read", {"store key", PersistenceRead, "What was last written, in this game or an earlier one."},
               [](Ecs& ecs, StoreHandle, TextId key) {
                   return libraryOf(ecs).store.read(textToUse(ecs, key)).transform([&](std::string_view value) {
                       ecs.work() -= std::ssize(value) / 8;
                       return ecs.world().texts().intern(value);
                   });
               });
    module.add("write", {"store key value", PersistenceWrite, "Traps if the store would pass 16 KiB."},
               [](Ecs& ecs, StoreHandle, TextId key, TextId value) {
                   return libraryOf(ecs).store.write(textToUse(ecs, key), textToUse(ecs, value));
               });
    module.add("remove", {"store key", PersistenceWrite, "Forgets the key."},
               [](Ecs& ecs, StoreHandle, TextId key) { libraryOf(ecs).store.remove(textToUse(ecs, key)); });
    module.add("pendingSaves", {"store", PersistenceRead, "How many changes are still on their way to the disk."},
               [](Ecs& ecs, StoreHandle) { return libraryOf(ecs).store.pendingChanges(); });
    module.add(
        "saveStatus",
        {"store", PersistenceRead, "`Pending` in a tick that changed it, then `Saving`, then `Idle` or `Failed`."},
        [](Ecs& ecs, StoreHandle) { return SaveStatus{libraryOf(ecs).store.standing(inputOf(ecs).saves)}; });
}

} // namespace rondo::drift
