// A model that comes to the GPU a few pieces a frame, and can be drawn meanwhile.
//
//     StreamedModel ship(renderer, library.load("ship.glb"), {.fit = assets::Fit{.footprint = 4}});
//     // Each frame:
//     Budget budget;
//     ship.advance(budget);
//     ship.draw(place);
//     if (ship.progress().error) report(*ship.progress().error);
#pragma once

#include <rondo/assets/library.hpp>
#include <rondo/assets/pose.hpp>
#include <rondo/render/renderer.hpp>

#include <chrono>

namespace rondo::render {

/// The time that one frame may spend on streaming, from when this is made. Any number of models may share it.
class Budget {
public:
    using Duration = std::chrono::duration<double, std::milli>;
    static constexpr Duration kDefault{4};

    explicit Budget(Duration limit = kDefault) : limit_(limit) {}
    [[nodiscard]] static Budget unlimited() { return Budget(Duration::max()); }

    /// Whether to start on a piece that is expected to take this long. A frame's first piece always goes.
    [[nodiscard]] bool admits(Duration expected);
    [[nodiscard]] Duration spent() const { return std::chrono::steady_clock::now() - start_; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Duration limit_;
    bool used_ = false;
};

struct StreamProgress {
    enum class State : std::uint8_t { Loading, Streaming, Complete, Failed };

    State state = State::Loading;
    std::string stage;           ///< For people: "textures".
    double fraction = 0;         ///< Of the loading, and then of the streaming.
    std::optional<Error> error;  ///< If it failed. What had arrived by then is still drawn.
    std::vector<Error> warnings; ///< The importer's.

    [[nodiscard]] bool finished() const { return state == State::Complete || state == State::Failed; }
};

struct StreamOptions {
    std::optional<assets::Fit> fit; ///< The whole model is drawn as `assets::fit` places it.
    /// Its textures hold numbers, though they were baked as colours: for a lone normal or ORM map.
    bool linear = false;
};

/// How one draw departs from what the model's file says.
struct Look {
    std::function<void(Material&)> edit; ///< Changes a copy of each material.
    Color tint;                          ///< Then multiplies its colour. The alpha is an opacity.
    bool castsShadows = true, receivesShadows = true;
    std::uint32_t branch = assets::kNone; ///< Only this node and its descendants are drawn.
};

class StreamedModel {
public:
    /// `renderer` must outlive this.
    StreamedModel(Renderer& renderer, assets::Model model, const StreamOptions& options = {});
    /// Starts streaming once the load is ready.
    StreamedModel(Renderer& renderer, assets::Load load, const StreamOptions& options = {});
    StreamedModel(StreamedModel&&) noexcept;
    StreamedModel& operator=(StreamedModel&&) noexcept;
    ~StreamedModel();

    /// Brings in what the budget allows: clips, then blurred textures, parts, splats, and the textures in full.
    void advance(Budget& budget);
    /// Waits for the load, and brings in everything.
    void finish();
    [[nodiscard]] const StreamProgress& progress() const;

    /// Null until it has loaded.
    [[nodiscard]] const assets::Model* model() const;
    /// Null until it has arrived, which is how `assets::Playing` takes it.
    [[nodiscard]] const assets::Clip* clip(std::size_t index) const;
    /// Null, then blurred, then whole.
    [[nodiscard]] const Texture& texture(std::size_t index) const;

    // These draw what has arrived, in a frame whose camera is bound, and change the renderer's material.

    /// At rest.
    void draw(const Affine& world, const Look& look = {});
    /// `pose` is of this model's outline.
    void draw(const Affine& world, assets::Pose& pose, const Look& look = {});
    /// One node's mesh or splats, and not its children's. `world` places the node, or with joints the model.
    void drawNode(std::size_t node, const Affine& world, const Pose& shape = {}, const Look& look = {});

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::render
