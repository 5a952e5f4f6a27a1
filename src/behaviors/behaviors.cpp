// A placeholder that runs nothing, so that `sim` links until the phases are written.
#include <rondo/behaviors/behaviors.hpp>

namespace rondo::behaviors {

struct Behaviors::Parts {
    EventList events{false};
};

bool Behaviors::areUsedBy(const Json&) {
    return false;
}
Result<std::unique_ptr<Behaviors>> Behaviors::create(TickContext&, Host&, Options) {
    return std::unique_ptr<Behaviors>(new Behaviors(std::make_unique<Parts>()));
}
Behaviors::Behaviors(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Behaviors::~Behaviors() = default;
void Behaviors::prepare(Diagnostics&) {}
void Behaviors::beginScene(const Json&) {}
Status Behaviors::attach(Entity, const Json&, Birth) {
    return {};
}
void Behaviors::leaveScene(std::string_view) {}
Status Behaviors::update() {
    return {};
}
Status Behaviors::takeContacts() {
    return {};
}
Status Behaviors::finish() {
    return {};
}
void Behaviors::commit() {}
const EventList& Behaviors::events() const {
    return parts_->events;
}
double Behaviors::score() const {
    return 0;
}
bool Behaviors::won() const {
    return false;
}
void Behaviors::save(SnapshotWriter&) const {}
void Behaviors::restore(SnapshotReader&) {}
void Behaviors::hash(Hasher&) const {}
void Behaviors::describe(Visitor&) const {}

} // namespace rondo::behaviors
