// A world as a tree of named values: the snapshot of `rondo simulate --json`.
#include <rondo/core/json.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/world.hpp>

namespace rondo {
namespace {

using Role = ComponentDef::Role;

class Describer {
public:
    Describer(const World& world, std::span<const ComponentDef> definitions, Visitor& visitor)
        : world_(world), definitions_(definitions), visitor_(visitor) {}

    void entity(Entity entity) {
        visitor_.beginObject({});
        visitor_.text("id", world_.label(entity));
        if (world_.has(entity, ComponentId::Name)) visitor_.text("name", world_.name(entity));
        if (const Entity parent = world_.parent(entity); parent && parent != World::root())
            reference("parentId", parent);
        visitor_.boolean("enabled", world_.enabled(entity));
        visitor_.boolean("active", world_.active(entity));
        if (world_.has(entity, ComponentId::Tags)) {
            visitor_.beginList("tags");
            for (const std::string_view tag : world_.tags(entity)) visitor_.text({}, tag);
            visitor_.end();
        }
        json("props", world_.props(entity));
        engineParts(entity);
        visitor_.beginObject("components");
        components(entity, Role::Game);
        visitor_.end();
        visitor_.end();
    }

    void engineParts(Entity entity) {
        if (world_.has(entity, ComponentId::Transform)) transform(world_.localTransform(entity));
        components(entity, Role::Engine);
    }

    void reference(std::string_view name, Entity entity) {
        if (entity)
            visitor_.text(name, world_.label(entity));
        else
            visitor_.null(name);
    }

    void json(std::string_view name, std::string_view text) {
        if (text.empty()) return;
        if (const Result<Json> value = parseJson(text))
            value->describe(visitor_, name);
        else
            visitor_.text(name, text);
    }

private:
    void transform(const Transform& local) {
        visitor_.beginObject("transform");
        visitor_.beginObject("position");
        visitor_.number("x", local.position.x);
        visitor_.number("y", local.position.y);
        visitor_.number("z", local.position.z);
        visitor_.end();
        visitor_.beginList("rotation");
        for (const double part : {local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w})
            visitor_.single({}, static_cast<float>(part));
        visitor_.end();
        visitor_.beginObject("scale");
        visitor_.single("x", static_cast<float>(local.scale.x));
        visitor_.single("y", static_cast<float>(local.scale.y));
        visitor_.single("z", static_cast<float>(local.scale.z));
        visitor_.end();
        visitor_.end();
    }

    void components(Entity entity, Role role) {
        for (std::size_t index = 0; index < definitions_.size(); index++) {
            const ComponentDef& definition = definitions_[index];
            const auto component = static_cast<ComponentId>(index);
            if (definition.describe && role == Role::Engine && world_.has(entity, component))
                definition.describe(world_, entity, component, visitor_);
            if (definition.role != role || !world_.has(entity, component)) continue;
            visitor_.beginObject(definition.name);
            for (std::size_t i = 0; i < definition.fields.size(); i++) {
                if (definition.fields[i].isOptional && !world_.get(entity, component, i + 1).as<bool>())
                    visitor_.null(definition.fields[i].name);
                else if (!definition.isPresenceFlag(i))
                    field(definition.fields[i], world_.get(entity, component, i));
            }
            visitor_.end();
        }
    }

    void field(const FieldDef& definition, FieldValue stored) {
        const std::string_view name = definition.name;
        if (stored.as<std::uint8_t>() < definition.choices.size())
            return visitor_.text(name, definition.choices[stored.as<std::uint8_t>()]);
        visitFieldType(definition.type, [&]<class T>(T) {
            const T value = stored.as<T>();
            if constexpr (std::is_same_v<T, Entity>)
                reference(name, value);
            else if constexpr (std::is_same_v<T, TextId>)
                visitor_.text(name, world_.texts()[value]);
            else if constexpr (std::is_same_v<T, bool>)
                visitor_.boolean(name, value);
            else if constexpr (std::is_same_v<T, float>)
                visitor_.single(name, value);
            else if constexpr (std::is_same_v<T, double>)
                visitor_.number(name, value);
            else if constexpr (std::is_signed_v<T>)
                visitor_.integer(name, value);
            else
                visitor_.unsignedInteger(name, value);
        });
    }

    const World& world_;
    std::span<const ComponentDef> definitions_;
    Visitor& visitor_;
};

} // namespace

void World::describeEvent(const Event& event, Visitor& visitor) const {
    Describer describer(*this, definitions_, visitor);
    visitor.text("kind", "trigger");
    visitor.text("event", texts_[event.name]);
    describer.reference("entityId", event.sender);
    describer.json("payload", texts_[event.payload]);
}

void World::describeEntity(Entity entity, Visitor& visitor) const {
    Describer(*this, definitions_, visitor).entity(entity);
}

void World::describe(Visitor& visitor) const {
    Describer describer(*this, definitions_, visitor);
    visitor.text("sceneId", texts_[read<SceneSettings>(root())->id]);
    visitor.unsignedInteger("tick", tick());
    if (counters_.knowsPause()) {
        visitor.unsignedInteger("gameTick", gameTick());
        visitor.boolean("paused", nextPause() != Pause::Off);
    }
    visitor.unsignedInteger("rngState", random_.state());
    visitor.unsignedInteger("spawnSequence", counters_.nextSerial);
    describer.engineParts(root());

    visitor.beginList("pendingEvents");
    for (const auto* events : {&arrived_, &emitted_}) {
        for (const Event& event : *events) {
            visitor.beginObject({});
            describeEvent(event, visitor);
            visitor.end();
        }
    }
    visitor.end();

    std::vector<Entity> entities;
    collect({.none = {}}, entities);
    visitor.beginList("entities");
    for (const Entity entity : entities) describer.entity(entity);
    visitor.end();
}

} // namespace rondo
