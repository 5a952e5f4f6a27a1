// Single values, to and from JSON.
#include <rondo/core/text.hpp>
#include <rondo/world/archive.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace rondo {
namespace {

using Kind = Json::Kind;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::array<std::pair<std::string_view, double>, 4> kSpelledNumbers{
    {{"NaN", std::numeric_limits<double>::quiet_NaN()},
     {"Infinity", kInfinity},
     {"-Infinity", -kInfinity},
     {"-0", -0.0}}};
constexpr std::size_t kMostWarnings = 50;

/// Empty for a number that JSON has.
std::string_view spell(double number) {
    for (const auto& [name, value] : kSpelledNumbers)
        if (std::isnan(number) ? std::isnan(value) : number == value && std::signbit(number) == std::signbit(value))
            return name;
    return {};
}

/// From its digits, since a double neither holds every 64-bit integer nor always rounds to the float that was meant.
template <class T>
std::optional<T> readNumber(const Json& json) {
    if constexpr (std::is_floating_point_v<T>) {
        for (const auto& [name, value] : kSpelledNumbers)
            if (json.kind == Kind::String && json.text == name) return static_cast<T>(value);
    }
    T number{};
    const char* end = json.text.data() + json.text.size();
    const auto [stop, error] = std::from_chars(json.text.data(), end, number);
    return json.kind == Kind::Number && stop == end && error == std::errc() ? std::optional(number) : std::nullopt;
}

std::string nameForMessages(std::string_view name) {
    return name.empty() ? "an item of a list" : quote(name);
}

} // namespace

AuthoredScene::AuthoredScene(const World& world) : world_(world) {
    std::vector<Entity> entities;
    world.collect({.all = {ComponentId::Id}, .none = {}}, entities);
    for (const Entity entity : entities) byId_.emplace(world.id(entity), entity);
}

Entity AuthoredScene::find(std::string_view id) const {
    const auto found = byId_.find(id);
    return found == byId_.end() ? Entity{} : found->second;
}

Entity AuthoredScene::originalOf(const World& live, Entity entity) const {
    return entity == World::root() ? entity : find(live.id(entity));
}

void SaveWriter::field(std::string_view name, FieldType type, FieldValue value) {
    visitFieldType(type, [&]<class T>(T) {
        const T held = value.as<T>();
        if constexpr (std::is_same_v<T, Entity>)
            json.unsignedInteger(name, held.number());
        else if constexpr (std::is_same_v<T, TextId>)
            json.text(name, world.texts()[held]);
        else if constexpr (std::is_same_v<T, bool>)
            json.boolean(name, held);
        else if constexpr (std::is_unsigned_v<T>)
            json.unsignedInteger(name, held);
        else if constexpr (std::is_integral_v<T>)
            json.integer(name, held);
        else if (const std::string_view spelled = spell(held); !spelled.empty())
            json.text(name, spelled);
        else if constexpr (std::is_same_v<T, float>)
            json.single(name, held);
        else
            json.number(name, held);
    });
}

void SaveWriter::field(std::string_view name, Vec3 vector) {
    field(name, std::vector{vector.x, vector.y, vector.z});
}

void SaveWriter::field(std::string_view name, Quat rotation) {
    field(name, std::vector{rotation.x, rotation.y, rotation.z, rotation.w});
}

const Json* SaveReader::find(std::string_view name, Json::Kind kind) {
    const Json* value = find(name);
    if (!value || value->kind == kind) return value;
    require(false, format("{} is {}, not {}", nameForMessages(name), value->kindName(), Json{.kind = kind}.kindName()));
    return nullptr;
}

std::optional<FieldValue> SaveReader::read(std::string_view name, FieldType type) {
    const Json* json = find(name);
    if (!json) return std::nullopt;
    const auto value = visitFieldType(type, [&]<class T>(T) -> std::optional<FieldValue> {
        if constexpr (std::is_same_v<T, bool>) {
            if (json->kind == Kind::Boolean) return FieldValue(json->boolean);
        } else if constexpr (std::is_same_v<T, TextId>) {
            if (json->kind == Kind::String) return FieldValue(world.texts().intern(json->text));
        } else if constexpr (std::is_same_v<T, Entity>) {
            const auto number = readNumber<std::uint64_t>(*json);
            if (number && *number >> (Entity::kSlotBits + Entity::kGenerationBits) == 0)
                return FieldValue(Entity::fromNumber(*number));
        } else if (const std::optional<T> number = readNumber<T>(*json)) {
            return FieldValue(*number);
        }
        return std::nullopt;
    });
    if (!value) require(false, format("{} is not of type {}", nameForMessages(name), nameOf(type)));
    return value;
}

void SaveReader::field(std::string_view name, std::string& text) {
    if (const Json* value = find(name, Kind::String)) text = value->text;
}

void SaveReader::readNumbers(std::string_view name, std::initializer_list<double*> numbers) {
    const Json* list = find(name, Kind::Array);
    if (!list || !require(list->items.size() == numbers.size(), "a vector has the wrong length")) return;
    for (std::size_t index = 0; double* number : numbers) enter(list->items[index++], [&] { field({}, *number); });
}

void SaveReader::field(std::string_view name, Vec3& vector) {
    readNumbers(name, {&vector.x, &vector.y, &vector.z});
}

void SaveReader::field(std::string_view name, Quat& rotation) {
    readNumbers(name, {&rotation.x, &rotation.y, &rotation.z, &rotation.w});
}

std::optional<std::size_t> SaveReader::readChoice(std::string_view name, std::span<const std::string_view> names) {
    const Json* value = find(name, Kind::String);
    if (!value) return std::nullopt;
    if (const auto found = std::ranges::find(names, value->text); found != names.end()) return found - names.begin();
    require(false, format("{} cannot be {}", nameForMessages(name), quote(value->text)));
    return std::nullopt;
}

bool SaveReader::require(bool holds, std::string_view problem) {
    if (!holds) refuse({"save.corrupted", format("the saved game is corrupted: {}", problem)});
    return holds;
}

bool SaveReader::require(const Status& accepted) {
    if (accepted) return true;
    Error error = accepted.error();
    error.message = "the saved game cannot be resumed: " + error.message;
    refuse(std::move(error));
    return false;
}

void SaveReader::refuse(Error error) {
    if (ok()) status_ = std::unexpected(std::move(error));
}

void SaveReader::warn(Error warning) {
    if (warnings_.size() == kMostWarnings || std::ranges::contains(warnings_, warning.message, &Error::message)) return;
    warning.severity = Severity::Warning;
    warnings_.push_back(std::move(warning));
}

} // namespace rondo
