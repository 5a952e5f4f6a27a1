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
    if (options_.shelf && options_.budget) {
        render::Budget budget(*options_.budget);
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
        const std::optional<assets::Model> model = options_.shelf->request(path).progress().model;
        if (model && !model->outline().nodes.empty()) find({hashText(path), Pixels::Colors}, path);
    }
}

Gallery::Exhibit& Gallery::find(Key key, std::string_view path) {
    if (const auto found = exhibits_.find(key); found != exhibits_.end()) return found->second;
    render::StreamedModel streamed(renderer_, options_.shelf->request(path), {.linear = key.second == Pixels::Numbers});
    return exhibits_
        .emplace(key, Exhibit{.path = std::string(path), .streamed = std::move(streamed), .lastShown = frame_ - 1})
        .first->second;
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

bool Gallery::streaming() const {
    return std::ranges::any_of(exhibits_, [](const auto& entry) { return !entry.second.finished; });
}

} // namespace rondo::player
