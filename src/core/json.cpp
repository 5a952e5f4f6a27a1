#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <array>
#include <cmath>

namespace rondo {

const Json* Json::find(std::string_view key) const {
    for (const JsonMember& member : members)
        if (member.key == key) return &member.value;
    return nullptr;
}

std::string_view Json::kindName() const {
    constexpr std::array kNames{"null", "a boolean", "a number", "a string", "an array", "an object"};
    return kNames[static_cast<std::size_t>(kind)];
}

void Json::describe(Visitor& visitor, std::string_view name) const {
    switch (kind) {
    case Kind::Null: return visitor.null(name);
    case Kind::Boolean: return visitor.boolean(name, boolean);
    case Kind::Number: return visitor.number(name, number);
    case Kind::String: return visitor.text(name, text);
    case Kind::Array:
        visitor.beginList(name);
        for (const Json& item : items) item.describe(visitor);
        return visitor.end();
    case Kind::Object:
        visitor.beginObject(name);
        for (const JsonMember& member : members) member.value.describe(visitor, member.key);
        return visitor.end();
    }
}

std::string Json::dump() const {
    JsonWriter writer;
    describe(writer);
    return writer.json();
}

void JsonWriter::beginValue(std::string_view name) {
    if (closers_.empty()) return;
    if (json_.back() != '{' && json_.back() != '[') json_ += ',';
    if (closers_.back() == '}') {
        appendString(name);
        json_ += ':';
    }
}

void JsonWriter::appendString(std::string_view value) {
    json_ += '"';
    while (!value.empty()) {
        const std::size_t size = utf8SequenceLength(value);
        const auto first = static_cast<unsigned char>(value[0]);
        if (size == 0)
            json_ += "\\ufffd";
        else if (first == '"' || first == '\\')
            json_ += {'\\', value[0]};
        else if (first == '\n')
            json_ += "\\n";
        else if (first < ' ')
            json_ += format("\\u{:04x}", first);
        else
            json_ += value.substr(0, size);
        value.remove_prefix(size == 0 ? 1 : size);
    }
    json_ += '"';
}

template <class Number>
void JsonWriter::appendNumber(std::string_view name, Number value) {
    if (!std::isfinite(value)) return null(name);
    beginValue(name);
    fmt::format_to(std::back_inserter(json_), "{}", value + 0); // the sum turns -0 into 0
}

void JsonWriter::null(std::string_view name) {
    beginValue(name);
    json_ += "null";
}

void JsonWriter::boolean(std::string_view name, bool value) {
    beginValue(name);
    json_ += value ? "true" : "false";
}

void JsonWriter::integer(std::string_view name, std::int64_t value) {
    appendNumber(name, value);
}

void JsonWriter::unsignedInteger(std::string_view name, std::uint64_t value) {
    appendNumber(name, value);
}

void JsonWriter::number(std::string_view name, double value) {
    appendNumber(name, value);
}

void JsonWriter::single(std::string_view name, float value) {
    appendNumber(name, value);
}

void JsonWriter::text(std::string_view name, std::string_view value) {
    beginValue(name);
    appendString(value);
}

void JsonWriter::beginObject(std::string_view name) {
    beginValue(name);
    json_ += '{';
    closers_ += '}';
}

void JsonWriter::beginList(std::string_view name) {
    beginValue(name);
    json_ += '[';
    closers_ += ']';
}

void JsonWriter::end() {
    json_ += closers_.back();
    closers_.pop_back();
}

std::string toJson(const State& state) {
    JsonWriter writer;
    writer.beginObject({});
    state.describe(writer);
    writer.end();
    return writer.json();
}

} // namespace rondo
