// An inspector's edits to scripts.
#include "bridge.hpp"
#include "director.hpp"

#include <rondo/core/json_making.hpp>

namespace rondo::scripts {
namespace {

bool refuse(Director& director, const char* code, std::string message) {
    return director.fail({code, std::move(message)});
}

/// A field of several values is edited whole, or one of them by its index.
bool editNative(Director& director, InstanceId script, const Json& path, const Json& value) {
    const NativeClass& type = director.natives()[director.lifecycle()[script].nativeClass];
    std::byte* object = director.nativeObject(script);
    const std::string& name = path.items.front().text;
    Json values;
    Json& given = memberAt(values, name) = value;
    if (path.items.size() > 1) {
        JsonWriter present;
        present.beginObject({});
        describeFields(type, object, director.world(), present);
        present.end();
        Json fields = parseJson(present.json()).value_or(Json{});
        given = memberAt(fields, name);
        const std::size_t index = std::strtoull(path.items[1].text.c_str(), nullptr, 10);
        if (path.items.size() > 2 || index >= given.items.size() || path.items[1].text != std::to_string(index))
            return refuse(director, "edit.bad-path", format("{} has no such part", quote(name)));
        given.items[index] = value;
    }
    Status assigned =
        assignFields(type, object, values, [&](std::string_view id) { return director.findById(id); }, nullptr);
    return assigned || director.fail(std::move(assigned.error()));
}

bool editInJavaScript(Bridge& bridge, InstanceId script, const Json& path, const Json& value) {
    const js::Runtime::Scope scope(bridge.runtime());
    const auto parse = [&](const Json& json) {
        const std::string text = json.dump();
        return bridge.own(JS_ParseJSON(bridge.context(), text.c_str(), text.size(), "edit"));
    };
    return bridge.invoke(Entry::Reloading, {bridge.string("editField").get(), bridge.own(bridge.wrap(script)).get(),
                                            parse(path).get(), parse(value).get()});
}

} // namespace

Status Scripts::edit(Entity entity, std::string_view script, const Json& path, const Json& value) {
    Director& director = *director_;
    Lifecycle& lifecycle = director.lifecycle();
    const RosterId roster = lifecycle.rosterOf(entity);
    const InstanceId id =
        roster == RosterId::None ? InstanceId::None : lifecycle.find(roster, director.world().texts().find(script));
    if (id == InstanceId::None || path.items.empty())
        return fail("edit.bad-path", format("the entity has no script {}", quote(script)));

    return director.enter(Director::Phase::Playing, [&] {
        if (path.items.size() == 1 && path.items.front().text == "enabled") {
            return value.kind == Json::Kind::Boolean ? lifecycle.setEnabled(id, value.boolean)
                                                     : refuse(director, "edit.bad-value", "it must be true or false");
        }
        return lifecycle[id].nativeClass != 0 ? editNative(director, id, path, value)
                                              : editInJavaScript(*director.bridge(), id, path, value);
    });
}

} // namespace rondo::scripts
