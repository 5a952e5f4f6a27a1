// A template or a prefab as ready-made rows. It is read and checked once, so an instance costs only its copying.
#pragma once

#include "painting.hpp"
#include "scene_builder.hpp"

namespace rondo::sim {

class Blueprint {
public:
    /// What `buildScene` and the physics builders have just made of a scene or a prefab.
    struct Source {
        const World& world;
        const Cast& cast;
        std::span<const Json> descriptions;
    };

    /// The entity at `index` and those below it, but for other templates.
    [[nodiscard]] static Blueprint ofTemplate(const Source& source, std::size_t index);
    /// Every entity. `root` is the index of the one that a spawn places.
    [[nodiscard]] static Blueprint ofPrefab(const Source& source, std::size_t root);

    /// Stores its texts in the world for good. Call it once, before the first `stamp` and the first keyframe.
    void pinTexts(TextPool& texts);

    /// The entities of its scene or prefab, before and after a reload that left the game without errors.
    struct Revision {
        const Game &earlier, &game;
        const World& world;
        std::span<const Json> before, now;
    };
    /// Reads the game's components, the classes' attributes and the looks again.
    void revise(const Revision& revision);

    struct Order {
        std::string_view id;           ///< Such as "coin#7", to which members add their own.
        std::span<const Entity> scene; ///< The scene's own entities, to which a template may refer.
        ComponentId mark{};            ///< A component that each member gets as well.
        bool dormant = false;          ///< Leaves them inactive, and those that have no parent outside the scene.
    };
    /// Creates one instance, and replaces `members` with its entities.
    [[nodiscard]] Status stamp(World& world, const Order& order, std::vector<Entity>& members) const;

    // An index among the members is one among what `stamp` gives.

    [[nodiscard]] std::size_t size() const { return members_.size(); }
    [[nodiscard]] std::size_t root() const { return root_; }
    [[nodiscard]] bool isPrefab() const { return isPrefab_; }
    [[nodiscard]] const Json& description(std::size_t member) const { return *members_[member].description; }
    [[nodiscard]] bool hasParent(std::size_t member) const { return members_[member].parent.has_value(); }
    [[nodiscard]] std::optional<std::size_t> findMember(std::string_view id) const;

    struct Class {
        std::size_t member;
        scripts::Attachment attachment;
    };
    [[nodiscard]] std::span<const Class> classes() const { return classes_; }

private:
    struct Place {
        ComponentId component;
        std::size_t field;
    };
    struct Reference {
        Place place;
        std::size_t index;
        bool inside; ///< Whether `index` is among the members, or the scene's entities.
    };
    struct Member {
        const Json* description = nullptr;
        std::string idSuffix;
        ComponentSet components;
        ComponentSet declared;                            ///< Those of them that the game defines.
        std::vector<std::pair<Place, FieldValue>> values; ///< Those that differ from their fields' initial ones.
        std::vector<std::pair<Place, std::string>> texts; ///< Those that are not pinned, and so not values.
        std::vector<Reference> references;
        std::optional<std::size_t> parent;
        std::optional<Transform> transform; ///< In place of its own, where it leaves a parent behind.
        Described captured;                 ///< What its looks are from, once a reload has edited them.
        bool enabled = true, active = true;
    };

    /// `chosen` are indexes among the source's entities, in rising order.
    Blueprint(const Source& source, std::span<const std::size_t> chosen, std::size_t root, bool isPrefab);
    static void captureFields(const Source& source, std::span<const std::size_t> chosen, Entity entity, Member& member);
    void reviseComponents(const Revision& revision, Member& member) const;

    std::vector<Member> members_;
    std::map<std::string_view, std::size_t> byId_;
    std::vector<Class> classes_;
    const Game* revised_ = nullptr; ///< The version that the descriptions are in, after a reload.
    std::size_t root_ = 0;
    bool isPrefab_;
};

} // namespace rondo::sim
