#include "model_stream.hpp"

#include <rondo/core/assert.hpp>

namespace rondo::render {
namespace {

using State = StreamProgress::State;

bool isPlain(const Look& look) {
    return !look.edit && look.tint == Color{} && look.castsShadows && look.receivesShadows;
}

Material withLook(Material material, const Look& look) {
    if (look.edit) look.edit(material);
    Color& color = material.color;
    color = {color.r * look.tint.r, color.g * look.tint.g, color.b * look.tint.b, color.a};
    material.opacity *= look.tint.a;
    material.castsShadows &= look.castsShadows;
    material.receivesShadows &= look.receivesShadows;
    return material;
}

} // namespace

struct StreamedModel::Parts {
    /// A node with something to draw.
    struct Shown {
        std::uint32_t node;
        std::optional<Affine> atRest; ///< In the fitted model's space, unless it is the identity.
        bool rigid;                   ///< It has neither joints nor morph targets.
    };

    void start(assets::Model model);
    void receive(assets::Progress loaded);
    [[nodiscard]] bool shows(std::uint32_t node, const Look& look) const;
    void paint(const Material& material, const Look& look);
    void drawNode(std::size_t node, const Affine& world, const Pose& shape, const Look& look);
    void drawPosed(std::uint32_t node, const Affine& world, assets::Pose& pose, const Look& look);

    Renderer* renderer;
    StreamOptions options;
    std::optional<assets::Load> load;
    StreamProgress progress;

    std::optional<ModelStream> stream;
    const assets::Outline* outline = nullptr; ///< The stream's, at hand for each draw.
    const assets::Contents* contents = nullptr;
    std::optional<assets::Pose> rest;
    Affine fitted;
    std::vector<Shown> shown;
};

void StreamedModel::Parts::start(assets::Model model) {
    stream.emplace(*renderer, std::move(model), options.linear);
    outline = &stream->model().outline();
    contents = &stream->model().contents();
    rest.emplace(*outline);
    if (options.fit) fitted = assets::fit(outline->bounds, *options.fit).matrix();
    for (std::uint32_t index = 0; index < outline->nodes.size(); index++) {
        const assets::Node& node = outline->nodes[index];
        if (node.mesh == assets::kNone && (index != 0 || contents->cloud.count == 0)) continue;
        const Affine atRest = fitted * rest->matrices()[index];
        shown.push_back({index, atRest == Affine{} ? std::nullopt : std::optional(atRest),
                         node.skin == assets::kNone && node.weights.empty()});
    }
    progress.state = State::Streaming;
    progress.fraction = 0;
}

void StreamedModel::Parts::receive(assets::Progress loaded) {
    progress = {.stage = loaded.stage, .fraction = loaded.fraction, .error = loaded.error, .warnings = loaded.warnings};
    if (!loaded.finished()) return;
    load.reset();
    if (loaded.model)
        start(std::move(*loaded.model));
    else
        progress.state = State::Failed;
}

bool StreamedModel::Parts::shows(std::uint32_t node, const Look& look) const {
    if (look.branch == assets::kNone) return true;
    while (node != assets::kNone && node != look.branch) node = outline->nodes[node].parent;
    return node == look.branch;
}

void StreamedModel::Parts::paint(const Material& material, const Look& look) {
    isPlain(look) ? renderer->setMaterial(material) : renderer->setMaterial(withLook(material, look));
}

void StreamedModel::Parts::drawNode(std::size_t node, const Affine& world, const Pose& shape, const Look& look) {
    const Arrived& arrived = stream->arrived();
    if (node == 0 && arrived.cloud) {
        paint({}, look);
        renderer->draw(arrived.cloud, world);
    }
    if (outline->nodes[node].mesh == assets::kNone) return;
    const assets::Mesh& mesh = contents->meshes[outline->nodes[node].mesh];
    const bool posed = !shape.joints.empty() || !shape.morphWeights.empty();
    std::uint32_t painted = assets::kNone;
    for (std::size_t part = mesh.firstPart; part < mesh.firstPart + mesh.partCount && arrived.parts[part]; part++) {
        const std::uint32_t material = contents->parts[part].material;
        if (material != painted) paint(arrived.materials[painted = material], look);
        posed ? renderer->draw(arrived.parts[part], world, shape) : renderer->draw(arrived.parts[part], world);
    }
}

void StreamedModel::Parts::drawPosed(std::uint32_t node, const Affine& world, assets::Pose& pose, const Look& look) {
    if (const std::uint32_t skin = outline->nodes[node].skin; skin != assets::kNone)
        drawNode(node, world, {pose.joints(contents->skins[skin]), pose.weights(node)}, look);
    else
        drawNode(node, world * pose.matrices()[node], {{}, pose.weights(node)}, look);
}

StreamedModel::StreamedModel(Renderer& renderer, assets::Model model, const StreamOptions& options)
    : parts_(std::make_unique<Parts>(&renderer, options)) {
    parts_->start(std::move(model));
}

StreamedModel::StreamedModel(Renderer& renderer, assets::Load load, const StreamOptions& options)
    : parts_(std::make_unique<Parts>(&renderer, options, std::move(load))) {}

StreamedModel::StreamedModel(StreamedModel&&) noexcept = default;
StreamedModel& StreamedModel::operator=(StreamedModel&&) noexcept = default;
StreamedModel::~StreamedModel() = default;

void StreamedModel::advance(Budget& budget) {
    Parts& parts = *parts_;
    if (parts.load) parts.receive(parts.load->progress());
    StreamProgress& progress = parts.progress;
    if (progress.state != State::Streaming) return;

    const Status brought = parts.stream->advance(budget);
    progress.stage = parts.stream->stage();
    progress.fraction = parts.stream->fraction();
    progress.state = !brought ? State::Failed : parts.stream->complete() ? State::Complete : State::Streaming;
    if (!brought) progress.error = brought.error();
}

void StreamedModel::finish() {
    if (parts_->load) parts_->receive(parts_->load->wait());
    Budget budget = Budget::unlimited();
    advance(budget);
}

const StreamProgress& StreamedModel::progress() const {
    return parts_->progress;
}

const assets::Model* StreamedModel::model() const {
    return parts_->stream ? &parts_->stream->model() : nullptr;
}

const assets::Clip* StreamedModel::clip(std::size_t index) const {
    if (!parts_->stream) return nullptr;
    const auto& clips = parts_->stream->arrived().clips;
    return index < clips.size() && clips[index] ? &*clips[index] : nullptr;
}

const Texture& StreamedModel::texture(std::size_t index) const {
    static const Texture none;
    if (!parts_->stream) return none;
    const std::vector<Texture>& textures = parts_->stream->arrived().textures;
    return index < textures.size() ? textures[index] : none;
}

void StreamedModel::draw(const Affine& world, const Look& look) {
    Parts& parts = *parts_;
    for (const auto& [node, atRest, rigid] : parts.shown) {
        if (!parts.shows(node, look)) continue;
        rigid ? parts.drawNode(node, atRest ? world * *atRest : world, {}, look)
              : parts.drawPosed(node, world * parts.fitted, *parts.rest, look);
    }
}

void StreamedModel::draw(const Affine& world, assets::Pose& pose, const Look& look) {
    Parts& parts = *parts_;
    if (!parts.stream) return;
    const bool poseIsThisModels = pose.matrices().size() == parts.outline->nodes.size();
    RONDO_CHECK(poseIsThisModels);
    const Affine placed = world * parts.fitted;
    for (const Parts::Shown& shown : parts.shown)
        if (parts.shows(shown.node, look)) parts.drawPosed(shown.node, placed, pose, look);
}

void StreamedModel::drawNode(std::size_t node, const Affine& world, const Pose& shape, const Look& look) {
    if (parts_->stream && node < parts_->outline->nodes.size()) parts_->drawNode(node, world, shape, look);
}

} // namespace rondo::render
