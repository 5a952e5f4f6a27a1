#include "checker.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/world.hpp>

#include <algorithm>

namespace rondo::behaviors {
namespace {

void appendWords(std::string_view words, std::vector<std::string_view>& out) {
    while (!words.empty()) {
        out.push_back(words.substr(0, words.find(' ')));
        words.remove_prefix(std::min(out.back().size() + 1, words.size()));
    }
}

} // namespace

void Checker::report(const char* code, const Json& value, std::string message, std::string hint) {
    diagnostics_.error(code, std::move(message), file_.locate(value.offset, value.size), std::move(hint));
}

void Checker::badValue(const Json& value, std::string message, std::string hint) {
    report("game.bad-value", value, std::move(message), std::move(hint));
}

void Checker::missing(const Json& name, std::string_view what, std::span<const std::string_view> known) {
    // Later errors are not shown, and each hint is a search.
    report("game.missing-reference", name, format("there is no {} {}", what, quote(name.text)),
           errorCount() < 50 ? suggestWord(name.text, known) : "");
}

std::size_t Checker::indexOf(const Json& name, const Json& object, std::string_view what) {
    const auto found = std::ranges::find(object.members, name.text, &JsonMember::key);
    if (found != object.members.end()) return found - object.members.begin();
    missing(name, what, keysOf(object));
    return 0;
}

bool Checker::atMost(const Json& object, std::size_t most, std::string_view what) {
    if (object.members.size() <= most) return true;
    badValue(object, format("there can be at most {} {}, not {}", most, what, object.members.size()));
    return false;
}

void Checker::distinctIds(const Json& list, std::string_view what, std::vector<std::string_view>& seen) {
    for (const Json& item : list.items) {
        const Json& id = child(item, "id");
        if (std::ranges::contains(seen, id.text))
            report("game.duplicate-id", id, format("two {} have the id {}", what, quote(id.text)));
        else
            seen.emplace_back(id.text);
    }
}

bool Checker::keysOfKind(const Json& object, std::span<const KindKeys> kinds, std::string_view common) {
    const std::string_view kind = child(object, "kind").text;
    const auto keys = std::ranges::find(kinds, kind, &KindKeys::kind);
    if (keys == kinds.end()) return false;
    const std::size_t before = errorCount();
    std::vector<std::string_view> known;
    appendWords(keys->required, known);
    for (const std::string_view key : known) {
        if (!object.find(key)) {
            diagnostics_.error("game.missing-key", format("the kind {} needs the key {}", quote(kind), quote(key)),
                               file_.locate(object.offset));
        }
    }
    for (const std::string_view words : {keys->optional, common}) appendWords(words, known);
    for (const JsonMember& member : object.members) {
        if (member.key == "kind" || std::ranges::contains(known, member.key)) continue;
        diagnostics_.error("game.unknown-key", format("the kind {} has no key {}", quote(kind), quote(member.key)),
                           file_.locate(member.keyOffset, member.keySize), suggestWord(member.key, known));
    }
    return errorCount() == before;
}

ComponentId Checker::define(World& world, ComponentDef definition) {
    const Result<ComponentId> id = world.define(std::move(definition));
    if (!id) diagnostics_.add(id.error());
    return id.value_or(ComponentId::Inactive);
}

} // namespace rondo::behaviors
