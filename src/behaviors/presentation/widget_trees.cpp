// The checks of `ui` trees.
#include "checker.hpp"
#include "screen.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::behaviors {
namespace {

constexpr std::string_view kPlacement = "id parent anchor pivot offset width height visible opacity";
constexpr std::array kWidgets = std::to_array<KindKeys>({
    {"panel", "width height", "color cornerRadius"},
    {"image", "width height assetId"},
    {"text", "text", "size color fontId align"},
    {"bar", "width height", "source value max color background direction"},
    {"button", "width height action", "text size color fontId background"},
    {"stack", "", "direction gap padding align"},
    {"grid", "columns", "gap padding"},
});
constexpr std::array kSources = std::to_array<KindKeys>({{"value"}, {"health", "entityId"}});

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

bool hasHealth(const Json& scene, std::string_view id) {
    const auto isHealth = [](const Json& behavior) { return child(behavior, "kind").text == "health"; };
    return std::ranges::any_of(child(scene, "entities").items, [&](const Json& entity) {
        return child(entity, "id").text == id && std::ranges::any_of(child(entity, "behaviors").items, isHealth);
    });
}

class TreeChecker {
public:
    /// `scenes` are those in which the tree shows.
    TreeChecker(const Json& document, std::span<const Json> scenes, Checker& checker)
        : document_(document), scenes_(scenes), checker_(checker) {}

    void check(const Json& nodes) {
        for (std::size_t i = 0; i < nodes.items.size(); i++) {
            const Json& node = nodes.items[i];
            if (!checker_.keysOfKind(node, kWidgets, kPlacement)) continue;
            if (const Json* parent = node.find("parent")) checkParent(*parent, std::span(nodes.items).first(i));
            checkChoices(node);
            checkAsset(node, "assetId", "image");
            checkAsset(node, "fontId", "font");
            if (const Json* action = node.find("action")) checkAction(*action);
            if (const Json* source = node.find("source")) checkSource(*source);
        }
    }

private:
    void checkParent(const Json& id, std::span<const Json> earlier) {
        const auto parent =
            std::ranges::find_if(earlier, [&](const Json& it) { return child(it, "id").text == id.text; });
        if (parent == earlier.end()) return checker_.missing(id, "earlier node of this tree with the id");
        if (const std::string& kind = child(*parent, "kind").text; !isAnyOf(kind, {"panel", "stack", "grid"}))
            checker_.badValue(id,
                              format("a parent must be a panel, a stack or a grid, not of the kind {}", quote(kind)));
    }

    /// A stack has its own words for these two keys.
    void checkChoices(const Json& node) {
        const std::string& kind = child(node, "kind").text;
        const auto checkFits = [&](std::string_view key, std::initializer_list<std::string_view> ofStack) {
            const Json* word = node.find(key);
            if (word && word->text != "center" && isAnyOf(word->text, ofStack) != (kind == "stack"))
                checker_.badValue(*word, format("the {} of a {} cannot be {}", quote(key), kind, quote(word->text)));
        };
        checkFits("direction", {"vertical", "horizontal"});
        checkFits("align", {"start", "end"});
    }

    void checkAsset(const Json& node, std::string_view key, std::string_view mediaKind) {
        if (const Json* name = node.find(key); name && !hasAsset(document_, name->text, mediaKind))
            checker_.missing(*name, format("{} asset", mediaKind), keysOf(child(document_, "assets")));
    }

    void checkAction(const Json& action) {
        const Json* declared = document_.find("inputActions");
        if (!declared) return; // Such a game takes any action.
        std::vector<std::string_view> actions;
        actions.reserve(declared->items.size());
        for (const Json& name : declared->items) actions.emplace_back(name.text);
        if (!std::ranges::contains(actions, action.text)) checker_.missing(action, "input action", actions);
    }

    void checkSource(const Json& source) {
        const Json* id = source.find("entityId");
        if (!checker_.keysOfKind(source, kSources) || !id) return;
        const auto lacking = std::ranges::find_if(scenes_, [&](const Json& it) { return !hasHealth(it, id->text); });
        if (lacking != scenes_.end()) {
            checker_.missing(*id, format("entity with a 'health' behavior in the scene {} that has the id",
                                         quote(child(*lacking, "id").text)));
        }
    }

    const Json& document_;
    std::span<const Json> scenes_;
    Checker& checker_;
};

} // namespace

bool hasAsset(const Json& document, std::string_view name, std::string_view mediaKind) {
    const Json* asset = child(document, "assets").find(name);
    const Json* declared = asset ? asset->find("mediaKind") : nullptr;
    return asset && (!declared || declared->text == mediaKind);
}

void checkWidgetTrees(const Json& document, Checker& checker) {
    const auto check = [&](const Json& owner, std::span<const Json> scenes, std::vector<std::string_view> ids) {
        const Json& nodes = child(child(owner, "ui"), "nodes");
        checker.distinctIds(nodes, "nodes of the game's and a scene's 'ui'", ids);
        TreeChecker(document, scenes, checker).check(nodes);
        return ids;
    };
    const std::span scenes(child(document, "scenes").items);
    const std::vector<std::string_view> everywhere = check(document, scenes, {});
    for (const Json& scene : scenes) check(scene, {&scene, 1}, everywhere);
}

} // namespace rondo::behaviors
