#include "blueprint.hpp"

#include "component_reader.hpp"
#include "json_access.hpp"

#include <algorithm>
#include <numeric>

namespace rondo::sim {
namespace {

std::size_t indexOf(const Blueprint::Source& source, Entity entity) {
    return source.cast.indexOf(source.world, entity);
}

std::optional<std::size_t> placeAmong(std::span<const std::size_t> chosen, std::size_t index) {
    const auto found = std::ranges::lower_bound(chosen, index);
    return found != chosen.end() && *found == index ? std::optional<std::size_t>(found - chosen.begin()) : std::nullopt;
}

} // namespace

Blueprint Blueprint::ofTemplate(const Source& source, std::size_t index) {
    std::vector<std::size_t> chosen{index};
    for (std::size_t next = 0; next < chosen.size(); next++) {
        for (Entity below = source.world.firstChild(source.cast.entities[chosen[next]]); below;
             below = source.world.nextSibling(below)) {
            if (!booleanAt(source.descriptions[indexOf(source, below)], "templateOnly", false))
                chosen.push_back(indexOf(source, below));
        }
    }
    std::ranges::sort(chosen);
    return {source, chosen, index, false};
}

Blueprint Blueprint::ofPrefab(const Source& source, std::size_t root) {
    std::vector<std::size_t> chosen(source.cast.entities.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    return {source, chosen, root, true};
}

Blueprint::Blueprint(const Source& source, std::span<const std::size_t> chosen, std::size_t root, bool isPrefab)
    : root_(placeAmong(chosen, root).value_or(0)), isPrefab_(isPrefab) {
    const World& world = source.world;
    for (const std::size_t index : chosen) {
        const Entity entity = source.cast.entities[index];
        const std::string& id = child(source.descriptions[index], "id").text;
        byId_.emplace(id, members_.size());
        Member& member = members_.emplace_back(&source.descriptions[index]);
        if (isPrefab || index != root) member.idSuffix = "/" + id;
        member.enabled = index == root ? booleanAt(*member.description, "enabled", true) : world.enabled(entity);
        if (const Entity parent = world.parent(entity); parent != World::root()) {
            member.parent = placeAmong(chosen, indexOf(source, parent));
            if (!member.parent) member.transform = worldTransform(world, entity);
        }
        captureFields(source, chosen, entity, member);

        const auto attached = std::ranges::equal_range(source.cast.attachments, index, {}, [&](const auto& attachment) {
            return indexOf(source, attachment.entity);
        });
        for (const scripts::Attachment& attachment : attached) classes_.push_back({members_.size() - 1, attachment});
    }

    // Depth first, so that each parent is settled before its children.
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < members_.size(); i++)
        if (!members_[i].parent) pending.push_back(i);
    while (!pending.empty()) {
        const std::size_t next = pending.back();
        pending.pop_back();
        Member& member = members_[next];
        member.active = member.enabled && (!member.parent || members_[*member.parent].active);
        for (Entity below = world.firstChild(source.cast.entities[chosen[next]]); below;
             below = world.nextSibling(below))
            if (const auto place = placeAmong(chosen, indexOf(source, below))) pending.push_back(*place);
    }
}

void Blueprint::captureFields(const Source& source, std::span<const std::size_t> chosen, Entity entity,
                              Member& member) {
    const World& world = source.world;
    member.components = world.tableOf(entity).components();
    member.components.erase(ComponentId::Inactive);
    for (std::size_t number = 0; number < ComponentSet::kCapacity; number++) {
        const auto component = static_cast<ComponentId>(number);
        if (!member.components.contains(component) || component == ComponentId::Node || component == ComponentId::Id)
            continue;
        if (component != ComponentId::Transform && world.definition(component).role == ComponentDef::Role::Game)
            member.declared.insert(component);
        const std::vector<FieldDef>& fields = world.definition(component).fields;
        for (std::size_t field = 0; field < fields.size(); field++) {
            const Place place{component, field};
            const FieldValue value = world.get(entity, component, field);
            if (value.as<std::uint64_t>() == fields[field].initial.as<std::uint64_t>()) continue;
            if (fields[field].type == FieldType::Text) {
                member.texts.emplace_back(place, world.texts()[value.as<TextId>()]);
            } else if (fields[field].type == FieldType::Entity) {
                const std::size_t index = indexOf(source, value.as<Entity>());
                const auto inside = placeAmong(chosen, index);
                member.references.push_back({place, inside.value_or(index), inside.has_value()});
            } else {
                member.values.emplace_back(place, value);
            }
        }
    }
}

void Blueprint::pinTexts(TextPool& texts) {
    for (Member& member : members_) {
        for (const auto& [place, text] : member.texts) member.values.emplace_back(place, FieldValue(texts.pin(text)));
        member.texts = {};
    }
}

void Blueprint::revise(const Revision& revision) {
    classes_.clear();
    revised_ = &revision.game;
    for (std::size_t i = 0; i < members_.size(); i++) {
        Member& member = members_[i];
        const Described was{&revision.earlier, member.description};
        member.description = &revision.now[member.description - revision.before.data()];
        if (!member.captured.json && !isPaintedAlike(was, {revised_, member.description})) member.captured = was;
        reviseComponents(revision, member);
        for (const Json& script : child(*member.description, "scripts").items)
            classes_.push_back({i, readAttachment(revision.game, script)});
    }
}

void Blueprint::reviseComponents(const Revision& revision, Member& member) const {
    const auto isDeclared = [&](const auto& setting) {
        const auto& [place, value] = setting;
        return member.declared.contains(place.component);
    };
    std::erase_if(member.values, isDeclared);
    std::erase_if(member.texts, isDeclared);
    std::erase_if(member.references, [&](const Reference& it) { return member.declared.contains(it.place.component); });
    for (std::size_t number = 0; number < ComponentSet::kCapacity; number++)
        if (const auto id = static_cast<ComponentId>(number); member.declared.contains(id)) member.components.erase(id);
    member.declared = {};

    const auto idOf = [](const Json& description) -> auto& { return child(description, "id").text; };
    Diagnostics none;
    for (const JsonMember& given : child(*member.description, "components").members) {
        const GivenComponent component = readComponent(revision.game, revision.world, given, none).value();
        if (component.id == ComponentId::Transform) continue;
        member.components.insert(component.id);
        member.declared.insert(component.id);
        for (const auto& [index, type, value, name] : component.fields) {
            const Place place{component.id, index};
            if (!name) {
                member.values.emplace_back(place, value);
            } else if (type == FieldType::Text) {
                member.texts.emplace_back(place, name->text);
            } else if (const auto inside = findMember(name->text)) {
                member.references.push_back({place, *inside, true});
            } else {
                const std::size_t outside = std::ranges::find(revision.now, name->text, idOf) - revision.now.begin();
                member.references.push_back({place, outside, false});
            }
        }
    }
}

std::optional<std::size_t> Blueprint::findMember(std::string_view id) const {
    const auto found = byId_.find(id);
    return found == byId_.end() ? std::nullopt : std::optional(found->second);
}

Status Blueprint::stamp(World& world, const Order& order, std::vector<Entity>& members) const {
    members.clear();
    std::string id;
    for (const Member& member : members_) {
        ComponentSet components = member.components;
        components.insert(order.mark);
        if (order.dormant || !member.active) components.insert(ComponentId::Inactive);
        const Result<Entity> entity = world.create(components);
        if (!entity) return std::unexpected(entity.error());
        members.push_back(*entity);
        world.setId(*entity, member.idSuffix.empty() ? order.id : id.assign(order.id).append(member.idSuffix));
        world.setEnabledFlag(*entity, member.enabled);
        for (const auto& [place, value] : member.values) world.set(*entity, place.component, place.field, value);
        for (const auto& [place, text] : member.texts)
            world.set(*entity, place.component, place.field, FieldValue(world.texts().intern(text)));
        if (member.captured.json) repaint(world, *entity, member.captured, {revised_, member.description});
        if (member.transform) world.setLocalTransform(*entity, *member.transform);
    }
    for (std::size_t i = 0; i < members_.size(); i++) {
        const Member& member = members_[i];
        if (member.parent || !order.dormant)
            world.link(members[i], member.parent ? members[*member.parent] : World::root());
        for (const auto& [place, index, inside] : member.references)
            world.set(members[i], place.component, place.field,
                      FieldValue(inside ? members[index] : order.scene[index]));
    }
    return {};
}

} // namespace rondo::sim
