#include "scene_bases.hpp"

#include "json_access.hpp"

#include <rondo/core/text.hpp>

#include <map>

namespace rondo::sim {
namespace {

/// So that a short file cannot ask for gigabytes.
constexpr std::size_t kMostValuesCopied = 2'000'000;

std::size_t countValues(const Json& json) {
    std::size_t count = 1;
    for (const Json& item : json.items) count += countValues(item);
    for (const JsonMember& member : json.members) count += countValues(member.value);
    return count;
}

void merge(Json& base, Json changes);

void mergeById(Json& base, Json changes) {
    std::map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < base.items.size(); place++)
        if (const Json* id = base.items[place].find("id")) places.emplace(id->text, place);
    for (Json& item : changes.items) {
        // Only once, so that an id that is given twice is still an error.
        if (const auto known = places.extract(child(item, "id").text))
            merge(base.items[known.mapped()], std::move(item));
        else
            base.items.push_back(std::move(item));
    }
}

void merge(Json& base, Json changes) {
    const Json* kind = changes.find("kind");
    const bool isOtherKind = kind && kind->text != child(base, "kind").text;
    if (base.kind != Json::Kind::Object || changes.kind != Json::Kind::Object || isOtherKind) {
        base = std::move(changes);
        return;
    }
    base.offset = changes.offset;
    base.size = changes.size;
    for (JsonMember& change : changes.members) {
        const auto old = std::ranges::find(base.members, change.key, &JsonMember::key);
        if (old == base.members.end()) {
            base.members.push_back(std::move(change));
            continue;
        }
        const bool isListOfIds = change.key == "entities" || change.key == "nodes" || change.key == "backgrounds";
        const bool areLists = old->value.kind == Json::Kind::Array && change.value.kind == Json::Kind::Array;
        (isListOfIds && areLists ? mergeById : merge)(old->value, std::move(change.value));
        old->keyOffset = change.keyOffset;
        old->keySize = change.keySize;
    }
}

} // namespace

void spellOutBases(Json& document, const SourceFile& file, Diagnostics& diagnostics) {
    std::vector<Json>& scenes = memberOf(document, "scenes")->items;
    std::vector<std::string_view> earlier;
    std::size_t copied = 0;
    for (Json& scene : scenes) {
        if (const Json* name = scene.find("extends")) {
            const SourceLocation where = file.locate(name->offset, name->size);
            const std::size_t index = std::ranges::find(earlier, name->text) - earlier.begin();
            if (index == earlier.size())
                return diagnostics.error("game.unknown-scene",
                                         format("there is no earlier scene {}", quote(name->text)), where,
                                         suggestWord(name->text, earlier));
            copied += countValues(scenes[index]);
            if (copied > kMostValuesCopied)
                return diagnostics.error(
                    "game.limit", format("scenes may take at most {} values from others", kMostValuesCopied), where);
            Json whole = scenes[index];
            std::erase_if(whole.members, [](const JsonMember& member) { return member.key == "name"; });
            merge(whole, std::move(scene));
            scene = std::move(whole);
        }
        earlier.emplace_back(scene.find("id")->text);
    }
}

} // namespace rondo::sim
