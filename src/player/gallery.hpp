// The models and pictures that a world names, on the GPU or on their way there.
#pragma once

#include <rondo/player/world_view.hpp>

#include <map>

namespace rondo::player {

class Gallery {
public:
    /// What a picture's pixels stand for.
    enum class Pixels : std::uint8_t { Colors, Numbers };

    struct Picture {
        render::Texture texture;
        PixelSize size;
    };

    struct Exhibit {
        std::string path;
        render::StreamedModel streamed;
        /// Each serves every entity in turn, once the model has loaded. The second has its rest from entities.
        std::optional<assets::Pose> pose, nodePose;
        std::uint64_t lastShown = 0; ///< A frame.
        bool finished = false;
        std::uint64_t revision = 0; ///< The shelf's, for its path.
        /// Its file as it has been edited, which takes over once it is whole.
        std::optional<render::StreamedModel> successor;
        Picture whole;
    };

    Gallery(render::Renderer& renderer, ViewOptions options) : renderer_(renderer), options_(std::move(options)) {}

    /// Streams what the budget allows. The calls below take their paths from `texts`, until the next of these.
    void beginFrame(const TextPool& texts);

    /// Null until it has loaded, and for ever if it cannot.
    [[nodiscard]] Exhibit* model(TextId path);
    [[nodiscard]] render::Texture picture(TextId path, Pixels pixels = Pixels::Colors);
    /// A picture for sprites: null until all of it is there. With no path, one white pixel.
    [[nodiscard]] const Picture* sheet(std::string_view path);
    [[nodiscard]] bool streaming() const;

private:
    /// A text's id can change from tick to tick, and its hash cannot.
    using Key = std::pair<std::uint64_t, Pixels>;

    [[nodiscard]] Exhibit* show(TextId path, Pixels pixels);
    [[nodiscard]] render::StreamedModel stream(Key key, std::string_view path);
    Exhibit& find(Key key, std::string_view path);
    void prefetch();
    void followEdits(render::Budget& budget);
    void settle(Exhibit& exhibit);

    render::Renderer& renderer_;
    ViewOptions options_;
    const TextPool* texts_ = nullptr;
    std::map<Key, Exhibit> exhibits_;
    std::size_t prefetched_ = 0; ///< How many files the simulation had loaded at the last look.
    std::uint64_t revision_ = 0; ///< The shelf's, likewise.
    std::uint64_t frame_ = 1;
};

} // namespace rondo::player
