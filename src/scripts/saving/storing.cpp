// From script classes to a saved game.
#include "steps.hpp"

#include <rondo/world/archive.hpp>

namespace rondo::scripts {
namespace {

class ScriptWriter {
public:
    ScriptWriter(Director& director, SaveWriter& out)
        : director_(director), lifecycle_(director.lifecycle()), out_(out) {}

    Status write() {
        out_.list("components", lifecycle_.rosters(), [&](RosterId roster) { writeRoster(roster); });
        Bridge* bridge = director_.bridge();
        if (!bridge) return status_;
        out_.json.beginList("entities");
        for (const Entity entity : bridge->wrappedEntities()) {
            const std::optional<std::size_t> record = writeRecord(bridge->find(entity));
            if (!record) continue;
            out_.object({}, [&] {
                out_.field("entity", entity);
                out_.field("record", record);
            });
        }
        out_.json.end();
        out_.field("app", writeRecord((*bridge)[Entry::App]));
        out_.object("values", [&] {
            for (const JsonMember& member : ask("writeRest", JS_UNDEFINED).members)
                member.value.describe(out_.json, member.key);
            records_.describe(out_.json, "records");
        });
        return status_;
    }

private:
    /// The JSON that a step gives for an object; null if it gives none.
    Json ask(std::string_view step, JSValueConst object) {
        if (!status_) return {};
        Result<Json> answer =
            takeSavingStep(director_, step, [&](Bridge& bridge) {
                return std::tuple(bridge.own(JS_DupValue(bridge.context(), object)));
            }).and_then([](const std::string& text) { return text.empty() ? Json{} : parseJson(text); });
        if (!answer) status_ = std::unexpected(answer.error());
        return std::move(answer).value_or(Json{});
    }

    /// Gives the place of the holder's record, if it has one.
    std::optional<std::size_t> writeRecord(JSValueConst holder) {
        const std::size_t place = records_.items.size();
        for (Json& record : ask("write", holder).items) records_.items.push_back(std::move(record));
        return place < records_.items.size() ? std::optional(place) : std::nullopt;
    }

    void writeRoster(RosterId roster) {
        out_.field("entity", lifecycle_[roster].entity);
        out_.field("enabled", lifecycle_[roster].flag);
        std::vector<InstanceId> scripts;
        for (InstanceId script = lifecycle_[roster].first; script != InstanceId::None; script = lifecycle_[script].next)
            if (!lifecycle_[script].destroyed) scripts.push_back(script);
        out_.list("scripts", scripts, [&](InstanceId script) { writeScript(script); });
    }

    void writeScript(InstanceId script) {
        const Instance instance = lifecycle_[script];
        out_.field("name", out_.world.texts()[instance.name]);
        out_.field("enabled", instance.flag);
        out_.field("initialized", instance.initialized);
        out_.field("postInitialized", instance.postInitialized);
        if (instance.nativeClass != 0) return writeNativeFields(script);
        const JSValue object = director_.bridge()->find(script);
        ask("writeClass", object).describe(out_.json, "class");
        out_.field("record", writeRecord(object));
    }

    void writeNativeFields(InstanceId script) {
        out_.list("fields", director_.natives()[lifecycle_[script].nativeClass].fields, [&](const NativeField& field) {
            out_.field("name", field.name);
            out_.field("type", nameOf(field.type));
            out_.json.beginList("values");
            for (std::size_t index = 0; index < field.count; index++)
                out_.field({}, field.type, readField(director_.nativeObject(script), field, index));
            out_.json.end();
        });
    }

    Director& director_;
    const Lifecycle& lifecycle_;
    SaveWriter& out_;
    Json records_{.kind = Json::Kind::Array};
    Status status_;
};

} // namespace

Status Scripts::store(SaveWriter& out) {
    // Not every run of a game saves it, so the work must leave no trace.
    const Snapshot before(*this);
    Status status = ScriptWriter(*director_, out).write();
    before.restoreInto(*this);
    return status;
}

} // namespace rondo::scripts
