#include "picture_uses.hpp"

#include "json_access.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/sheet.hpp>

#include <utility>

namespace rondo::sim {
namespace {

/// Appends the frames that a sprite, a tile, an animator or a clip names.
void listFrames(const Json& owner, std::vector<const Json*>& frames) {
    if (const Json* frame = owner.find("frame")) frames.push_back(frame);
    for (const char* key : {"frames", "variants", "edges"})
        for (const Json& frame : child(owner, key).items) frames.push_back(&frame);
    for (const Json& tile : child(owner, "tiles").items) listFrames(tile, frames);
    for (const char* key : {"legend", "clips"})
        for (const JsonMember& part : child(owner, key).members) listFrames(part.value, frames);
}

} // namespace

std::vector<PictureUse> findPictureUses(const Game& game) {
    static const Json none;
    std::vector<PictureUse> uses;
    const auto note = [&](const Json& user, const Json& animator) {
        if (user.find("assetId")) uses.push_back({&user, &animator});
    };
    const auto noteParticles = [&](const Json& particles) {
        for (const Json& emitter : child(particles, "emitters").items) note(child(emitter, "sprite"), none);
    };
    const auto noteOwner = [&](const Json& owner) {
        for (const Json& background : child(owner, "backgrounds").items) note(background, none);
        for (const Json& entity : child(owner, "entities").items) {
            note(child(entity, "sprite"), child(entity, "animator"));
            note(child(entity, "tilemap"), none);
            noteParticles(child(entity, "particles"));
        }
    };
    for (const Json& scene : game.scenes()) noteOwner(scene);
    for (const JsonMember& prefab : child(game.document(), "prefabs").members) noteOwner(prefab.value);
    for (const JsonMember& effect : child(game.document(), "effects").members) noteParticles(effect.value);
    return uses;
}

Status checkFrames(const Game& game, const PictureUse& use, PixelSize picture) {
    const auto refuse = [&](const Json& value, std::string_view what, std::string hint = {}) {
        return fail("game.bad-frame",
                    format("{}, and the picture is {} x {} pixels", what, picture.width, picture.height),
                    game.locate(value), std::move(hint));
    };
    const Sheet sheet = Sheet::read(*use.user);
    const Json* size = use.user->find("frameSize");
    if (size &&
        (std::cmp_greater(sheet.cellWidth, picture.width) || std::cmp_greater(sheet.cellHeight, picture.height)))
        return refuse(*size, format("a frame is {} x {}", sheet.cellWidth, sheet.cellHeight));

    std::vector<const Json*> frames;
    listFrames(*use.user, frames);
    listFrames(*use.animator, frames);
    const std::uint32_t count = SheetCells(sheet, picture).count();
    for (const Json* frame : frames) {
        if (frame->number >= count) {
            return refuse(*frame, format("there is no frame {}: the last is {}", frame->text, count - 1),
                          size ? "frames count from 0, along the rows"
                               : "cut the picture into frames with 'frameSize'");
        }
        const auto [x, y, width, height] = PixelRect::read(*frame);
        if (x + width > picture.width || y + height > picture.height)
            return refuse(*frame, format("this frame reaches to {}, {}", x + width, y + height));
    }
    return {};
}

} // namespace rondo::sim
