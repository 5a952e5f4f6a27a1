#include "screen_reader.hpp"

#include "asset_references.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

std::span<const Json> nodesOf(const Json& owner) {
    return child(child(owner, "ui"), "nodes").items;
}

std::span<const JsonMember> stylesOf(const Json& owner) {
    return child(child(owner, "ui"), "styles").members;
}

WidgetKind kindNamed(std::string_view name) {
    return static_cast<WidgetKind>(std::ranges::find(kWidgetKindNames, name) - kWidgetKindNames.begin());
}

WidgetKind kindOf(const Json& node) {
    return kindNamed(child(node, "kind").text);
}

/// The others are read by name.
bool isPlainKey(std::string_view key) {
    return key != "kind" && key != "id" && key != "source";
}

bool hasBehavior(const Json& entity, std::string_view kind) {
    return std::ranges::any_of(child(entity, "behaviors").items,
                               [&](const Json& behavior) { return child(behavior, "kind").text == kind; });
}

bool keepsScore(const Json& owner) {
    return std::ranges::any_of(child(owner, "entities").items, [](const Json& entity) {
        return hasBehavior(entity, "collectible") || hasBehavior(entity, "winWhenCollected");
    });
}

/// NodeTool draws a 2D game's HUD in the pixels of its camera's view.
void takeCameraSize(const Game& game, ScreenDesign& design) {
    const double pixels = child(game.document(), "pixelsPerUnit").number;
    for (const Json& entity : child(game.scenes()[game.entryScene()], "entities").items) {
        if (const Json* camera = entity.find("camera2d"); camera && pixels > 0) {
            design.width = pixels * numberAt<double>(*camera, "width").value_or(16);
            design.height = pixels * numberAt<double>(*camera, "height").value_or(9);
            return;
        }
    }
}

class TreeChecker {
public:
    TreeChecker(const Game& game, Diagnostics& diagnostics)
        : game_(game), design_(readScreenDesign(game)), diagnostics_(diagnostics) {}

    /// `scenes` are those in which the tree shows, and `ids` are taken already. Returns those and the tree's own.
    std::vector<std::string_view> check(std::span<const Json> nodes, std::span<const Json> scenes,
                                        std::vector<std::string_view> ids = {}) {
        for (std::size_t i = 0; i < nodes.size() && diagnostics_.errorCount() < kMostErrors; i++) {
            const Json& node = nodes[i];
            const Json& id = child(node, "id");
            if (std::ranges::contains(ids, id.text)) {
                report("game.duplicate-id", id,
                       format("two nodes of the game's and a scene's 'ui' have the id {}", quote(id.text)));
            }
            ids.emplace_back(id.text);
            checkKeys(node);
            if (const Json* parent = node.find("parent")) checkParent(*parent, nodes.first(i));
            if (const Json* followed = node.find("entityId")) checkEntity(*followed, scenes);
            if (const Json* source = node.find("source")) checkSource(node, *source, scenes);
        }
        return ids;
    }

    void checkStyles(const Json& owner) {
        constexpr std::array<std::string_view, 9> kNotLooks{"text",     "parent",   "action",  "assetId", "entity",
                                                            "entityId", "healthOf", "seconds", "age"};
        for (const JsonMember& style : stylesOf(owner)) {
            for (const JsonMember& member : style.value.members) {
                if (std::ranges::contains(kNotLooks, member.key))
                    diagnostics_.error("game.unknown-key", format("a style cannot set {}", quote(member.key)),
                                       game_.locateKey(member));
                else
                    checkKey(kindNamed(style.key), member);
            }
        }
    }

private:
    static constexpr std::size_t kMostErrors = 50;

    void report(std::string code, const Json& value, std::string message, std::string hint = {}) {
        diagnostics_.error(std::move(code), std::move(message), game_.locate(value), std::move(hint));
    }

    void require(const Json& object, std::string_view kind, std::string_view key) {
        if (child(object, "kind").text != kind || object.find(key)) return;
        diagnostics_.error("game.missing-key", format("the kind {} needs the key {}", quote(kind), quote(key)),
                           game_.entry().locate(object.offset));
    }

    void checkKeys(const Json& node) {
        require(node, "image", "assetId");
        require(node, "text", "text");
        require(node, "button", "action");
        require(node, "grid", "columns");
        for (const JsonMember& member : node.members)
            if (isPlainKey(member.key)) checkKey(kindOf(node), member);
    }

    void checkKey(WidgetKind kind, const JsonMember& member) {
        Result<WidgetChange> key = design_.read(kind, member.key, member.value);
        if (key) return;
        Error& error = key.error();
        error.where = error.code == "hud.unknown-key" ? game_.locateKey(member) : game_.locate(member.value);
        error.code.replace(0, error.code.find('.'), "game");
        diagnostics_.add(std::move(error));
    }

    void checkParent(const Json& id, std::span<const Json> earlier) {
        const auto parent =
            std::ranges::find_if(earlier, [&](const Json& it) { return child(it, "id").text == id.text; });
        if (parent == earlier.end()) {
            report("game.missing-reference", id,
                   format("there is no earlier node of this tree with the id {}", quote(id.text)));
        } else if (!holdsChildren(kindOf(*parent))) {
            report("game.bad-value", id,
                   format("a parent must be a panel, a stack or a grid, not of the kind {}",
                          quote(child(*parent, "kind").text)));
        }
    }

    void checkEntity(const Json& id, std::span<const Json> scenes, bool needsHealth = false) {
        const auto isIt = [&](const Json& entity) {
            return child(entity, "id").text == id.text && (!needsHealth || hasBehavior(entity, "health"));
        };
        const auto lacking = std::ranges::find_if(
            scenes, [&](const Json& scene) { return std::ranges::none_of(child(scene, "entities").items, isIt); });
        if (lacking == scenes.end()) return;
        report("game.missing-reference", id,
               format("there is no entity{} in the scene {} that has the id {}",
                      needsHealth ? " with a 'health' behavior" : "", quote(child(*lacking, "id").text),
                      quote(id.text)));
    }

    void checkSource(const Json& node, const Json& source, std::span<const Json> scenes) {
        if (kindOf(node) != WidgetKind::Bar) return report("game.unknown-key", source, "'source' is for a bar");
        require(source, "health", "entityId");
        const Json* id = source.find("entityId");
        if (id && child(source, "kind").text != "health")
            report("game.unknown-key", *id, "the kind 'value' has no key 'entityId'");
        else if (id)
            checkEntity(*id, scenes, true);
    }

    const Game& game_;
    ScreenDesign design_;
    Diagnostics& diagnostics_;
};

/// With the plain keys of `object` that its kind takes.
Widget widgetOf(WidgetKind kind, const Json& object, const ScreenDesign& design, TextPool& texts) {
    Widget widget;
    widget.kind = kind;
    widget.authored = true;
    for (const JsonMember& member : object.members) {
        if (!isPlainKey(member.key)) continue;
        if (const Result<WidgetChange> key = design.read(kind, member.key, member.value)) widget.set(*key, texts);
    }
    return widget;
}

/// The style of text is also that of labels and buttons, where their own say nothing.
void addStyles(const Json& owner, const ScreenDesign& design, TextPool& texts, std::vector<Widget>& out) {
    for (const JsonMember& style : stylesOf(owner))
        out.push_back(widgetOf(kindNamed(style.key), style.value, design, texts));
    if (const Json* text = child(child(owner, "ui"), "styles").find("text"))
        for (const WidgetKind kind : {WidgetKind::Label, WidgetKind::Button})
            out.push_back(widgetOf(kind, *text, design, texts));
}

} // namespace

ScreenDesign readScreenDesign(const Game& game) {
    const Json& document = game.document();
    ScreenDesign design{.actions = game.inputActions()};
    if (game.isFromNodeTool()) {
        design.textSize = 16;
        design.gap = 0;
        if (game.is2d()) takeCameraSize(game, design);
    }
    const Json& given = child(document, "presentation");
    design.width = std::clamp(numberAt<double>(given, "hudWidth").value_or(design.width), 1.0, 16384.0);
    design.height = std::clamp(numberAt<double>(given, "hudHeight").value_or(design.height), 1.0, 16384.0);
    design.showsScore = std::ranges::any_of(game.scenes(), keepsScore) ||
                        std::ranges::any_of(child(document, "prefabs").members, keepsScore, &JsonMember::value);
    for (const JsonMember& asset : child(document, "assets").members) {
        const std::string& mediaKind = child(asset.value, "mediaKind").text;
        const Json name{.kind = Json::Kind::String, .text = asset.key};
        std::string path = assetPath(game, name, AssetKind::Picture);
        if (mediaKind == "font") {
            const std::string& ending = child(asset.value, "fontFormat").text;
            path = format("assets/{}.{}", child(asset.value, "assetId").text, ending.empty() ? "ttf" : ending);
        }
        design.assets.emplace(asset.key, ScreenDesign::Asset{std::move(path), mediaKind});
    }
    return design;
}

void checkWidgetTrees(const Game& game, Diagnostics& diagnostics) {
    TreeChecker checker(game, diagnostics);
    const std::vector<std::string_view> everywhere = checker.check(nodesOf(game.document()), game.scenes());
    checker.checkStyles(game.document());
    for (const Json& scene : game.scenes()) {
        checker.check(nodesOf(scene), {&scene, 1}, everywhere);
        checker.checkStyles(scene);
    }
}

std::vector<Widget> readWidgets(const Game& game, const Json& scene, const ScreenDesign& design, TextPool& texts) {
    const bool navigates = booleanAt(child(scene, "ui"), "focusNavigation",
                                     child(child(game.document(), "ui"), "focusNavigation").boolean);
    std::vector<Widget> widgets;
    for (const Json* owner : {&scene, &game.document()}) addStyles(*owner, design, texts, widgets);
    for (const Json* owner : {&game.document(), &scene}) {
        for (const Json& node : nodesOf(*owner)) {
            Widget& widget = widgets.emplace_back(widgetOf(kindOf(node), node, design, texts));
            widget.id = texts.intern(child(node, "id").text);
            if (navigates && !node.find("parent") && !node.find("focusNavigation"))
                widget.set({WidgetKey::FocusNavigation, {1}}, texts);
            widget.set({.key = WidgetKey::HealthOf, .text = child(child(node, "source"), "entityId").text}, texts);
            widget.forgetChanges();
        }
    }
    return widgets;
}

} // namespace rondo::sim
