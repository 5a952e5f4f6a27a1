// Shows a value to a person, in the layout that JavaScript programmers know from Node.
#include "reflection.hpp"

#include <rondo/core/plural.hpp>
#include <rondo/js/runtime.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::js {
namespace {

constexpr int kDeepest = 2;
constexpr std::size_t kMostItems = 100, kLongestString = 10'000, kLineWidth = 80;

std::string inQuotes(std::string_view text) {
    const std::size_t more = text.size() - std::min(text.size(), kLongestString);
    text.remove_suffix(more);
    const char mark = !text.contains('\'') ? '\'' : !text.contains('"') ? '"' : !text.contains('`') ? '`' : '\'';
    std::string result(1, mark);
    for (const char c : text) {
        constexpr std::string_view kControls = "\b\t\n\f\r", kLetters = "btnfr";
        if (c == mark || c == '\\')
            result += {'\\', c};
        else if (kControls.contains(c))
            result += {'\\', kLetters[kControls.find(c)]};
        else if ((c & 0xe0) == 0 || c == 0x7f)
            result += format("\\x{:02X}", int{c});
        else
            result += c;
    }
    return result + mark + (more ? format("... {} more characters", more) : "");
}

bool isIdentifier(std::string_view name) {
    const auto isLetter = [](char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; };
    return !name.empty() && isLetter(name[0]) &&
           std::ranges::all_of(name, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
}

/// An object on its way to text.
struct Layout {
    std::string prefix; ///< "Map(2)", "Vec3".
    std::vector<std::string> items;
    bool isList = false;
    bool allNumbers = true;
    bool cutShort = false; ///< The last item says how many more there are.
    bool bareIfEmpty = false;
};

/// Packs a long list of short items into rows with even columns.
std::vector<std::string> inColumns(const Layout& layout, std::size_t indent) {
    const std::span<const std::string> items(layout.items.data(), layout.items.size() - layout.cutShort);
    std::size_t total = 0, widest = 0;
    for (const std::string& item : items) {
        total += item.size() + 2;
        widest = std::max(widest, item.size() + 2);
    }
    if (widest * 3 + indent >= kLineWidth || (total <= 5 * widest && widest > 8)) return layout.items;

    // Aim for a block that looks square, given that a character is 2.5 times as tall as it is wide.
    const auto count = static_cast<double>(items.size()), width = static_cast<double>(widest);
    const double bias = std::sqrt(width - static_cast<double>(total) / static_cast<double>(layout.items.size()));
    const double cell = std::max(width - 3 - bias, 1.0);
    const auto square = static_cast<std::size_t>(std::round(std::sqrt(2.5 * cell * count) / cell));
    const std::size_t columns = std::min({square, (kLineWidth - indent) / widest, std::size_t{12}});
    if (columns <= 1) return layout.items;

    std::vector<std::size_t> widths(columns);
    for (std::size_t i = 0; i < items.size(); i++) widths[i % columns] = std::max(widths[i % columns], items[i].size());
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < items.size(); i++) {
        if (i % columns == 0) rows.emplace_back();
        const std::string padding(widths[i % columns] - items[i].size(), ' ');
        const bool last = i % columns == columns - 1 || i + 1 == items.size();
        if (layout.allNumbers) rows.back() += padding;
        rows.back() += items[i];
        if (!last) rows.back() += layout.allNumbers ? ", " : ", " + padding;
    }
    if (layout.cutShort) rows.push_back(layout.items.back());
    return rows;
}

std::string arrange(const Layout& layout, std::size_t indent) {
    if (layout.items.empty() && layout.bareIfEmpty) return layout.prefix;
    std::string text = layout.prefix + (layout.prefix.empty() ? "" : " ") + (layout.isList ? '[' : '{');
    const char close = layout.isList ? ']' : '}';
    if (layout.items.empty()) return text + close;

    const std::vector<std::string> rows =
        layout.isList && layout.items.size() > 6 ? inColumns(layout, indent) : layout.items;
    std::size_t width = indent + text.size() + 10;
    for (const std::string& row : rows) width += row.contains('\n') ? kLineWidth : row.size() + 2;
    const bool oneLine = rows.size() == layout.items.size() && width <= kLineWidth;
    const std::string gap = oneLine ? " " : "\n" + std::string(indent + 2, ' ');
    for (const std::string& row : rows) text += gap + row + ',';
    text.pop_back();
    return text + (oneLine ? " " : "\n" + std::string(indent, ' ')) + close;
}

class Inspector {
public:
    explicit Inspector(const Reflection& reflection) : reflection_(reflection), context_(reflection.context()) {}

    std::string show(JSValueConst value) {
        if (!pay(4)) return {};
        if (!JS_IsObject(value)) return showPrimitive(value);
        const void* address = JS_VALUE_GET_PTR(value);
        if (std::ranges::contains(path_, address)) return format("[Circular *{}]", referenceTo(address));
        if (reflection_.kindOf(value) == Kind::Proxy) return "[Proxy]";

        path_.push_back(address);
        std::string text = showObject(value);
        path_.pop_back();
        return std::ranges::contains(circular_, address) ? format("<ref *{}> {}", referenceTo(address), text) : text;
    }

private:
    bool pay(std::uint64_t work) { return Runtime::of(context_).charge(work); }

    std::size_t referenceTo(const void* address) {
        if (!std::ranges::contains(circular_, address)) circular_.push_back(address);
        return std::ranges::find(circular_, address) - circular_.begin() + 1;
    }

    std::string showPrimitive(JSValueConst value) {
        if (JS_IsString(value)) return inQuotes(reflection_.textOf(value));
        if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value)) && JS_VALUE_GET_FLOAT64(value) == 0 &&
            std::signbit(JS_VALUE_GET_FLOAT64(value)))
            return "-0";
        return reflection_.textOf(value) + (JS_IsBigInt(context_, value) ? "n" : "");
    }

    std::string showObject(JSValueConst object) {
        const Kind kind = reflection_.kindOf(object);
        const std::string type = reflection_.className(object);
        Layout layout = heading(object, kind, type);
        if (path_.size() > kDeepest + 1) {
            if (layout.bareIfEmpty) return layout.prefix;
            const bool empty = kind == Kind::Array ? reflection_.lengthOf(object) == 0
                                                   : kind == Kind::Object && visible(object).empty();
            if (!empty) return format("[{}]", type.empty() ? "Object: null prototype" : type);
        } else if (kind == Kind::TypedArray) {
            addTypedElements(layout, object);
        } else {
            if (kind == Kind::Map || kind == Kind::Set) addEntries(layout, object, kind);
            if (kind == Kind::Promise) addSettlement(layout, object);
            const std::vector<Property> properties = visible(object);
            std::span<const Property> named = properties;
            if (kind == Kind::Array) named = addElements(layout, object, named);
            for (const Property& property : named) addProperty(layout, property);
        }
        return arrange(layout, 2 * (path_.size() - 1));
    }

    Layout heading(JSValueConst object, Kind kind, const std::string& type) {
        const auto sized = [&] { return format("{}({})", type, reflection_.lengthOf(object)); };
        switch (kind) {
        case Kind::Array: return {.prefix = type == "Array" ? "" : sized(), .isList = true};
        case Kind::TypedArray: return {.prefix = sized(), .isList = true};
        case Kind::Function: return {.prefix = functionHeading(object), .bareIfEmpty = true};
        case Kind::Date:
        case Kind::RegExp: return {.prefix = reflection_.textOf(object), .bareIfEmpty = true};
        case Kind::Error: {
            // No trace: it would show the engine's own frames, and a log is compared between runs and builds.
            const std::string text = errorText(reflection_, object);
            return {.prefix = path_.size() > 1 ? "[" + text + "]" : text, .bareIfEmpty = true};
        }
        default: break;
        }
        const bool orphan = JS_IsNull(Value(context_, JS_GetPrototype(context_, object)).get());
        return {.prefix = orphan ? "[Object: null prototype]" : type == "Object" ? "" : type};
    }

    std::string functionHeading(JSValueConst function) {
        const auto nameOf = [this](JSValueConst of) { return stringOf(context_, ownData(context_, of, "name").get()); };
        const std::string name = nameOf(function);
        // Only a class has a `prototype` that cannot be replaced.
        const std::vector<Property> own = reflection_.properties(function, JS_GPN_STRING_MASK);
        const bool isClass = std::ranges::any_of(own, [&](const Property& property) {
            return !property.writable && reflection_.nameOf(property.key) == "prototype";
        });
        if (!isClass)
            return format("[{}{}]", reflection_.className(function), name.empty() ? " (anonymous)" : ": " + name);
        const Value base(context_, JS_GetPrototype(context_, function));
        const std::string baseName = reflection_.kindOf(base.get()) == Kind::Function ? nameOf(base.get()) : "";
        return format("[class {}{}]", name.empty() ? "(anonymous)" : name,
                      baseName.empty() ? "" : " extends " + baseName);
    }

    std::vector<Property> visible(JSValueConst object) {
        std::vector<Property> all =
            reflection_.properties(object, JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK | JS_GPN_ENUM_ONLY);
        pay(all.size());
        return all;
    }

    void addElement(Layout& layout, JSValueConst value) {
        layout.allNumbers = layout.allNumbers && (JS_IsNumber(value) || JS_IsBigInt(context_, value));
        layout.items.push_back(show(value));
    }

    static void addRemainder(Layout& layout, std::uint64_t more) {
        layout.cutShort = more > 0;
        if (more > 0) layout.items.push_back("... " + counted(more, "more item"));
    }

    /// Gives the properties that are not elements.
    std::span<const Property> addElements(Layout& layout, JSValueConst array, std::span<const Property> properties) {
        std::uint64_t shown = 0;
        const auto addHoles = [&](std::uint64_t upTo) {
            if (upTo == shown || layout.items.size() >= kMostItems) return;
            layout.items.push_back("<" + counted(upTo - std::exchange(shown, upTo), "empty item") + ">");
            layout.allNumbers = false;
        };
        const auto isElement = [this](const Property& property) {
            return reflection_.indexOf(property.key).has_value();
        };
        const auto named = std::ranges::partition_point(properties, isElement);
        for (const Property& element : std::span(properties.begin(), named)) {
            addHoles(*reflection_.indexOf(element.key));
            if (layout.items.size() >= kMostItems) break;
            addElement(layout, element.value.get());
            shown++;
        }
        addHoles(reflection_.lengthOf(array));
        addRemainder(layout, reflection_.lengthOf(array) - shown);
        return {named, properties.end()};
    }

    void addTypedElements(Layout& layout, JSValueConst array) {
        const std::uint64_t length = reflection_.lengthOf(array);
        for (std::uint32_t i = 0; i < std::min<std::uint64_t>(length, kMostItems); i++)
            addElement(layout, Value(context_, JS_GetPropertyUint32(context_, array, i)).get());
        addRemainder(layout, length - layout.items.size());
    }

    void addEntries(Layout& layout, JSValueConst collection, Kind kind) {
        const std::vector<Value> entries = reflection_.entries(collection);
        const std::size_t size = entries.size() / 2;
        layout.prefix += format("({})", size);
        for (std::size_t i = 0; i < std::min(size, kMostItems); i++) {
            layout.items.push_back(show(entries[2 * i].get()));
            if (kind == Kind::Map) layout.items.back() += " => " + show(entries[2 * i + 1].get());
        }
        addRemainder(layout, size - layout.items.size());
    }

    void addSettlement(Layout& layout, JSValueConst promise) {
        const JSPromiseStateEnum state = JS_PromiseState(context_, promise);
        const Value result(context_, JS_PromiseResult(context_, promise));
        const char* mark = state == JS_PROMISE_REJECTED ? "<rejected> " : "";
        layout.items.push_back(state == JS_PROMISE_PENDING ? "<pending>" : mark + show(result.get()));
    }

    void addProperty(Layout& layout, const Property& property) {
        std::string key = reflection_.nameOf(property.key);
        if (!isIdentifier(key) && !JS_IsSymbol(Value(context_, JS_AtomToValue(context_, property.key)).get()))
            key = inQuotes(key);
        const char* accessor = !property.setter ? "[Getter]" : property.getter ? "[Getter/Setter]" : "[Setter]";
        layout.items.push_back(key + ": " + (property.isData() ? show(property.value.get()) : accessor));
    }

    const Reflection& reflection_;
    JSContext* context_;
    std::vector<const void*> path_;     ///< The objects being shown, outermost first.
    std::vector<const void*> circular_; ///< Those that were met inside themselves.
};

} // namespace

std::string inspect(const Reflection& reflection, JSValueConst value) {
    return Inspector(reflection).show(value);
}

} // namespace rondo::js
