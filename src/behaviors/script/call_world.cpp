// The global `world`.
#include "call.hpp"

#include <rondo/core/characters.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::behaviors::script {
namespace {

constexpr std::uint32_t kMostUses = 64;
constexpr std::size_t kLongestId = 1024, kLongestFilter = 4096, kLargestReply = 64 << 10;
constexpr std::uint64_t kWorkPerUse = 10;
constexpr std::size_t kStepsPerWork = 4;
constexpr std::array<std::string_view, 5> kFilterKeys{"source", "tag", "near", "radius", "limit"};

/// The error is what is wrong with the filter.
template <class T>
using Parsed = std::expected<T, std::string>;

/// NaN for any other value.
double numberIn(std::string_view packed) {
    PackedReader reader(packed);
    return reader.tag() == Tag::Number ? reader.number() : NAN;
}

/// Other keys are passed over, so that an entity's record will do.
std::optional<Vec3> pointIn(std::string_view packed) {
    PackedReader reader(packed);
    if (reader.tag() != Tag::Object) return std::nullopt;
    Vec3 point{NAN, NAN, 0};
    while (reader.more()) {
        const std::string_view key = reader.name(), value = reader.value();
        if (key == "x") point.x = numberIn(value);
        if (key == "y") point.y = numberIn(value);
        if (key == "z") point.z = numberIn(value);
    }
    return std::isnan(point.x) || std::isnan(point.y) || std::isnan(point.z) ? std::nullopt : std::optional(point);
}

Parsed<void> readFilterKey(WorldQuery& query, std::string_view key, std::string_view value) {
    if (key == "source" || key == "tag") {
        PackedReader reader(value);
        if (reader.tag() != Tag::Text) return std::unexpected(format("'{}' must be a string", key));
        (key == "tag" ? query.tag : query.source) = reader.text();
    } else if (key == "near") {
        query.near = pointIn(value);
        if (!query.near) return std::unexpected("'near' must be {x, y} or {x, y, z}, of finite numbers");
    } else if (key == "radius") {
        query.radius = numberIn(value);
        if (!(query.radius >= 0)) return std::unexpected("'radius' must be a finite number, 0 or more");
    } else if (key == "limit") {
        const double limit = numberIn(value);
        if (!(limit >= 0 && limit <= WorldQuery::kMostResults) || limit != std::floor(limit))
            return std::unexpected(format("'limit' must be a whole number from 0 to {}", WorldQuery::kMostResults));
        query.limit = static_cast<std::size_t>(limit);
    } else {
        return std::unexpected(format("unknown key {}; {}", quote(key), suggestWord(key, kFilterKeys)));
    }
    return {};
}

/// Its length as JSON, which is worked out only where it could matter.
bool isTooLong(std::string_view packed) {
    if (packed.size() < kLongestFilter / 8) return false;
    JsonWriter writer;
    PackedReader(packed).describe(writer, {});
    return countCharacters(writer.json()) > kLongestFilter;
}

Parsed<WorldQuery> readFilter(std::string_view packed) {
    PackedReader reader(packed);
    if (packed.empty() || reader.tag() != Tag::Object) return std::unexpected("the filter must be an object");
    if (isTooLong(packed))
        return std::unexpected(format("the filter is longer than {} characters as JSON", kLongestFilter));
    WorldQuery query;
    bool hasRadius = false;
    while (reader.more()) {
        const std::string_view key = reader.name();
        RONDO_TRY(readFilterKey(query, key, reader.value()));
        hasRadius |= key == "radius";
    }
    if (query.near.has_value() != hasRadius) return std::unexpected("'near' and 'radius' go together");
    return query;
}

} // namespace

bool Call::countWorldUse() {
    if (++worldUses_ <= kMostUses) return runtime_.charge(kWorkPerUse);
    runtime_.stop(
        {.code = "behavior.world-limit",
         .message = format("this script used world.get and world.query more than {} times in one call", kMostUses),
         .hint = "narrow the query with tag, near and limit, or read input.world"});
    return false;
}

JSValue Call::reply(std::string_view packed, std::size_t jsonSize) {
    if (jsonSize <= kLargestReply) return realm_.converter().toJs(packed);
    return runtime_.stop(
        {.code = "behavior.world-limit",
         .message = format("a reply from 'world' is larger than the limit of {} KiB", kLargestReply >> 10),
         .hint = "give the query a lower limit, or the entity fewer props"});
}

void Call::noteMissing(std::string_view id) const {
    std::vector<std::string>& ids = program_.code->cost.missingIds;
    if (ids.size() < ScriptCost::kMostMissingIds && !id.contains('#') && !std::ranges::contains(ids, id))
        ids.emplace_back(id);
}

JSValue Call::worldGet(JSValueConst id) {
    if (!countWorldUse()) return JS_EXCEPTION;
    if (!JS_IsString(id))
        return JS_ThrowTypeError(context_, "world.get(id): id must be a string, but is %s",
                                 kindName(context_, id).data());
    const js::Text text(context_, id);
    if (!text) return JS_EXCEPTION;
    if (text.view().size() > 4 * kLongestId || countCharacters(text.view()) > kLongestId)
        return JS_ThrowRangeError(context_, "world.get(id): id is longer than %zu characters", kLongestId);

    const Entity entity = game_.roster.find(text.view());
    if (!entity) noteMissing(text.view());
    if (!game_.world.active(entity) || entity == World::root()) return JS_UNDEFINED;
    const Scratch record(stage_.scratch);
    stage_.records.pack(entity, RecordShape::Found, record.buffer());
    return reply(record.bytes(), record.bytes().size());
}

JSValue Call::worldQuery(JSValueConst filter) {
    if (!countWorldUse()) return JS_EXCEPTION;
    const Scratch argument(stage_.scratch);
    Parsed<WorldQuery> query;
    if (!JS_IsUndefined(filter)) {
        const Converter::Packed packed = realm_.converter().pack(filter, argument.buffer());
        if (!packed && !packed.error()) return JS_EXCEPTION;
        query = packed ? readFilter(argument.bytes()) : std::unexpected("the filter is not JSON");
    }
    if (!query) return JS_ThrowTypeError(context_, "world.query: %s", query.error().c_str());

    const WorldIndex::Answer answer = stage_.index.query(*query);
    if (!runtime_.charge(answer.steps / kStepsPerWork)) return JS_EXCEPTION;
    const Scratch ids(stage_.scratch);
    Packer packer(ids.buffer());
    packer.tag(Tag::List);
    std::size_t jsonSize = 1;
    for (const std::uint32_t place : answer.places) {
        const std::string_view id = game_.roster.label(stage_.index.entities()[place]);
        packer.text(id);
        jsonSize += id.size() + 3;
    }
    packer.end();
    return reply(ids.bytes(), jsonSize);
}

} // namespace rondo::behaviors::script
