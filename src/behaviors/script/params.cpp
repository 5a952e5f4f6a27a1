#include "params.hpp"

#include "packed.hpp"

#include <rondo/core/color.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ranges>

namespace rondo::behaviors::script {
namespace {

constexpr const char* kCode = "behavior.bad-param";
constexpr std::size_t kMostParams = 32, kLongestName = 64, kMostOptions = 32;

enum class Type : std::uint8_t { Number, Boolean, Color, Enum, Entity, Asset, Vector };

constexpr std::array<std::string_view, 7> kTypeNames{"number", "boolean", "color", "enum", "entity", "asset", "vector"};

/// The keys that a declaration may have.
std::vector<std::string_view> keysOf(Type type) {
    std::vector<std::string_view> keys{"type", "description", "default"};
    if (type == Type::Number || type == Type::Vector)
        keys.insert(keys.end(), {"minimum", "maximum", type == Type::Number ? "integer" : "dimensions"});
    if (type == Type::Enum) keys.emplace_back("options");
    if (type == Type::Asset) keys.emplace_back("kind");
    return keys;
}

Json::Kind kindOfSetting(std::string_view key) {
    if (key == "minimum" || key == "maximum" || key == "dimensions") return Json::Kind::Number;
    if (key == "integer") return Json::Kind::Boolean;
    return key == "options" ? Json::Kind::Array : Json::Kind::String;
}

bool isIdentifier(std::string_view name) {
    const auto fits = [](unsigned char c) { return c < 0x80 && (std::isalnum(c) != 0 || c == '_' || c == '$'); };
    return !name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, fits);
}

std::string shown(const Json& value) {
    if (value.kind == Json::Kind::String) return quote(value.text);
    return value.kind == Json::Kind::Array || value.kind == Json::Kind::Object ? std::string(value.kindName())
                                                                               : value.dump();
}

class Param {
public:
    Param(const JsonMember& declared, const SourceFile& document, const ParamScope& scope)
        : declared_(declared), settings_(declared.value), path_("params." + declared.key), document_(document),
          scope_(scope) {}

    Status resolve(const Json* given, Packer& packer) {
        RONDO_TRY(readDeclaration());
        const Json* fallback = settings_.find("default");
        if (!fallback && type_ == Type::Enum) fallback = settings_.find("options")->items.data();
        if (!fallback && type_ != Type::Entity && type_ != Type::Asset) return lacks("default");
        if (fallback) RONDO_TRY(check(*fallback, path_ + ".default"));
        if (given) RONDO_TRY(check(*given, "values." + declared_.key));
        // A default that is overridden need not exist in this scene.
        const Json* value = given ? given : fallback;
        if (value) RONDO_TRY(checkReference(*value, given ? "values." + declared_.key : path_ + ".default"));
        pack(value, packer.text(declared_.key));
        return {};
    }

private:
    [[nodiscard]] std::unexpected<Error> wrong(const Json& value, std::string_view path, std::string_view expected,
                                               std::string hint = {}) const {
        return fail(kCode, format("{} must be {}, but is {}", path, expected, shown(value)),
                    document_.locate(value.offset, value.size), std::move(hint));
    }

    [[nodiscard]] std::unexpected<Error> lacks(std::string_view key) const {
        return fail(kCode, format("{} needs the key '{}'", path_, key), document_.locate(settings_.offset));
    }

    [[nodiscard]] double number(std::string_view key, double otherwise) const {
        const Json* setting = settings_.find(key);
        return setting ? setting->number : otherwise;
    }

    Status readDeclaration() {
        if (!isIdentifier(declared_.key) || declared_.key.size() > kLongestName) {
            return fail(kCode,
                        format("a param's name must be an identifier of at most {} characters, but is {}", kLongestName,
                               quote(declared_.key)),
                        document_.locate(declared_.keyOffset, declared_.keySize));
        }
        if (settings_.kind != Json::Kind::Object) return wrong(settings_, path_, "an object with a 'type'");
        const Json* type = settings_.find("type");
        if (!type) return lacks("type");
        const auto* const named = std::ranges::find(kTypeNames, type->text);
        if (named == kTypeNames.end())
            return wrong(*type, path_ + ".type", "a type of param", suggestWord(type->text, kTypeNames));
        type_ = static_cast<Type>(named - kTypeNames.begin());

        const std::vector<std::string_view> keys = keysOf(type_);
        for (const JsonMember& setting : settings_.members) {
            if (!std::ranges::contains(keys, setting.key)) {
                return fail(kCode, format("{} has an unknown key {}", path_, quote(setting.key)),
                            document_.locate(setting.keyOffset, setting.keySize), suggestWord(setting.key, keys));
            }
            const Json expected{.kind = kindOfSetting(setting.key)};
            if (setting.key != "default" && setting.value.kind != expected.kind)
                return wrong(setting.value, path_ + "." + setting.key, expected.kindName());
        }
        if (number("minimum", -HUGE_VAL) > number("maximum", HUGE_VAL))
            return wrong(*settings_.find("maximum"), path_ + ".maximum", "at least the minimum");
        if (type_ == Type::Enum) return readOptions();
        return type_ == Type::Vector ? readDimensions() : Status();
    }

    Status readOptions() {
        const Json* options = settings_.find("options");
        if (!options) return lacks("options");
        if (options->items.empty() || options->items.size() > kMostOptions) {
            return fail(kCode, format("{}.options must list from 1 to {} strings", path_, kMostOptions),
                        document_.locate(options->offset));
        }
        for (const Json& option : options->items) {
            if (option.kind != Json::Kind::String || std::ranges::contains(options_, option.text))
                return wrong(option, format("{}.options[{}]", path_, options_.size()), "a string that is listed once");
            options_.push_back(option.text);
        }
        return {};
    }

    Status readDimensions() {
        const Json* dimensions = settings_.find("dimensions");
        if (!dimensions) return lacks("dimensions");
        if (dimensions->number != 2 && dimensions->number != 3)
            return wrong(*dimensions, path_ + ".dimensions", "2 or 3");
        axes_ = dimensions->number == 2 ? "xy" : "xyz";
        return {};
    }

    [[nodiscard]] Status check(const Json& value, const std::string& path) const {
        const bool isText = value.kind == Json::Kind::String;
        const auto require = [&](bool fits, std::string_view expected, std::string hint = {}) {
            return fits ? Status() : wrong(value, path, expected, std::move(hint));
        };
        switch (type_) {
        case Type::Number: return checkNumber(value, path);
        case Type::Boolean: return require(value.kind == Json::Kind::Boolean, "true or false");
        case Type::Color:
            return require(isText && value.text.size() == 7 && Color::parse(value.text), "a color, as '#rrggbb'");
        case Type::Enum:
            return require(isText && std::ranges::contains(options_, value.text), "one of its options",
                           suggestWord(value.text, options_));
        case Type::Entity: return require(isText, "an entity's id");
        case Type::Asset: return require(isText, "an asset's name");
        case Type::Vector: break;
        }
        const std::string_view form = axes_.size() == 2 ? "a vector, as {x, y}" : "a vector, as {x, y, z}";
        RONDO_TRY(require(value.items.size() + value.members.size() == axes_.size(), form));
        for (std::size_t axis = 0; axis < axes_.size(); axis++) {
            RONDO_TRY(require(component(value, axis) != nullptr, form));
            RONDO_TRY(checkNumber(*component(value, axis), format("{}.{}", path, axes_[axis])));
        }
        return {};
    }

    [[nodiscard]] Status checkNumber(const Json& value, std::string_view path) const {
        const Json* whole = settings_.find("integer");
        const double least = number("minimum", -HUGE_VAL), most = number("maximum", HUGE_VAL);
        if (value.kind != Json::Kind::Number || !std::isfinite(value.number)) return wrong(value, path, "a number");
        if (whole && whole->boolean && value.number != std::floor(value.number))
            return wrong(value, path, "a whole number");
        if (value.number < least) return wrong(value, path, format("at least {}", least));
        if (value.number > most) return wrong(value, path, format("at most {}", most));
        return {};
    }

    [[nodiscard]] Status checkReference(const Json& value, std::string_view path) const {
        if (type_ == Type::Entity && scope_.inPrefab())
            return wrong(value, path, "left out in a prefab, which cannot name entities", "find it with world.query");
        if (type_ == Type::Entity && !scope_.hasEntity(value.text))
            return wrong(value, path, "the id of an entity in this scene");
        if (type_ != Type::Asset) return {};
        const std::optional<std::string_view> kind = scope_.assetKind(value.text);
        const Json* wanted = settings_.find("kind");
        if (!kind) return wrong(value, path, "a name in the game's 'assets'");
        if (wanted && !kind->empty() && *kind != wanted->text)
            return wrong(value, path, "an asset of kind " + quote(wanted->text), "that one's kind is " + quote(*kind));
        return {};
    }

    [[nodiscard]] const Json* component(const Json& vector, std::size_t axis) const {
        return vector.kind == Json::Kind::Array ? &vector.items[axis] : vector.find(axes_.substr(axis, 1));
    }

    void pack(const Json* value, Packer& packer) const {
        if (!value) {
            packer.tag(Tag::Null);
        } else if (type_ == Type::Number) {
            packer.number(value->number);
        } else if (type_ == Type::Boolean) {
            packer.boolean(value->boolean);
        } else if (type_ == Type::Vector) {
            packer.tag(Tag::Object);
            for (std::size_t axis = 0; axis < axes_.size(); axis++)
                packer.text(axes_.substr(axis, 1)).number(component(*value, axis)->number);
            packer.end();
        } else {
            packer.text(value->text);
        }
    }

    const JsonMember& declared_;
    const Json& settings_;
    std::string path_;
    const SourceFile& document_;
    const ParamScope& scope_;
    Type type_ = Type::Number;
    std::vector<std::string_view> options_;
    std::string_view axes_;
};

Status checkAllDeclared(const Json& values, const Json* params, const SourceFile& document) {
    std::vector<std::string_view> names;
    if (params)
        for (const JsonMember& param : params->members) names.push_back(param.key);
    for (const JsonMember& value : values.members) {
        if (std::ranges::contains(names, value.key)) continue;
        return fail(kCode, format("'values' sets {}, which 'params' does not declare", quote(value.key)),
                    document.locate(value.keyOffset, value.keySize), suggestWord(value.key, names));
    }
    return {};
}

} // namespace

Result<std::string> resolveParams(const Json& behavior, const SourceFile& document, const ParamScope& scope) {
    const Json *params = behavior.find("params"), *values = behavior.find("values");
    for (const auto& [key, table] : {std::pair("params", params), std::pair("values", values)}) {
        if (table && (table->kind != Json::Kind::Object || table->members.size() > kMostParams))
            return fail(kCode, format("'{}' must be an object with at most {} keys", key, kMostParams),
                        document.locate(table->offset));
    }
    if (values) RONDO_TRY(checkAllDeclared(*values, params, document));

    std::string packed;
    if (!params) return packed;
    Packer packer(packed);
    packer.tag(Tag::Object);
    for (const JsonMember& declared : params->members)
        RONDO_TRY(Param(declared, document, scope).resolve(values ? values->find(declared.key) : nullptr, packer));
    packer.end();
    return packed;
}

} // namespace rondo::behaviors::script
