#include "fields.hpp"

#include <rondo/core/field_picker.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace rondo::sim {
namespace {

constexpr std::string_view kExists = "exists";
constexpr std::size_t kMostNamed = 8;

std::string listSome(std::span<const std::string> names) {
    std::string list;
    for (const std::string& name : names | std::views::take(kMostNamed))
        list += (list.empty() ? "" : ", ") + quote(name);
    return names.size() > kMostNamed ? format("{} and {} more", list, names.size() - kMostNamed) : list;
}

void listPaths(const Json& value, const std::string& path, std::vector<std::string>& paths) {
    if (!path.empty()) paths.push_back(path);
    for (const JsonMember& member : value.members)
        listPaths(member.value, path.empty() ? member.key : format("{}.{}", path, member.key), paths);
    for (std::size_t index = 0; index < value.items.size(); index++)
        listPaths(value.items[index], format("{}[{}]", path, index), paths);
}

/// Whether the game's own rules keep it, and not the engine.
bool isGamesOwn(std::string_view path) {
    return std::ranges::any_of(std::array{"components.", "props.", "scripts.", "behaviors[", "properties."},
                               [&](const char* start) { return path.starts_with(start); });
}

std::string_view lastSteps(std::string_view path, std::size_t dots) {
    std::size_t start = path.size();
    while (start > 0 && (path[start - 1] != '.' || dots-- > 0)) start--;
    return path.substr(start);
}

std::string suggestField(std::vector<std::string> paths, std::string_view ending) {
    std::ranges::stable_partition(paths, isGamesOwn);
    for (const std::size_t dots : {static_cast<std::size_t>(std::ranges::count(ending, '.')), std::size_t{0}}) {
        std::vector<std::string_view> endings;
        endings.reserve(paths.size());
        for (const std::string& path : paths) endings.push_back(lastSteps(path, dots));
        if (const std::optional<std::string_view> nearest = nearestWord(lastSteps(ending, dots), endings))
            return format("did you mean {}?", quote(paths[std::ranges::find(endings, *nearest) - endings.begin()]));
    }
    const auto isNoise = [](const std::string& path) { return path.ends_with(']') || path.contains(".$"); };
    std::erase_if(paths, isNoise);
    return "it has " + listSome(paths);
}

/// As far along `path` as the document goes.
const Json& descend(const Json& from, std::string_view path) {
    const Json* value = &from;
    for (const auto step : std::views::split(path, '.')) {
        const std::string_view key(step);
        const Json* next = value->find(key.substr(0, key.find('[')));
        if (!next) break;
        value = next;
    }
    return *value;
}

const Json& findInDescription(const Json& entity, std::string_view field) {
    const auto rest = [](std::string_view path) { return path.substr(std::min(path.find('.'), path.size() - 1) + 1); };
    if (field.starts_with("scripts.")) {
        const std::vector<Json>& scripts = child(entity, "scripts").items;
        for (const Json& script : scripts) {
            if (scripts.size() > 1 && !rest(field).starts_with(child(script, "name").text + ".")) continue;
            const Json &attributes = child(script, "attributes"), &found = descend(attributes, rest(rest(field)));
            return &found == &attributes ? script : found;
        }
    }
    for (const std::string_view key : {"transform3d", "transform2d"})
        if (const Json* transform = entity.find(key); transform && field.starts_with("transform."))
            return descend(*transform, rest(field));
    const Json& found = descend(entity, field);
    return &found == &entity ? child(entity, "id") : found;
}

} // namespace

Entity findByLabel(const World& world, std::string_view label) {
    if (label.empty()) return {};
    if (const Entity entity = world.findById(label)) return entity;
    const std::size_t mark = label.rfind('#');
    std::uint64_t serial = 0;
    if (mark == std::string_view::npos ||
        std::from_chars(label.data() + mark + 1, label.data() + label.size(), serial).ec != std::errc())
        return {};
    for (const Table& table : world.tables()) {
        for (const std::uint32_t slot : table.slots()) {
            const Entity entity = world.entityAt(slot);
            if (world.serial(entity) == serial && world.label(entity) == label) return entity;
        }
    }
    return {};
}

std::string suggestEntity(const World& world, std::string_view label) {
    constexpr std::size_t kMostTried = 10'000;
    std::vector<Entity> entities;
    world.collect({.none = {}}, entities);
    std::vector<std::string> labels, namesakes;
    for (const Entity entity : entities | std::views::take(kMostTried)) {
        labels.push_back(world.label(entity));
        if (world.name(entity) == label || labels.back().starts_with(format("{}#", label)))
            namesakes.push_back(labels.back());
    }
    if (!namesakes.empty()) return "give its id: " + listSome(namesakes);
    return suggestWord(label, std::vector<std::string_view>(labels.begin(), labels.end()));
}

FieldText readField(const Simulation& simulation, Entity entity, std::string_view field) {
    const bool alive = simulation.world().alive(entity);
    if (field == kExists) return alive ? "true" : "false";
    if (!alive) return std::nullopt;
    FieldPicker picker(field);
    simulation.describeEntity(entity, picker);
    return picker.picked();
}

Result<std::string> completeField(const Simulation& simulation, Entity entity, std::string_view ending) {
    std::vector<std::string> paths{std::string(kExists)}, matches;
    listPaths(parseJson(readField(simulation, entity, {}).value()).value_or(Json{}), {}, paths);
    const std::string plain = format(".{}", ending), secret = format(".#{}", ending);
    for (const std::string& path : paths)
        if (path.ends_with(plain) || path.ends_with(secret)) matches.push_back(path);
    if (matches.size() == 1) return matches.front();
    if (std::ranges::count_if(matches, isGamesOwn) == 1) return *std::ranges::find_if(matches, isGamesOwn);

    const std::string label = quote(simulation.world().label(entity));
    if (matches.empty()) {
        return fail("why.unknown-field", format("the entity {} has no field {}", label, quote(ending)), {},
                    suggestField(std::move(paths), ending));
    }
    return fail("why.ambiguous-field", format("the entity {} has several fields that end in {}", label, quote(ending)),
                {}, "choose among " + listSome(matches));
}

Cause findFirstValue(const Simulation& simulation, std::string_view id, std::string_view field) {
    const Game& game = simulation.game();
    Cause cause{"the start of the game"};
    const Json& scene = game.scenes()[game.findScene(simulation.sceneId()).value_or(game.entryScene())];
    for (const Json& entity : child(scene, "entities").items) {
        if (child(entity, "id").text != id) continue;
        cause.file = &game.entry();
        cause.where = game.locate(findInDescription(entity, field));
    }
    return cause;
}

} // namespace rondo::sim
