#include "json_access.hpp"
#include "read_document.hpp"

#include <rondo/sim/game.hpp>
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
    readNumber(child(json, "look"), "x", frame.lookX);
    readNumber(child(json, "look"), "y", frame.lookY);
    for (const Json& result : child(json, "loaded").items) {
        const Json* scope = result.find("scope");
        frame.loaded.push_back(
            {scope ? scope->text : "progress", child(result, "slot").text, child(result, "data").dump()});
    }
    if (const Json* saves = json.find("saves"))
        frame.saves = saves->text == "saving" ? SaveProgress::Saving : SaveProgress::Failed;
    if (const Json* pointer = json.find("pointer"))
        frame.pointer = {child(*pointer, "x").number, child(*pointer, "y").number};
    for (const JsonMember& label : child(json, "labels").members) frame.labels.push_back({label.key, label.value.text});
    frame.absent = child(json, "absent").boolean;
    for (const Json& other : child(json, "others").items) frame.others.push_back(readFrame(other));
    return frame;
}

/// What goes on being true after the frame's first tick.
InputFrame lastingPartOf(const InputFrame& frame) {
    InputFrame lasting{.pressed = frame.pressed,
                       .axes = frame.axes,
                       .lookX = frame.lookX,
                       .lookY = frame.lookY,
                       .saves = frame.saves,
                       .absent = frame.absent,
                       .pointer = frame.pointer};
    for (const InputFrame& other : frame.others) lasting.others.push_back(lastingPartOf(other));
    return lasting;
}

} // namespace

Inputs Inputs::read(const SourceFile& file, Diagnostics& diagnostics) {
    Inputs inputs;
    const std::optional<Json> document = readDocument(file, "inputs.schema.json", diagnostics);
    if (!document) return inputs;
    inputs.runs_.reserve(document->items.size());
    for (const Json& frame : document->items) {
        const std::uint64_t begin = inputs.length(), ticks = numberAt<std::uint64_t>(frame, "ticks").value_or(1);
        inputs.runs_.push_back({begin, begin + ticks, readFrame(frame), file.locate(frame.offset, frame.size)});
    }
    // Nobody leaves by doing nothing.
    std::size_t others = 0;
    for (const Run& run : inputs.runs_) others = std::max(others, run.frame.others.size());
    for (Run& run : inputs.runs_) run.frame.others.resize(others);
    return inputs;
}

const Inputs::Run* Inputs::find(std::uint64_t tick) const {
    const auto found = std::ranges::upper_bound(runs_, tick, {}, &Run::end);
    return found == runs_.end() ? nullptr : &*found;
}

InputFrame Inputs::at(std::uint64_t tick) const {
    const Run* run = find(tick);
    if (!run) return {.others = std::vector<InputFrame>(runs_.empty() ? 0 : runs_[0].frame.others.size())};
    return tick == run->begin ? run->frame : lastingPartOf(run->frame);
}

SourceLocation Inputs::locate(std::uint64_t tick) const {
    const Run* run = find(tick);
    return run ? run->where : SourceLocation{};
}

void seatPlayers(InputFrame& frame, std::size_t count, const Game& game) {
    frame.others.resize(std::max(count, game.players()) - 1);
    for (std::size_t player = count; player < frame.playerCount(); player++) frame.addPlayer(player) = {.absent = true};
}

} // namespace rondo::sim
