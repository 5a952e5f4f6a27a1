// The named values of a saved game, which outlast the build that wrote them. See docs/saved-games.md.
//
// The writer and the reader have the same calls, so one function can serve for both:
//
//     void transfer(auto& archive, auto& timer) {
//         archive.field("name", timer.name);
//         archive.field("at", timer.at);
//     }
//     out.list("timers", timers, [&](const Timer& timer) { transfer(out, timer); });
//     in.list("timers", timers, [&](Timer& timer) { transfer(in, timer); });
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/world.hpp>

#include <map>

namespace rondo {

inline constexpr std::array<std::string_view, 4> kRuleKindNames{"behavior", "class", "system", "engine"};
inline constexpr std::array<std::string_view, 3> kPauseNames{"off", "on", "zeroStep"};

/// The playing scene as the game file has it, built in a world of its own. A save leaves out what still is as it was
/// written there, so that later edits to the scene show.
class AuthoredScene {
public:
    explicit AuthoredScene(const World& world);

    [[nodiscard]] const World& world() const { return world_; }
    /// What an entity of the world `live` was made from, or none.
    [[nodiscard]] Entity originalOf(const World& live, Entity entity) const;
    [[nodiscard]] Entity find(std::string_view id) const;

private:
    const World& world_;
    std::map<std::string, Entity, std::less<>> byId_;
};

/// The type of field that holds a number or an entity of C++.
template <class T>
[[nodiscard]] constexpr FieldType fieldTypeOf() {
    auto type = FieldType::Bool;
    while (!visitFieldType(type, []<class Held>(Held) { return std::is_same_v<Held, T>; }))
        type = static_cast<FieldType>(static_cast<int>(type) + 1);
    return type;
}

template <class T>
concept ArchivedAsField = std::is_arithmetic_v<T> || std::same_as<T, Entity>;

class SaveWriter {
public:
    SaveWriter(const World& live, const AuthoredScene& scene) : world(live), authored(scene) {}

    /// An entity is the number of its handle. What JSON lacks is a text: "NaN", "Infinity", "-Infinity" and "-0".
    void field(std::string_view name, FieldType type, FieldValue value);
    void field(std::string_view name, std::string_view text) { json.text(name, text); }
    void field(std::string_view name, Vec3 vector);
    void field(std::string_view name, Quat rotation);
    template <ArchivedAsField T>
    void field(std::string_view name, T value) {
        field(name, fieldTypeOf<T>(), FieldValue(value));
    }
    template <class T>
    void field(std::string_view name, const std::optional<T>& value) {
        if (value) field(name, *value);
    }
    template <class T>
    void field(std::string_view name, const std::vector<T>& values) {
        json.beginList(name);
        for (const T& value : values) field({}, value);
        json.end();
    }
    /// An enum, whose values are in the order of `names`.
    template <class Enum>
    void choice(std::string_view name, Enum value, std::span<const std::string_view> names) {
        field(name, names[static_cast<std::size_t>(value)]);
    }

    void object(std::string_view name, auto&& writeMembers) {
        json.beginObject(name);
        writeMembers();
        json.end();
    }
    /// An object for each item.
    void list(std::string_view name, auto&& items, auto&& writeMembers) {
        json.beginList(name);
        for (const auto& item : items) object({}, [&] { writeMembers(item); });
        json.end();
    }

    const World& world;
    const AuthoredScene& authored;
    JsonWriter json;
};

/// Trusts nothing that it reads. A value that is absent leaves its variable alone, and so does one of the wrong kind,
/// which is also an error. An empty name stands for `current`. After an error it enters no more objects or lists.
class SaveReader {
public:
    SaveReader(const Json& saved, World& live, const AuthoredScene& scene)
        : world(live), authored(scene), current_(&saved) {}

    /// The object or list item that is being read.
    [[nodiscard]] const Json& current() const { return *current_; }
    [[nodiscard]] const Json* find(std::string_view name) const {
        return name.empty() ? current_ : current_->find(name);
    }
    /// Null unless it is there and of this kind.
    [[nodiscard]] const Json* find(std::string_view name, Json::Kind kind);

    [[nodiscard]] std::optional<FieldValue> read(std::string_view name, FieldType type);
    void field(std::string_view name, std::string& text);
    void field(std::string_view name, Vec3& vector);
    void field(std::string_view name, Quat& rotation);
    template <ArchivedAsField T>
    void field(std::string_view name, T& value) {
        if (const std::optional<FieldValue> found = read(name, fieldTypeOf<T>())) value = found->as<T>();
    }
    template <class T>
    void field(std::string_view name, std::optional<T>& value) {
        if (find(name)) field(name, value.emplace());
    }
    template <class T>
    void field(std::string_view name, std::vector<T>& values) {
        list(name, values, [this](T& value) { field({}, value); });
    }
    template <class T>
    [[nodiscard]] T get(std::string_view name, T fallback = {}) {
        field(name, fallback);
        return fallback;
    }
    template <class Enum>
    void choice(std::string_view name, Enum& value, std::span<const std::string_view> names) {
        if (const std::optional<std::size_t> index = readChoice(name, names)) value = static_cast<Enum>(*index);
    }

    /// Makes `value` current while `readIt` runs.
    void enter(const Json& value, auto&& readIt) {
        if (!ok()) return;
        const Json* outer = current_;
        current_ = &value;
        readIt();
        current_ = outer;
    }
    void object(std::string_view name, auto&& readMembers) {
        if (const Json* value = find(name, Json::Kind::Object)) enter(*value, readMembers);
    }
    void each(std::string_view name, auto&& readItem) {
        if (const Json* value = find(name, Json::Kind::Array))
            for (const Json& item : value->items) enter(item, readItem);
    }
    template <class T>
    void list(std::string_view name, std::vector<T>& items, auto&& readItem) {
        if (find(name)) items.clear();
        each(name, [&] { readItem(items.emplace_back()); });
    }

    // Only the first error is kept, and each warning once.

    /// Gives back `holds`. If it is false, the save is one that Rondo cannot have written.
    bool require(bool holds, std::string_view problem);
    /// Likewise, for a value that the module in charge of it has refused.
    bool require(const Status& accepted);
    void refuse(Error error);
    void warn(Error warning);
    [[nodiscard]] bool ok() const { return status_.has_value(); }
    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] std::span<const Error> warnings() const { return warnings_; }

    /// Whether an entity was added to the scene after the save was written. It must be alive.
    [[nodiscard]] bool isNewcomer(Entity entity) const { return world.serial(entity) >= firstNewSerial_; }

    World& world;
    const AuthoredScene& authored;

private:
    friend class WorldArchive;

    [[nodiscard]] std::optional<std::size_t> readChoice(std::string_view name, std::span<const std::string_view> names);
    void readNumbers(std::string_view name, std::initializer_list<double*> numbers);

    const Json* current_;
    Status status_;
    std::vector<Error> warnings_;
    std::uint64_t firstNewSerial_ = 0;
};

/// A world's own part of a saved game: its clock, random stream, events and entities. Entities keep their handles.
class WorldArchive {
public:
    /// Takes the game's components, the engine's, Transform and the hidden ones in `more`. The other hidden ones are
    /// for their owners to store.
    static void store(SaveWriter& out, const ComponentSet& more);
    /// Replaces every entity, and tells nobody. After an error the world is sound, but incomplete.
    static void resume(SaveReader& in, const ComponentSet& more);

    /// Leaves the world as a new one is, but for its clock, its definitions and its texts.
    static void clear(World& world, std::uint64_t tick, Random random);
    /// That of the next entity to be created.
    [[nodiscard]] static std::uint64_t nextSerial(const World& world) { return world.counters_.nextSerial; }

private:
    class Resumption;
};

/// One component of one entity, as members of the current object, for an owner whose fields all have different names.
void storeFields(SaveWriter& out, Entity entity, ComponentId component);
/// Adds the component if need be.
void resumeFields(SaveReader& in, Entity entity, ComponentId component);

} // namespace rondo
