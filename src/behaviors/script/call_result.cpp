// What a function or a hook returns.
#include "call.hpp"

#include <rondo/core/text.hpp>

namespace rondo::behaviors::script {
namespace {

/// A command outlives its call, in a form that takes far more memory than it did in the script.
constexpr std::uint64_t kWorkPerCommandValue = 8;
constexpr std::array<std::string_view, 2> kResultKeys{"state", "commands"};

std::string resultOf(std::string_view from) {
    return format("the result of {}", from.empty() ? "this script" : from);
}

std::unexpected<Error> badResult(std::string_view from, std::string_view problem, std::string hint = {}) {
    if (hint.empty())
        hint =
            from.empty() ? "return {state, commands}" : "return nothing, or an object with 'state', 'commands' or both";
    return fail("behavior.bad-result", format("{} {}", resultOf(from), problem), {}, std::move(hint));
}

std::unexpected<Error> overLimit(std::string code, std::string message, std::string hint) {
    return std::unexpected(Error{
        .code = std::move(code), .message = std::move(message), .hint = std::move(hint), .severity = Severity::Limit});
}

bool countsTowardsMaximum(const Json& command) {
    const Json* kind = command.find("kind");
    return !kind || (kind->text != "log" && kind->text != "save" && kind->text != "load");
}

} // namespace

Status Call::takeResult(JSValueConst result, std::string_view from) {
    if (!JS_IsObject(result))
        return badResult(from, format("must be an object, but is {}", kindName(context_, result)));
    RONDO_TRY(checkSettled(result, from));

    const Scratch scratch(stage_.scratch);
    RONDO_TRY(packOutput(result, scratch, from));
    if (scratch.bytes().empty()) return badResult(from, "must be an object, but is a value that JSON leaves out");
    if (trace_) trace_->takeResult(result, stage_.commandCount - firstCommand_);
    return readResult(scratch.bytes(), from);
}

Status Call::takeLentState() {
    const Scratch scratch(stage_.scratch);
    RONDO_TRY(packOutput(lentState_, scratch, std::nullopt));
    if (trace_) trace_->takeState(lentState_);
    stage_.nextState = scratch.bytes();
    stateChanged_ = true;
    return {};
}

Status Call::packOutput(JSValueConst value, const Scratch& bytes, std::optional<std::string_view> from) {
    const Converter::Packed packed = realm_.converter().pack(value, bytes.buffer());
    if (runtime_.stopped() || (!packed && !packed.error())) return thrown();
    if (!packed) {
        const auto& [path, reason] = *packed.error();
        return fail(
            "behavior.bad-result",
            format("{} is not JSON: {} {}", from ? resultOf(*from) : "input.state", path.empty() ? "it" : path, reason),
            {}, "state and commands are plain data: objects, arrays, strings, numbers, booleans and null");
    }
    stage_.outputBytes += bytes.bytes().size();
    const std::size_t most = game_.limits.outputBytes;
    if (stage_.outputBytes <= most) return {};
    return overLimit(
        "behavior.output-limit",
        format("behavior scripts returned more than {} KiB in one tick (limits.behaviorOutputKiB)", most >> 10),
        "look for state that only ever grows, or raise the limit in game.json");
}

Status Call::checkSettled(JSValueConst result, std::string_view from) const {
    for (const Key key : {Key::Then, Key::Next}) {
        const js::Value method(context_, JS_GetProperty(context_, result, realm_.converter().atom(key)));
        if (method.isException()) return thrown();
        if (!JS_IsFunction(context_, method.get())) continue;
        return badResult(from, format("must be an object, but is {}", key == Key::Then ? "a promise" : "an iterator"),
                         "a call ends within its tick: keep its progress in 'state', or use a timer");
    }
    return {};
}

Status Call::readResult(std::string_view packed, std::string_view from) {
    PackedReader reader(packed);
    if (reader.peek() != Tag::Object) return badResult(from, format("must be an object, but is {}", reader.kindName()));
    reader.tag();
    bool hasState = false, hasCommands = false;
    while (reader.more()) {
        const std::string_view key = reader.name();
        if (key == "state") {
            hasState = true;
            stage_.nextState = reader.value();
            stateChanged_ = true;
            lentState_ = JS_UNDEFINED;
        } else if (key == "commands") {
            hasCommands = true;
            RONDO_TRY(takeCommands(reader, from));
        } else {
            return badResult(from, format("has an unknown key {}", quote(key)), suggestWord(key, kResultKeys));
        }
    }
    if (!from.empty() || (hasState && hasCommands)) return {};
    if (hasState) return badResult(from, "needs the key 'commands', an array", "for no commands, return commands: []");
    return badResult(from, "needs the key 'state'", "undefined does not count: for no state, return state: null");
}

Status Call::takeCommands(PackedReader& reader, std::string_view from) {
    if (reader.peek() != Tag::List)
        return badResult(from, format("has {} as 'commands', which must be an array", reader.kindName()));
    reader.tag();
    for (std::size_t index = 0; reader.more(); index++) {
        if (reader.peek() != Tag::Object) {
            return badResult(from, format("has {} as commands[{}], which must be an object", reader.kindName(), index),
                             "a command is {kind, ...}");
        }
        if (stage_.commandCount == stage_.commands.size()) stage_.commands.emplace_back();
        Json& command = stage_.commands[stage_.commandCount];
        if (!runtime_.charge(reader.unpack(command) * kWorkPerCommandValue)) return thrown();
        if (countsTowardsMaximum(command) && ++countedCommands_ > program_.maxCommands) {
            return overLimit(
                "behavior.command-limit",
                format("this script gave more than {} commands in one call (maxCommands)", program_.maxCommands),
                "spread them over several ticks, or raise maxCommands, up to 64");
        }
        stage_.commandCount++;
    }
    return {};
}

} // namespace rondo::behaviors::script
