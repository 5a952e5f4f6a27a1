#include "converter.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::behaviors::script {
namespace {

constexpr std::uint64_t kWorkPerValue = 2;
constexpr std::size_t kBytesPerWork = 16;
constexpr std::size_t kLongestPath = 120;

JSClassID classOf(js::Runtime& runtime, std::string_view sample) {
    return JS_GetClassID(runtime.evaluate(sample)->get());
}

/// Of an object that has no getters. Its prototypes may have.
js::Value ownValue(JSContext* context, JSValueConst object, JSAtom key) {
    JSPropertyDescriptor found;
    return {context, JS_GetOwnProperty(context, &found, object, key) > 0 ? found.value : JS_UNDEFINED};
}

} // namespace

/// Each step returns false to give up.
class Converter::Walk {
public:
    Walk(const Converter& converter, std::string& bytes)
        : converter_(converter), context_(converter.context_), bytes_(bytes), packer_(bytes) {}

    Packed run(JSValueConst value) {
        if (member(value, JS_ATOM_NULL)) return {};
        return std::unexpected(std::move(refusal_));
    }

private:
    /// One of the lists and objects that lead to the value in hand.
    struct Level {
        JSValueConst container;
        const Level* outer;
        bool isList;
        JSAtom key = JS_ATOM_NULL;
    };

    bool member(JSValueConst value, JSAtom key) {
        if (!converter_.runtime_.charge(kWorkPerValue)) return false;
        if (!JS_IsObject(value) && !JS_IsBigInt(context_, value)) return primitive(value);
        const js::Value toJson(context_, JS_GetProperty(context_, value, converter_.atom(Key::ToJson)));
        if (toJson.isException()) return false;
        if (JS_IsUndefined(toJson.get()) || !JS_IsFunction(context_, toJson.get())) return any(value);

        const js::Value name(context_, key ? JS_AtomToString(context_, key) : js::newString(context_, ""));
        JSValue argument = name.get();
        return !name.isException() && owned(JS_Call(context_, toJson.get(), value, 1, &argument));
    }

    bool owned(JSValue value) {
        const js::Value held(context_, value);
        return !held.isException() && any(value);
    }

    bool any(JSValueConst value) {
        if (!JS_IsObject(value)) return primitive(value);
        const JSClassID id = JS_GetClassID(value);
        if (id == converter_.objectClass_) return container(value, false);
        if (id == converter_.stringClass_) return owned(JS_ToString(context_, value));
        if (id == converter_.booleanClass_)
            return owned(JS_Call(context_, converter_.booleanValueOf_, value, 0, nullptr));
        if (id == converter_.bigIntClass_) return refuseBigInt();
        if (id == converter_.numberClass_) {
            double number = 0;
            return JS_ToFloat64(context_, &number, value) == 0 && primitive(JS_NewFloat64(context_, number));
        }
        if (JS_IsFunction(context_, value)) return true;
        const int isList = JS_IsArray(context_, value);
        return isList >= 0 && container(value, isList != 0);
    }

    bool primitive(JSValueConst value) {
        if (JS_IsNumber(value)) {
            packer_.number(JS_VALUE_GET_TAG(value) == JS_TAG_INT ? JS_VALUE_GET_INT(value)
                                                                 : JS_VALUE_GET_FLOAT64(value));
        } else if (JS_IsString(value)) {
            const js::Text text(context_, value);
            return text && packText(text.view());
        } else if (JS_IsBool(value)) {
            packer_.boolean(JS_VALUE_GET_BOOL(value) != 0);
        } else if (JS_IsNull(value)) {
            packer_.tag(Tag::Null);
        } else if (JS_IsBigInt(context_, value)) {
            return refuseBigInt();
        }
        return true;
    }

    bool packText(std::string_view text) {
        if (!converter_.runtime_.charge(text.size() / kBytesPerWork)) return false;
        packer_.text(text);
        return true;
    }

    bool container(JSValueConst value, bool isList) {
        std::size_t depth = 0;
        for (const Level* level = level_; level; level = level->outer, depth++)
            if (JS_VALUE_GET_PTR(level->container) == JS_VALUE_GET_PTR(value)) return refuse("contains itself");
        if (depth == kMaxDepth) return refuse(format("is nested more than {} deep", kMaxDepth));

        Level level{value, level_, isList};
        level_ = &level;
        packer_.tag(isList ? Tag::List : Tag::Object);
        const bool done = isList ? items(level) : members(level);
        packer_.end();
        level_ = level.outer;
        return done;
    }

    bool items(Level& level) {
        const js::Value length(context_, JS_GetProperty(context_, level.container, converter_.atom(Key::Length)));
        std::int64_t count = 0;
        if (length.isException() || JS_ToInt64(context_, &count, length.get()) < 0) return false;
        // Work runs out long before an index is too large to be an atom that needs no freeing.
        for (std::uint32_t index = 0; index < count; index++) {
            level.key = JS_NewAtomUInt32(context_, index);
            const std::size_t before = bytes_.size();
            if (!child(level)) return false;
            if (bytes_.size() == before) packer_.tag(Tag::Null);
        }
        return true;
    }

    bool members(Level& level) {
        const OwnKeys keys(context_, level.container, JS_GPN_ENUM_ONLY);
        if (!keys) return false;
        for (const JSPropertyEnum& key : keys.all()) {
            level.key = key.atom;
            const std::size_t before = bytes_.size();
            if (!primitive(js::Value(context_, JS_AtomToString(context_, key.atom)).get())) return false;
            const std::size_t named = bytes_.size();
            if (!child(level)) return false;
            if (bytes_.size() == named) bytes_.erase(before);
        }
        return true;
    }

    bool child(const Level& level) {
        const js::Value value(context_, JS_GetProperty(context_, level.container, level.key));
        return !value.isException() && member(value.get(), level.key);
    }

    bool refuseBigInt() { return refuse("is a BigInt, which JSON cannot hold"); }

    bool refuse(std::string reason) {
        std::vector<const Level*> levels;
        for (const Level* level = level_; level; level = level->outer) levels.push_back(level);
        std::string path;
        for (const Level* level : std::views::reverse(levels)) {
            const js::Value key(context_, JS_AtomToString(context_, level->key));
            const js::Text name(context_, key.get());
            if (path.size() + name.view().size() > kLongestPath) {
                path += "...";
                break;
            }
            path += level->isList ? format("[{}]", name.view()) : format("{}{}", path.empty() ? "" : ".", name.view());
        }
        refusal_ = {std::move(path), std::move(reason)};
        return false;
    }

    const Converter& converter_;
    JSContext* context_;
    std::string& bytes_;
    Packer packer_;
    const Level* level_ = nullptr;
    std::optional<Refusal> refusal_;
};

Converter::Converter(js::Runtime& runtime)
    : runtime_(runtime), context_(runtime.context()), objectClass_(classOf(runtime, "({})")),
      numberClass_(classOf(runtime, "Object(0)")), stringClass_(classOf(runtime, "Object('')")),
      booleanClass_(classOf(runtime, "Object(true)")), bigIntClass_(classOf(runtime, "Object(0n)")),
      booleanValueOf_(runtime.evaluate("Boolean.prototype.valueOf")->release()) {
    std::ranges::transform(kKeyNames, atoms_.begin(), [this](const char* name) { return JS_NewAtom(context_, name); });
}

Converter::Packed Converter::pack(JSValueConst value, std::string& bytes) {
    return Walk(*this, bytes).run(value);
}

JSValue Converter::toJs(std::string_view packed, JSValueConst blank) {
    if (!runtime_.charge(packed.size() / kBytesPerWork)) return JS_EXCEPTION;
    PackedReader reader(packed);
    return build(reader, blank);
}

JSValue Converter::build(PackedReader& reader, JSValueConst blank) {
    switch (reader.tag()) {
    case Tag::False: return JS_FALSE;
    case Tag::True: return JS_TRUE;
    case Tag::Number: return JS_NewFloat64(context_, reader.number());
    case Tag::Text: return js::newString(context_, reader.text());
    case Tag::JsonText: json_ = reader.text(); return JS_ParseJSON(context_, json_.c_str(), json_.size(), "/");
    case Tag::List: return buildMembers(reader, blank, false);
    case Tag::Object: return buildMembers(reader, blank, true);
    default: return JS_NULL;
    }
}

JSValue Converter::buildMembers(PackedReader& reader, JSValueConst blank, bool named) {
    const bool reuses = JS_IsObject(blank);
    const JSValue container = reuses ? JS_DupValue(context_, blank) : (named ? JS_NewObject : JS_NewArray)(context_);
    js::Value result(context_, container);
    if (result.isException()) return JS_EXCEPTION;
    for (std::uint32_t index = 0; reader.more(); index++) {
        JSAtom key = JS_ATOM_NULL, made = JS_ATOM_NULL;
        if (!named) {
            key = JS_NewAtomUInt32(context_, index);
        } else if (reader.tag() == Tag::Key) {
            key = atom(reader.key());
        } else {
            const std::string_view name = reader.text();
            // QuickJS would take other UTF-8 for the Latin-1 of an atom that it already has.
            const bool ascii = std::ranges::all_of(name, [](char c) { return (c & 0x80) == 0; });
            key = made = ascii ? JS_NewAtomLen(context_, name.data(), name.size())
                               : JS_ValueToAtom(context_, js::Value(context_, js::newString(context_, name)).get());
        }
        if (!key) return JS_EXCEPTION;
        const bool nests = reuses && (reader.peek() == Tag::Object || reader.peek() == Tag::List);
        const JSValue value = build(reader, nests ? ownValue(context_, blank, key).get() : JS_UNDEFINED);
        if (JS_IsException(value) || JS_DefinePropertyValue(context_, container, key, value, JS_PROP_C_W_E) < 0)
            return JS_EXCEPTION;
        if (made) JS_FreeAtom(context_, made);
    }
    return result.release();
}

} // namespace rondo::behaviors::script
