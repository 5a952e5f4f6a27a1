#include "sprites.hpp"

#include "rows.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo::player {
namespace {

/// What a `Sprite` refers to, looked up. Those of a crowd, or of a run of like sprites, share one.
struct Art {
    TextId image{}, animator{}, clip{};
    Sheet sheet;
    const Gallery::Picture* picture = nullptr; ///< Null while it is not there.
    SheetCells cells;
    const FrameRun* run = nullptr;

    [[nodiscard]] bool isOf(const Sprite& sprite) const {
        return image == sprite.image && animator == sprite.animator && clip == sprite.clip && sheet == sprite.sheet;
    }
};

/// The `SpriteLook` of one table after another.
class Looks {
public:
    struct Look {
        std::uint32_t frame = 0, phase = 0;
        Color tint;
        float flash = 0;
        bool flipX = false, flipY = false;
    };

    explicit Looks(const World& world) : world_(world), component_(world.findComponent(SpriteLook::kName)) {
        static const ComponentDef kEngines = SpriteLook::definition(); // A game may have its own of that name.
        if (component_ && world.definition(*component_) != kEngines) component_.reset();
    }

    [[nodiscard]] Look of(Entity entity) {
        if (!component_) return {};
        const Table& table = world_.tableOf(entity);
        if (std::exchange(table_, &table) != &table) {
            for (std::size_t field = 0; field < columns_.size(); field++)
                columns_[field] = table.has(*component_) ? table.data(*component_, field) : nullptr;
        }
        if (!columns_[0]) return {};
        row_ = world_.rowOf(entity);
        using enum SpriteLook::Field;
        return {at<std::uint32_t>(Frame),
                at<std::uint32_t>(Phase),
                {at<float>(Red), at<float>(Green), at<float>(Blue), at<float>(Alpha)},
                at<float>(Flash),
                at<bool>(FlipX),
                at<bool>(FlipY)};
    }

private:
    template <class T>
    [[nodiscard]] T at(SpriteLook::Field field) const {
        return reinterpret_cast<const T*>(columns_[field])[row_];
    }

    const World& world_;
    std::optional<ComponentId> component_;
    const Table* table_ = nullptr;
    std::size_t row_ = 0;
    std::array<const std::byte*, SpriteLook::FlipY + 1> columns_{};
};

class Painter {
public:
    Painter(const Easel& easel, ParsedTexts<Animator>& animators) : easel_(easel), animators_(animators) {}

    void paint(const Sprite& sprite, const Drawn& drawn, const Affine& place) {
        const Art& art = artOf(sprite);
        if (!art.picture) return;
        const Looks::Look look = looks_.of(drawn.entity);
        // A template stands still, so its crowd goes by the game's time.
        const double ticks = drawn.source == drawn.entity ? sprite.clipTicks : crowdTicks_ * sprite.speed;
        const render::Frame frame =
            (art.run ? art.run->at(ticks + look.phase) : FrameName{sprite.frame}).in(art.cells, look.frame);

        const auto [width, height] =
            sizeOf(frame, sprite.width, sprite.height, sprite.image == TextId::Empty ? 1 : sprite.pixelsPerUnit);
        const auto [x, y] = axesOf(sprite, place);
        const Vec3 right = x * (sprite.flipX != look.flipX ? -width : width);
        const Vec3 up = y * (sprite.flipY != look.flipY ? -height : height);
        const bool smooth = sprite.sampling == Sampling::Linear;
        easel_.renderer.draw(art.picture->texture,
                             {.centre = place.origin + right * (0.5 - sprite.pivotX) + up * (sprite.pivotY - 0.5),
                              .right = right,
                              .up = up,
                              .frame = frame,
                              .tint = sprite.tint * look.tint,
                              .flash = std::max(sprite.flash, look.flash),
                              .glow = sprite.glow,
                              .layer = toLayer(sprite.layer),
                              .order = sprite.sortByY ? orderByHeight(place.origin.y)
                                                      : orderOf(Stratum::Sprites, easel_.world.serial(drawn.entity)),
                              .additive = sprite.blend == SpriteBlend::Additive,
                              .smooth = smooth,
                              .snaps = !smooth,
                              .unlit = sprite.unlit});
    }

private:
    const Art& artOf(const Sprite& sprite) {
        const auto place = std::to_underlying(sprite.image) + 7 * std::to_underlying(sprite.animator);
        std::optional<Art>& art = arts_[place % arts_.size()];
        if (art && art->isOf(sprite)) return *art;

        const TextPool& texts = easel_.world.texts();
        art = {sprite.image, sprite.animator, sprite.clip, sprite.sheet, easel_.gallery.sheet(texts[sprite.image])};
        if (art->picture) art->cells = {sprite.sheet, art->picture->size};
        if (sprite.animator == TextId::Empty) return *art;
        const FrameRun& run = animators_.of(texts, sprite.animator)->clip(texts.hashOf(sprite.clip));
        if (!run.frames.empty()) art->run = &run;
        return *art;
    }

    [[nodiscard]] std::pair<Vec3, Vec3> axesOf(const Sprite& sprite, const Affine& place) const {
        if (sprite.billboard == Billboard::None) return {place.x, place.y};
        return {viewRight_ * length(place.x),
                (sprite.billboard == Billboard::Camera ? viewUp_ : kUp) * length(place.y)};
    }

    /// In 256ths of a unit, for a million units either way.
    static std::uint32_t orderByHeight(double y) {
        constexpr double kHalf = 1 << 28;
        const double place = kHalf - 256 * y;
        return orderOf(Stratum::SortedSprites,
                       place > 0 ? static_cast<std::uint32_t>(std::min(place, 2 * kHalf - 1)) : 0);
    }

    const Easel& easel_;
    ParsedTexts<Animator>& animators_;
    Looks looks_{easel_.world};
    double crowdTicks_ = static_cast<double>(easel_.world.gameTick());
    Vec3 viewRight_ = easel_.camera.rotation * kRight, viewUp_ = easel_.camera.rotation * kUp;
    std::array<std::optional<Art>, 61> arts_;
};

} // namespace

Animator::Animator(const Json& json) : own(FrameRun::read(json)) {
    for (const JsonMember& given : child(json, "clips").members)
        clips.emplace_back(hashText(given.key), FrameRun::read(given.value, own.ticksPerFrame));
}

const FrameRun& Animator::clip(std::uint64_t hashOfName) const {
    for (const auto& [hash, run] : clips)
        if (hash == hashOfName) return run;
    return own;
}

void Sprites::draw(const Easel& easel) {
    animators_.sweep();
    if (!anyHas(easel.world, Sprite::kId)) return;
    Painter painter(easel, animators_);
    forEachShown<Sprite>(easel.world, easel.motion, [&](const Sprite& sprite, const Drawn& drawn, const Affine& place) {
        painter.paint(sprite, drawn, place);
    });
}

void frameSprites(const World& world, Motion& motion, Framing& framing) {
    if (!anyHas(world, Sprite::kId)) return;
    forEachShown<Sprite>(world, motion, [&](const Sprite& sprite, const Drawn&, const Affine& place) {
        const double size = std::max({sprite.width, sprite.height, 1.0F});
        framing.include({place.x * size, place.y * size, {}, place.origin});
    });
}

} // namespace rondo::player
