// Gathers sprites in any order, and gives them back sorted, as few instanced calls.
#pragma once

#include "sprite_atlas.hpp"
#include "view.hpp"

namespace rondo::render {

/// Matches `Instance` in shaders/sprites.wgsl.
struct SpriteInstance {
    std::array<float, 3> corner, across, down; ///< From the top left of its picture.
    std::array<std::uint16_t, 4> frame{};
    std::array<std::uint8_t, 4> tint{}, style{};
};

/// Keeps its memory between frames, so a steady scene allocates nothing.
class SpriteBatch {
public:
    explicit SpriteBatch(gpu::Device& device) : device_(device) {}

    /// A pipeline for these instances, but for its shader and its target.
    [[nodiscard]] static gpu::PipelineDesc pipelineFor(std::span<const gpu::Slot> firstGroup);

    /// Flat instances are in clip space and sorted by layer. Others are relative to the camera, and sorted by depth.
    void begin(const View& view, bool flat);
    /// False if it cannot be seen. `texture` is not null.
    bool add(const Texture& texture, const Sprite& sprite);
    /// Only its place and tint. Nothing if it cannot be seen.
    [[nodiscard]] std::optional<SpriteInstance> placeFlat(const Sprite& sprite) const;
    /// Lets go of the textures.
    void clear();

    [[nodiscard]] std::size_t size() const { return instances_.size(); }
    [[nodiscard]] bool anyAdds() const { return anyAdds_; }

    /// Each lacks its pipeline and its first group.
    struct Calls {
        std::vector<gpu::Draw> behind, inFront; ///< Of a flat scene's meshes.
        std::vector<gpu::Draw> glowing;         ///< Those of a flat scene, again.
        gpu::Draw others;
    };
    /// Call it once, after the last `add`. Without `splits`, all is in front. `others` are sent as they are.
    [[nodiscard]] Result<Calls*> upload(bool splits, std::span<const SpriteInstance> others = {});

private:
    struct Item {
        std::uint64_t key;
        std::uint32_t instance, picture;
    };

    [[nodiscard]] std::uint32_t pictureOf(const Texture& texture, int level);
    void sort();
    [[nodiscard]] gpu::Draw send(std::span<const SpriteInstance> instances);
    void send(std::span<const Item> items, std::vector<gpu::Draw>& calls);

    gpu::Device& device_;
    View view_;
    bool flat_ = false, anyAdds_ = false;
    std::size_t glowingCount_ = 0;
    std::vector<SpriteInstance> instances_, sorted_;
    std::vector<Item> items_, spare_;
    std::vector<SpriteAtlas::Picture> pictures_;

    SpriteAtlas atlas_{device_};
    StreamBuffer stream_;
    gpu::Buffer corners_;
    Calls calls_;
};

} // namespace rondo::render
