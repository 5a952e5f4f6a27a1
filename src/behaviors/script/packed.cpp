#include "packed.hpp"

#include <rondo/core/assert.hpp>

namespace rondo::behaviors::script {
namespace {

template <class Item>
Item& reuse(std::vector<Item>& items, std::size_t index) {
    return index < items.size() ? items[index] : items.emplace_back();
}

Json::Kind kindOf(Tag tag) {
    switch (tag) {
    case Tag::False:
    case Tag::True: return Json::Kind::Boolean;
    case Tag::Number: return Json::Kind::Number;
    case Tag::Text: return Json::Kind::String;
    case Tag::List: return Json::Kind::Array;
    case Tag::Object: return Json::Kind::Object;
    default: return Json::Kind::Null;
    }
}

} // namespace

Packer& PackingVisitor::named(std::string_view name) {
    return open_.ends_with(static_cast<char>(Tag::Object)) ? packer_.text(name) : packer_;
}

void PackingVisitor::begin(std::string_view name, Tag tag) {
    named(name).tag(tag);
    open_ += static_cast<char>(tag);
}

void PackingVisitor::end() {
    packer_.end();
    open_.pop_back();
}

std::string_view PackedReader::value() {
    const char* start = at_;
    int depth = 0;
    do {
        switch (tag()) {
        case Tag::Number: number(); break;
        case Tag::Text:
        case Tag::JsonText: text(); break;
        case Tag::Key: key(); break;
        case Tag::List:
        case Tag::Object: depth++; break;
        case Tag::End: depth--; break;
        default: break;
        }
    } while (depth > 0);
    return {start, at_};
}

std::string_view PackedReader::kindName() const {
    return Json{.kind = kindOf(peek())}.kindName();
}

void PackedReader::describe(Visitor& visitor, std::string_view name) {
    const Tag found = tag();
    if (found == Tag::JsonText) return parseJson(text()).value_or(Json{}).describe(visitor, name);
    switch (kindOf(found)) {
    case Json::Kind::Null: return visitor.null(name);
    case Json::Kind::Boolean: return visitor.boolean(name, found == Tag::True);
    case Json::Kind::Number: return visitor.number(name, number());
    case Json::Kind::String: return visitor.text(name, text());
    case Json::Kind::Array: visitor.beginList(name); break;
    case Json::Kind::Object: visitor.beginObject(name); break;
    }
    while (more()) describe(visitor, found == Tag::Object ? this->name() : std::string_view());
    visitor.end();
}

std::size_t PackedReader::unpack(Json& json) {
    const Tag found = tag();
    RONDO_ASSERT(found != Tag::JsonText);
    json.kind = kindOf(found);
    json.boolean = found == Tag::True;
    json.number = found == Tag::Number ? number() : 0;
    if (found == Tag::Text)
        json.text = text();
    else
        json.text.clear();

    std::size_t values = 1, items = 0, members = 0;
    while (found == Tag::List && more()) values += unpack(reuse(json.items, items++));
    while (found == Tag::Object && more()) {
        JsonMember& member = reuse(json.members, members++);
        if (const std::string_view key = name(); member.key != key) member.key = key;
        values += unpack(member.value);
    }
    json.items.resize(items);
    json.members.resize(members);
    return values;
}

} // namespace rondo::behaviors::script
