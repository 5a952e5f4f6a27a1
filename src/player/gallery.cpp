#include "gallery.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/hash.hpp>

#include <algorithm>
#include <utility>

namespace rondo::player {
namespace {

/// What has not been shown for this long leaves the GPU: some minutes.
constexpr std::uint64_t kFramesKept = 20'000;

} // namespace

void Gallery::beginFrame(const TextPool& texts) {
    texts_ = &texts;
    std::erase_if(exhibits_, [this](const auto& entry) { return entry.second.lastShown + kFramesKept < frame_; });
    render::Budget budget = options_.budget ? render::Budget(*options_.budget) : render::Budget::unlimited();
    if (options_.shelf) followEdits(budget);
    if (options_.shelf && options_.budget) {
        prefetch();
        for (const bool onScreen : {true, false}) {
            for (auto& [key, exhibit] : exhibits_) {
                if (exhibit.finished || (exhibit.lastShown == frame_) != onScreen) continue;
                exhibit.streamed.advance(budget);
                settle(exhibit);
            }
        }
    }
    frame_++;
}

/// A model that the game has loaded is likely to be shown soon. Whether a picture holds colours is not yet known.
void Gallery::prefetch() {
    const assets::Shelf::Digests& loaded = options_.shelf->digests();
    if (std::exchange(prefetched_, loaded.size()) == loaded.size()) return;
    for (const auto& [path, digest] : loaded) {
        const assets::Model* model = options_.shelf->taken(path);
        if (model && !model->outline().nodes.empty()) find({hashText(path), Pixels::Colors}, path);
    }
}

void Gallery::followEdits(render::Budget& budget) {
    const bool isEdited = revision_ != options_.shelf->revision();
    revision_ = options_.shelf->revision();
    for (auto& [key, exhibit] : exhibits_) {
        const std::uint64_t revision = isEdited ? options_.shelf->revisionOf(exhibit.path) : exhibit.revision;
        if (std::exchange(exhibit.revision, revision) != revision) exhibit.successor = stream(key, exhibit.path);
        if (!exhibit.successor) continue;
        options_.budget ? exhibit.successor->advance(budget) : exhibit.successor->finish();
        if (!exhibit.successor->progress().finished()) continue;
        exhibit.pose.reset();
        exhibit.nodePose.reset();
        exhibit.streamed = *std::exchange(exhibit.successor, std::nullopt);
        settle(exhibit);
    }
}

render::StreamedModel Gallery::stream(Key key, std::string_view path) {
    return {renderer_, options_.shelf->request(path), {.linear = key.second == Pixels::Numbers}};
}

Gallery::Exhibit& Gallery::find(Key key, std::string_view path) {
    if (const auto found = exhibits_.find(key); found != exhibits_.end()) return found->second;
    Exhibit exhibit{.path = std::string(path),
                    .streamed = stream(key, path),
                    .lastShown = frame_ - 1,
                    .revision = options_.shelf->revisionOf(path)};
    return exhibits_.emplace(key, std::move(exhibit)).first->second;
}

Gallery::Exhibit* Gallery::show(TextId path, Pixels pixels) {
    if (path == TextId::Empty || !options_.shelf) return nullptr;
    Exhibit& exhibit = find({texts_->hashOf(path), pixels}, (*texts_)[path]);
    exhibit.lastShown = frame_;
    if (!options_.budget && !exhibit.finished) {
        exhibit.streamed.finish();
        settle(exhibit);
    }
    return exhibit.pose ? &exhibit : nullptr;
}

void Gallery::settle(Exhibit& exhibit) {
    const assets::Model* model = exhibit.streamed.model();
    if (model && !exhibit.pose) exhibit.nodePose = exhibit.pose.emplace(model->outline());

    const render::StreamProgress& progress = exhibit.streamed.progress();
    exhibit.finished = progress.finished();
    const bool isWhole = model && exhibit.finished && !progress.error && !model->contents().textures.empty();
    exhibit.whole = isWhole ? Picture{exhibit.streamed.texture(0), model->contents().textures[0].size} : Picture{};
    if (!progress.finished() || !options_.onWarning) return;
    const auto warn = [&](Error error) {
        if (error.where.file.empty()) error.where.file = exhibit.path;
        error.severity = Severity::Warning;
        options_.onWarning(error);
    };
    const bool simulationKnows = options_.shelf->digests().contains(exhibit.path);
    if (!simulationKnows) std::ranges::for_each(progress.warnings, warn);
    if (progress.error && (model || !simulationKnows)) warn(*progress.error);
}

Gallery::Exhibit* Gallery::model(TextId path) {
    return show(path, Pixels::Colors);
}

render::Texture Gallery::picture(TextId path, Pixels pixels) {
    const Exhibit* exhibit = show(path, pixels);
    return exhibit ? exhibit->streamed.texture(0) : nullptr;
}

const Gallery::Picture* Gallery::sheet(std::string_view path) {
    static const Picture kWhite{.size = {1, 1}};
    if (path.empty()) return &kWhite;
    if (!options_.shelf) return nullptr;
    Exhibit& exhibit = find({hashText(path), Pixels::Colors}, path);
    exhibit.lastShown = frame_;
    // What the game has loaded only needs sending, and a sprite that came a frame late would flicker.
    if (!exhibit.finished && (!options_.budget || options_.shelf->taken(path))) {
        exhibit.streamed.finish();
        settle(exhibit);
    }
    return exhibit.whole.texture ? &exhibit.whole : nullptr;
}

bool Gallery::streaming() const {
    return std::ranges::any_of(exhibits_,
                               [](const auto& entry) { return !entry.second.finished || entry.second.successor; });
}

} // namespace rondo::player
