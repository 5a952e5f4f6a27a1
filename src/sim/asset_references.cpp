#include "asset_references.hpp"

#include "json_access.hpp"
#include "picture_uses.hpp"
#include "sound/game_sounds.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace rondo::sim {
namespace {

const Json& nameIn(const Json& reference) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): both are parts of the document
    return reference.kind == Json::Kind::Object ? child(reference, "assetId") : reference;
}

/// Moves an error about a file to the place that names the file.
Error placed(const Game& game, const Json& reference, std::string_view path, Error error) {
    const Json& name = nameIn(reference);
    const std::vector<std::string_view> declared = keysOf(child(game.document(), "assets"));
    if (error.code == "file.missing" && !std::ranges::contains(declared, name.text) && nearestWord(name.text, declared))
        error.hint = suggestWord(name.text, declared);
    const std::string line = error.where.line > 0 ? format(" (line {})", error.where.line) : "";
    error.message = format("cannot load {}{}: {}", quote(path), line, error.message);
    error.where = game.locate(name);
    return error;
}

Error unknownName(const Game& game, const Json& place, std::string_view kind, std::string_view name,
                  std::span<const std::string_view> known) {
    return {format("game.unknown-{}", kind.substr(kind.rfind(' ') + 1)),
            format("the model has no {} {}", kind, quote(name)), game.locate(place),
            known.empty() ? "it has none at all" : suggestWord(name, known)};
}

template <class Named>
std::vector<std::string_view> namesOf(const std::vector<Named>& list) {
    std::vector<std::string_view> names(list.size());
    std::ranges::transform(list, names.begin(), &Named::name);
    return names;
}

class ReferenceChecker {
public:
    ReferenceChecker(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics)
        : game_(game), shelf_(shelf), diagnostics_(diagnostics) {}

    void check() {
        for (const JsonMember& material : child(game_.document(), "materials").members) noteMaps(material.value);
        noteWidgets(game_.document());
        for (const Json& scene : game_.scenes()) {
            noteWidgets(scene);
            noteSky(child(child(scene, "environment"), "sky"));
            for (const Json& entity : child(scene, "entities").items) noteEntity(entity);
        }
        for (const JsonMember& prefab : child(game_.document(), "prefabs").members)
            for (const Json& entity : child(prefab.value, "entities").items) noteEntity(entity);

        for (const PictureUse& use : findPictureUses(game_))
            note(use.user->find("assetId"), AssetKind::Picture, nullptr, use);

        if (!game_.files().hasFolder()) return;
        for (const Use& use : uses_) shelf_.prefetch(use.path);
        for (const Use& use : uses_) {
            const assets::Model* model = diagnostics_.errorCount() < kMostErrors ? load(use) : nullptr;
            if (model && use.entity) checkNames(*use.entity, *model);
            if (!model || !use.sheet || model->contents().textures.empty()) continue;
            if (Status framed = checkFrames(game_, *use.sheet, model->contents().textures[0].size); !framed)
                report(std::move(framed.error()));
        }
    }

private:
    static constexpr std::size_t kMostErrors = 50;

    struct Use {
        const Json* reference;
        AssetKind kind;
        std::string path;
        const Json* entity; ///< Whose model it is, or null.
        std::optional<PictureUse> sheet;
    };

    void note(const Json* reference, AssetKind kind, const Json* entity = nullptr,
              std::optional<PictureUse> sheet = {}) {
        if (reference && !nameIn(*reference).text.empty())
            uses_.push_back({reference, kind, assetPath(game_, *reference, kind), entity, sheet});
    }

    void noteMaps(const Json& material) {
        for (const std::string_view key : kMapKeys) note(material.find(key), AssetKind::Picture);
    }

    void noteWidgets(const Json& owner) {
        for (const Json& node : child(child(owner, "ui"), "nodes").items)
            note(node.find("assetId"), AssetKind::Picture);
    }

    void noteSky(const Json& sky) {
        note(sky.find("assetId"), AssetKind::Panorama);
        if (child(sky, "kind").text == "hdri" && !sky.find("assetId"))
            diagnostics_.error("game.missing-key", "an \"hdri\" sky needs the key 'assetId'", game_.locate(sky));
    }

    void noteEntity(const Json& entity) {
        const Json& materials = child(game_.document(), "materials");
        note(child(entity, "model").find("assetId"), AssetKind::Model, &entity);
        for (const std::string_view key : {"primitive", "model"}) {
            noteMaps(child(child(entity, key), "material"));
            const Json* name = child(entity, key).find("materialId");
            if (!name || materials.find(name->text) || diagnostics_.errorCount() >= kMostErrors) continue;
            diagnostics_.error("game.unknown-material", format("there is no material {}", quote(name->text)),
                               game_.locate(*name), suggestWord(name->text, keysOf(materials)));
        }
    }

    /// NodeTool's games travel without their files, and play the same unseen.
    void report(Error error) {
        if (game_.isFromNodeTool()) error.severity = Severity::Warning;
        diagnostics_.add(std::move(error));
    }

    const assets::Model* load(const Use& use) {
        if (failed_.contains(use.path)) return nullptr;
        const bool isNew = !shelf_.digests().contains(use.path);
        Result<const assets::Model*> model = shelf_.examine(use.path);
        if (model && isNew) passOnWarnings(use.path);
        if (model && (*model)->outline().nodes.empty() == (use.kind == AssetKind::Model)) {
            model = fail("game.wrong-asset", use.kind == AssetKind::Model ? "it is a picture, and not a model"
                                                                          : "it is a model, and not a picture");
        }
        if (model) return *model;
        failed_.insert(use.path);
        report(placed(game_, *use.reference, use.path, std::move(model.error())));
        return nullptr;
    }

    void passOnWarnings(std::string_view path) {
        const assets::Progress done = shelf_.request(path).progress();
        for (const Error& warning : done.warnings) diagnostics_.add(warning);
        if (done.cacheWarning && !std::exchange(toldOfCache_, true)) diagnostics_.add(*done.cacheWarning);
    }

    void checkNames(const Json& entity, const assets::Model& model) {
        const assets::Outline& outline = model.outline();
        const Json& animator = child(entity, "animator3d");
        for (const JsonMember& clip : child(animator, "clips").members)
            if (assets::clipNamed(outline, clip.value.text) == assets::kNone)
                report(unknownName(game_, clip.value, "clip", clip.value.text, namesOf(outline.clips)));

        const Json& graph = child(child(game_.document(), "animationGraphs"), child(animator, "graph").text);
        for (const Json& layer : child(graph, "layers").items)
            for (const Json& name : child(layer, "mask").items)
                if (auto node = findNode(game_, outline, name); !node) report(std::move(node.error()));

        const std::vector<assets::Mesh>& meshes = model.contents().meshes;
        for (const JsonMember& morph : child(child(entity, "model"), "morphs").members) {
            const auto has = [&](const assets::Mesh& it) {
                return assets::targetNamed(it, morph.key) != assets::kNone;
            };
            if (std::ranges::any_of(meshes, has)) continue;
            std::vector<std::string_view> known;
            for (const assets::Mesh& mesh : meshes) known.insert(known.end(), mesh.targets.begin(), mesh.targets.end());
            Error error = unknownName(game_, morph.value, "morph target", morph.key, known);
            error.where = game_.locateKey(morph);
            report(std::move(error));
        }
    }

    const Game& game_;
    assets::Shelf& shelf_;
    Diagnostics& diagnostics_;
    std::vector<Use> uses_;
    std::set<std::string_view> failed_;
    bool toldOfCache_ = false;
};

} // namespace

std::string assetPath(const Game& game, const Json& reference, AssetKind kind) {
    const std::string& name = nameIn(reference).text;
    if (name.empty()) return {};
    const Json* declared = child(game.document(), "assets").find(name);
    if (declared && declared->kind == Json::Kind::Object) {
        // NodeTool keeps an asset under its id.
        constexpr std::array kEndings{"glb", "png", "hdr"};
        return format("assets/{}.{}", child(*declared, "assetId").text, kEndings[std::to_underlying(kind)]);
    }
    const std::string& path = declared ? declared->text : name;
    return resolvePath({}, path).value_or(path);
}

const Json& materialOf(const Game& game, const Json& owner) {
    const Json* name = owner.find("materialId");
    return name ? child(child(game.document(), "materials"), name->text) : child(owner, "material");
}

Result<const assets::Outline*> takeOutline(const Game& game, assets::Shelf& shelf, const Json& reference) {
    const std::string path = assetPath(game, reference, AssetKind::Model);
    Result<const assets::Model*> model = shelf.take(path);
    if (!model) return std::unexpected(placed(game, reference, path, std::move(model.error())));
    return &(*model)->outline();
}

Result<std::uint32_t> findNode(const Game& game, const assets::Outline& outline, const Json& name) {
    if (const std::uint32_t node = assets::nodeNamed(outline, name.text); node != assets::kNone) return node;
    return std::unexpected(unknownName(game, name, "node", name.text, namesOf(outline.nodes)));
}

void checkAssetReferences(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics) {
    ReferenceChecker(game, shelf, diagnostics).check();
    checkSounds(game, shelf, diagnostics);
}

} // namespace rondo::sim
