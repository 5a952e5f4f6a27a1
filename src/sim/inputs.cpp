#include "json_access.hpp"
#include "schema.hpp"

#include <rondo/sim/inputs.hpp>
#include <rondo/world/input_names.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

std::vector<std::string> readNames(const Json& list) {
    std::vector<std::string> names;
    names.reserve(list.items.size());
    for (const Json& name : list.items) names.push_back(name.text);
    return names;
}

InputEvent readEvent(const Json& json) {
    InputEvent event{.code = child(json, "code").text};
    event.kind = static_cast<InputEvent::Kind>(std::ranges::find(kInputKindNames, child(json, "kind").text) -
                                               kInputKindNames.begin());
    readNumber(json, "x", event.x);
    readNumber(json, "y", event.y);
    readNumber(json, "value", event.value);
    readNumber(json, "index", event.index);
    readNumber(json, "pad", event.pad);
    return event;
}

InputFrame readFrame(const Json& json) {
    InputFrame frame{.pressed = readNames(child(json, "pressed")),
                     .justPressed = readNames(child(json, "justPressed"))};
    for (const JsonMember& axis : child(json, "axes").members) frame.axes.push_back({axis.key, axis.value.number});
    for (const Json& event : child(json, "events").items) frame.events.push_back(readEvent(event));
    return frame;
}

} // namespace

std::vector<InputFrame> readInputs(const SourceFile& file, Diagnostics& diagnostics) {
    const Result<Json> document = parseJson(file);
    if (!document) {
        diagnostics.add(document.error());
        return {};
    }
    if (!validate(*document, "inputs.schema.json", "the file", file, diagnostics)) return {};
    std::vector<InputFrame> frames;
    frames.reserve(document->items.size());
    for (const Json& frame : document->items) frames.push_back(readFrame(frame));
    return frames;
}

} // namespace rondo::sim
