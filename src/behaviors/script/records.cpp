#include "records.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

namespace rondo::behaviors::script {
namespace {

constexpr std::size_t kMostTagLists = 1 << 16;

void packVector(Packer& packer, Vec3 vector) {
    packer.tag(Tag::Object)
        .key(Key::X)
        .number(vector.x)
        .key(Key::Y)
        .number(vector.y)
        .key(Key::Z)
        .number(vector.z)
        .end();
}

} // namespace

Records::Records(const Context& game, const Presentation& presentation)
    : game_(game), world_(game.world), presentation_(presentation) {
    if (const Json* version = game.document.find("schemaVersion")) bare_ = game.is2d() && version->number <= 2;
}

void Records::keepVelocity(Entity entity) {
    if (entity.slot >= kept_.size()) kept_.resize(entity.slot + 1);
    if (kept_[entity.slot].tick == tick_) return;
    const physics::Vec2 velocity = game_.collision2d->velocity(entity);
    kept_[entity.slot] = {tick_, velocity.x, velocity.y};
}

bool Records::isListed(Entity entity) const {
    return !game_.is2d() || world_.has(entity, game_.collision2d->components().collider) ||
           world_.has(entity, ComponentId::Camera);
}

std::string_view Records::source(Entity entity) const {
    const std::string_view authored = game_.roster.source(entity);
    return authored.empty() ? game_.roster.label(entity) : authored;
}

std::span<const std::string> Records::tags(Entity entity) {
    const TextId* text = world_.field<TextId>(entity, ComponentId::Tags, 0);
    if (!text) return {};
    if (tagLists_.size() > kMostTagLists) tagLists_.clear();
    const auto [found, isNew] = tagLists_.try_emplace(world_.texts().hashOf(*text));
    if (isNew)
        for (const std::string_view tag : world_.tags(entity)) found->second.emplace_back(tag);
    return found->second;
}

Vec3 Records::position(Entity entity) const {
    const Vec3 at = world_.worldPosition(entity);
    return {at.x, at.y, game_.is2d() ? 0 : at.z};
}

void Records::pack(Entity entity, RecordShape shape, std::string& bytes) {
    Packer packer(bytes);
    packer.tag(Tag::Object).key(Key::Id).text(game_.roster.label(entity)).key(Key::Source).text(source(entity));
    if (game_.is2d())
        packMotion2d(entity, shape, packer);
    else
        packMotion3d(entity, packer);

    const std::span<const std::string> ownTags = tags(entity);
    const TextId* props = world_.field<TextId>(entity, ComponentId::Props, 0);
    if (!bare_ || !ownTags.empty() || props) {
        packer.key(Key::Tags).tag(Tag::List);
        for (const std::string& tag : ownTags) packer.text(tag);
        packer.end().key(Key::Props);
        if (props)
            packer.text(world_.texts()[*props], Tag::JsonText);
        else
            packer.tag(Tag::Object).end();
        packRotation(entity, packer.key(Key::Rotation));
        packer.key(Key::Active).boolean(shape != RecordShape::Final);
    }
    if (const std::optional<Health> health = game_.roster.health(entity)) packer.key(Key::Health).number(health->value);
    packer.end();
}

void Records::packMotion2d(Entity entity, RecordShape shape, Packer& packer) const {
    const Vec3 at = position(entity);
    packer.key(Key::X).number(at.x).key(Key::Y).number(at.y);
    if (shape == RecordShape::Listed) return;

    physics::Vec2 velocity = game_.collision2d->velocity(entity);
    if (shape == RecordShape::Found && entity.slot < kept_.size() && kept_[entity.slot].tick == tick_)
        velocity = {kept_[entity.slot].x, kept_[entity.slot].y};
    packer.key(Key::VelocityX).number(velocity.x).key(Key::VelocityY).number(velocity.y);

    const physics::Touching touching = game_.collision2d->touching(entity);
    if (shape == RecordShape::Found) {
        packer.key(Key::Grounded).boolean(touching.down);
        return;
    }
    packer.key(Key::Touching).tag(Tag::Object).key(Key::Down).boolean(touching.down).key(Key::Up).boolean(touching.up);
    packer.key(Key::Left).boolean(touching.left).key(Key::Right).boolean(touching.right).end();
}

void Records::packMotion3d(Entity entity, Packer& packer) const {
    packVector(packer.key(Key::Position), position(entity));
    packVector(packer.key(Key::Velocity), game_.bodies->velocity(entity));
    packer.key(Key::Grounded).boolean(game_.bodies->grounded(entity));
}

void Records::packRotation(Entity entity, Packer& packer) const {
    if (game_.is2d()) {
        packer.number(presentation_.rotation(entity));
    } else {
        const Quat q = world_.worldRotation(entity);
        packer.tag(Tag::List).number(q.x).number(q.y).number(q.z).number(q.w).end();
    }
}

} // namespace rondo::behaviors::script
