// Commands that change the HUD.
#include "command.hpp"

#include <rondo/world/screen.hpp>

namespace rondo::behaviors::read {
namespace {

constexpr std::size_t kLongestText = 256;

Error asCommandError(Error error) {
    error.code = error.code == "hud.limit"               ? "behavior.command-limit"
                 : error.code == "hud.missing-reference" ? "behavior.missing-reference"
                                                         : "behavior.bad-command";
    return error;
}

/// Every field but `kind` and `id`, for the rest of the tick.
Screen::Changes readKeys(Command& in, WidgetKind kind) {
    std::array<WidgetChange, kWidgetKeys.size()> keys;
    std::size_t count = 0;
    for (const JsonMember& member : in.object().members) {
        if (in.fault() || member.key == "kind" || member.key == "id") continue;
        Result<WidgetChange> key = in.context.tick.screen->design().read(kind, member.key, member.value);
        if (!key) {
            in.refuse(asCommandError(std::move(key.error())));
        } else if (key->key == WidgetKey::Parent) {
            in.refuse({"behavior.bad-command", "a widget's 'parent' cannot change"});
        } else if (key->key == WidgetKey::EntityId && !key->text.empty()) {
            const Entity followed = in.context.roster.find(key->text);
            if (!followed) in.refuseMissing("entityId", "the id of an entity", key->text);
            keys[count++] = {WidgetKey::Entity, {static_cast<double>(followed.number())}};
        } else {
            keys[count++] = {key->key, key->numbers, in.keep(key->text), key->resets};
        }
    }
    return in.stage.scratch.keepAll(Screen::Changes(keys).first(count));
}

} // namespace

void hud(Command& in) {
    const std::string_view id = in.keep(in.name("id", Screen::kLongestId));
    (void)in.text("text", kLongestText);
    const Json& given = in.object();
    if (!given.find("anchor") && !given.find("entityId") && !given.find("position"))
        for (const char* axis : {"x", "y"}) (void)in.number(axis);
    const Screen::Changes keys = readKeys(in, WidgetKind::Label);
    if (in.fault()) return;
    in.later([=](Stage& stage, Entity) {
        return stage.context.tick.screen->setLabel(id, keys).transform_error(asCommandError);
    });
}

void ui(Command& in) {
    const std::string_view id = in.keep(in.name("id", Screen::kLongestId));
    (void)in.optionalText("text", kLongestText);
    if (in.fault()) return;
    const Screen& screen = *in.context.tick.screen;
    const Widget* widget = screen.find(id);
    if (!widget || widget->kind == WidgetKind::Label) {
        std::vector<std::string_view> ids;
        for (const Widget& other : screen.widgets()) ids.push_back(in.context.world.texts()[other.id]);
        return in.refuseMissing("id", "a node of the game's or the scene's 'ui'", id, ids);
    }
    const Screen::Changes changes = readKeys(in, widget->kind);
    if (in.fault()) return;
    in.later([=](Stage& stage, Entity) {
        return stage.context.tick.screen->change(id, changes).transform_error(asCommandError);
    });
}

} // namespace rondo::behaviors::read
