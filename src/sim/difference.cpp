#include <rondo/core/text.hpp>
#include <rondo/sim/difference.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

/// A number's `text` is in one form for equal numbers, so comparing texts compares values.
class TreeBuilder final : public Visitor {
public:
    explicit TreeBuilder(Json& root) : open_{&root} {}

    void null(std::string_view name) override { add(name, Kind::Null); }
    void boolean(std::string_view name, bool value) override { add(name, Kind::Boolean).boolean = value; }
    void integer(std::string_view name, std::int64_t value) override { addNumber(name, value); }
    void unsignedInteger(std::string_view name, std::uint64_t value) override { addNumber(name, value); }
    void number(std::string_view name, double value) override { addNumber(name, value); }
    void single(std::string_view name, float value) override { addNumber(name, value); }
    void text(std::string_view name, std::string_view value) override { add(name, Kind::String).text = value; }
    void beginObject(std::string_view name) override { open_.push_back(&add(name, Kind::Object)); }
    void beginList(std::string_view name) override { open_.push_back(&add(name, Kind::Array)); }
    void end() override { open_.pop_back(); }

private:
    Json& add(std::string_view name, Kind kind) {
        Json& parent = *open_.back();
        Json& added = parent.kind == Kind::Array ? parent.items.emplace_back()
                                                 : parent.members.emplace_back(std::string(name)).value;
        added.kind = kind;
        return added;
    }

    void addNumber(std::string_view name, auto value) {
        Json& added = add(name, Kind::Number);
        added.number = static_cast<double>(value);
        added.text = std::isnan(added.number) ? "nan" : format("{}", value + 0);
    }

    std::vector<Json*> open_;
};

std::optional<Difference> compare(const Json* first, const Json* second);

std::optional<Difference> compareItems(const Json& first, const Json& second) {
    const auto at = [](const Json& list, std::size_t i) { return i < list.items.size() ? &list.items[i] : nullptr; };
    for (std::size_t i = 0; i < std::max(first.items.size(), second.items.size()); i++) {
        auto found = compare(at(first, i), at(second, i));
        if (!found) continue;
        found->path.insert(0, stepTo(at(first, i) ? first.items[i] : second.items[i], i));
        return found;
    }
    return std::nullopt;
}

std::optional<Difference> compareMembers(const Json& first, const Json& second) {
    // Members are nearly always in the same order, which spares a search.
    const auto match = [](const Json& object, std::size_t i, const std::string& key) {
        return i < object.members.size() && object.members[i].key == key ? &object.members[i].value : object.find(key);
    };
    for (std::size_t i = 0; i < first.members.size(); i++) {
        const JsonMember& member = first.members[i];
        if (auto found = compare(&member.value, match(second, i, member.key))) {
            found->path.insert(0, "." + member.key);
            return found;
        }
    }
    for (std::size_t i = 0; i < second.members.size(); i++) {
        const JsonMember& member = second.members[i];
        if (!match(first, i, member.key))
            return Difference{"." + member.key, showValue(nullptr), showValue(&member.value)};
    }
    return std::nullopt;
}

std::optional<Difference> compare(const Json* first, const Json* second) {
    if (!first || !second || first->kind != second->kind || first->boolean != second->boolean ||
        first->text != second->text)
        return Difference{{}, showValue(first), showValue(second)};
    return first->kind == Kind::Array ? compareItems(*first, *second) : compareMembers(*first, *second);
}

} // namespace

std::string showValue(const Json* value) {
    if (!value) return "absent";
    if (value->kind == Kind::Number) return value->text;
    if (value->kind == Kind::String) return quote(value->text);
    return value->kind == Kind::Array || value->kind == Kind::Object ? std::string(value->kindName()) : value->dump();
}

std::string stepTo(const Json& item, std::size_t index) {
    const Json* id = item.find("id");
    return id && id->kind == Kind::String ? format("[{}]", id->text) : format("[{}]", index);
}

Json describeState(const State& state) {
    Json root{.kind = Kind::Object};
    TreeBuilder builder(root);
    state.describe(builder);
    return root;
}

std::optional<Difference> firstDifference(const Json& first, const Json& second) {
    auto found = compare(&first, &second);
    if (found && found->path.starts_with('.')) found->path.erase(0, 1);
    return found;
}

} // namespace rondo::sim
