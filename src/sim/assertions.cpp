#include "json_access.hpp"
#include "read_document.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/assertions.hpp>
#include <rondo/sim/difference.hpp>
#include <rondo/sim/simulation.hpp>

#include <cmath>
#include <ranges>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

Json numberOf(double value) {
    return {.kind = Kind::Number, .number = value, .text = format("{}", value)};
}

Json textOf(const char* text) {
    return {.kind = Kind::String, .text = text};
}

std::string show(const std::optional<Json>& value) {
    constexpr std::size_t kLongest = 200;
    if (!value) return "absent";
    std::string text = value->dump();
    if (text.size() <= kLongest) return text;
    text.resize(kLongest);
    while (!text.empty() && (text.back() & 0x80) != 0) text.pop_back(); // never half a character
    return text + "...";
}

Json eventsOf(const Simulation& simulation) {
    JsonWriter writer;
    writer.beginList({});
    if (simulation.tick() > 0) simulation.describeEvents(writer);
    writer.end();
    return parseJson(writer.json()).value_or(Json{});
}

/// A sound's usual values need not be written.
void fillInAudio(Json& event) {
    static const Json kUsual =
        parseJson(R"({"action": "start", "loop": false, "volume": 1, "fadeInTicks": 0, "fadeOutTicks": 0})").value();
    for (const JsonMember& usual : kUsual.members) {
        if (event.find(usual.key)) continue;
        event.members.push_back(usual);
        event.members.back().value.offset = event.offset;
    }
}

/// One tick's assertions against the game at that tick.
class Comparison {
public:
    Comparison(const Simulation& simulation, const SourceFile& file, double tolerance)
        : simulation_(simulation), snapshot_(describeState(simulation)), file_(file), tolerance_(tolerance) {}

    std::vector<Mismatch> run(const Json& moment) {
        const Json score = numberOf(simulation_.score()), won{.kind = Kind::Boolean, .boolean = simulation_.won()};
        compareKey(moment, snapshot_, "", "sceneId", nullptr);
        compareKey(moment, {}, "", "score", &score);
        compareKey(moment, {}, "", "won", &won);
        if (const Json* entities = moment.find("entities")) compareEntities(*entities);
        if (const Json* events = moment.find("events")) compareEvents(*events);
        return std::move(found_);
    }

private:
    void compareKey(const Json& expected, const Json& actual, const std::string& prefix, const char* key,
                    const Json* fallback) {
        const Json *wanted = expected.find(key), *value = actual.find(key);
        if (wanted) compare(prefix + key, wanted, value ? value : fallback, *wanted);
    }

    void compareEntities(const Json& entities) {
        std::map<std::string_view, const Json*> byId;
        for (const Json& entity : child(snapshot_, "entities").items) byId.emplace(child(entity, "id").text, &entity);
        for (const Json& expected : entities.items) {
            const Json& id = child(expected, "id");
            const std::string path = "entities." + id.text;
            if (const auto found = byId.find(id.text); found != byId.end())
                compareEntity(path + ".", expected, *found->second);
            else
                found_.push_back(
                    {simulation_.tick(), path, textOf("present"), textOf("missing"), file_.locate(id.offset, id.size)});
        }
    }

    void compareEntity(const std::string& prefix, const Json& expected, const Json& actual) {
        const Vec3 position = positionOf(actual);
        for (const auto& [key, value] : {std::pair("x", position.x), {"y", position.y}, {"z", position.z}}) {
            const Json coordinate = numberOf(value);
            compareKey(expected, {}, prefix, key, &coordinate);
        }
        const Json kNotGrounded{.kind = Kind::Boolean};
        compareKey(expected, actual, prefix, "active", nullptr);
        compareKey(expected, actual, prefix, "grounded", &kNotGrounded);
        compareKey(expected, actual, prefix, "health", nullptr);
    }

    /// In the world, which a snapshot does not say of an entity that has a parent.
    [[nodiscard]] Vec3 positionOf(const Json& described) const {
        const World& world = simulation_.world();
        if (const Entity entity = world.findById(child(described, "id").text)) return world.worldPosition(entity);
        const Json& local = child(child(described, "transform"), "position");
        return {child(local, "x").number, child(local, "y").number, child(local, "z").number};
    }

    void compareEvents(Json expected) {
        for (Json& event : expected.items)
            if (child(event, "kind").text == "audio") fillInAudio(event);
        const Json actual = eventsOf(simulation_);
        compare("events", &expected, &actual, expected);
    }

    /// Notes the first difference alone, since one missing event shifts all that follow. `owner` is the place to
    /// blame for a value that was not expected.
    bool compare(const std::string& path, const Json* expected, const Json* actual, const Json& owner) {
        if (!expected || !actual || expected->kind != actual->kind) return differ(path, expected, actual, owner);
        if (expected->kind == Kind::Array) return compareItems(path, *expected, *actual);
        if (expected->kind == Kind::Object) return compareMembers(path, *expected, *actual);
        const bool same = expected->kind == Kind::Number
                              ? std::abs(expected->number - actual->number) <= tolerance_
                              : expected->boolean == actual->boolean && expected->text == actual->text;
        return same || differ(path, expected, actual, owner);
    }

    bool compareItems(const std::string& path, const Json& expected, const Json& actual) {
        const auto at = [](const Json& list, std::size_t i) {
            return i < list.items.size() ? &list.items[i] : nullptr;
        };
        for (std::size_t i = 0; i < std::max(expected.items.size(), actual.items.size()); i++)
            if (!compare(format("{}[{}]", path, i), at(expected, i), at(actual, i), expected)) return false;
        return true;
    }

    bool compareMembers(const std::string& path, const Json& expected, const Json& actual) {
        const auto agrees = [&](const JsonMember& member) {
            return compare(path + "." + member.key, expected.find(member.key), actual.find(member.key), expected);
        };
        const auto wasExpected = [&](const JsonMember& member) { return expected.find(member.key) || agrees(member); };
        return std::ranges::all_of(expected.members, agrees) && std::ranges::all_of(actual.members, wasExpected);
    }

    bool differ(const std::string& path, const Json* expected, const Json* actual, const Json& owner) {
        const auto copy = [](const Json* value) { return value ? std::optional(*value) : std::nullopt; };
        const Json& place = expected && actual ? *expected : owner;
        found_.push_back(
            {simulation_.tick(), path, copy(expected), copy(actual), file_.locate(place.offset, place.size)});
        return false;
    }

    const Simulation& simulation_;
    Json snapshot_;
    const SourceFile& file_;
    double tolerance_;
    std::vector<Mismatch> found_;
};

} // namespace

Error Mismatch::toError() const {
    return {.code = "assert.mismatch",
            .message = format("after {} tick{}, {} is {}, and should be {}", tick, tick == 1 ? "" : "s", path,
                              show(actual), show(expected)),
            .where = where};
}

Assertions Assertions::read(const SourceFile& file, std::uint64_t lastTick, Diagnostics& diagnostics) {
    const std::optional<Json> document = readDocument(file, "assertions.schema.json", diagnostics);
    if (!document) return {};
    Assertions assertions;
    assertions.file_ = &file;
    readNumber(*document, "tolerance", assertions.tolerance_);

    const std::size_t errorsBefore = diagnostics.errorCount();
    for (const Json& moment : child(*document, "ticks").items) {
        const Json& json = child(moment, "tick");
        const auto tick = static_cast<std::uint64_t>(json.number);
        const SourceLocation where = file.locate(json.offset, json.size);
        if (tick > lastTick) {
            diagnostics.error("assert.out-of-run", format("the run ends at tick {}, before tick {}", lastTick, tick),
                              where, "raise --ticks");
        } else if (!assertions.moments_.emplace(tick, moment).second) {
            diagnostics.error("assert.duplicate-tick", format("tick {} is listed twice", tick), where,
                              "put all that is true of a tick in one entry");
        }
    }
    if (diagnostics.errorCount() > errorsBefore) return {};
    return assertions;
}

std::vector<std::uint64_t> Assertions::ticks() const {
    return std::ranges::to<std::vector>(std::views::keys(moments_));
}

std::vector<Mismatch> Assertions::check(const Simulation& simulation) const {
    const auto found = moments_.find(simulation.tick());
    if (found == moments_.end()) return {};
    return Comparison(simulation, *file_, tolerance_).run(found->second);
}

} // namespace rondo::sim
