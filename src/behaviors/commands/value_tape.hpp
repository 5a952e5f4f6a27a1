// A JSON value laid out flat, so that reading a script's commands allocates nothing.
//
//     tape.clear();
//     json.describe(tape); // or any other walk that visits one value
//     for (const ValueTape::Node& command : tape.root().children()) ...
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::behaviors {

class ValueTape final : public Visitor {
public:
    /// Part of `text_`.
    struct Slice {
        std::uint32_t offset = 0, size = 0;
    };

    struct Node {
        Json::Kind kind = Json::Kind::Null;
        bool boolean = false;
        std::uint32_t extent = 1; ///< This node and all those inside it, which follow it.
        Slice key, text;
        double number = 0;

        struct Iterator {
            const Node* node;

            const Node& operator*() const { return *node; }
            void operator++() { node += node->extent; }
            bool operator==(const Iterator&) const = default;
        };
        struct Children {
            const Node* parent;

            [[nodiscard]] Iterator begin() const { return {parent + 1}; }
            [[nodiscard]] Iterator end() const { return {parent + parent->extent}; }
        };
        /// An array's items or an object's members.
        [[nodiscard]] Children children() const { return {this}; }
    };

    void clear();

    void null(std::string_view name) override;
    void boolean(std::string_view name, bool value) override;
    void integer(std::string_view name, std::int64_t value) override;
    void unsignedInteger(std::string_view name, std::uint64_t value) override;
    /// As in JSON, NaN and the infinities become null, and -0 becomes 0.
    void number(std::string_view name, double value) override;
    void text(std::string_view name, std::string_view value) override;
    void beginObject(std::string_view name) override;
    void beginList(std::string_view name) override;
    void end() override;

    /// The first value visited. Nodes last until the next visit.
    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    [[nodiscard]] std::string_view operator[](Slice slice) const { return {text_.data() + slice.offset, slice.size}; }
    /// The member with this key, or null.
    [[nodiscard]] const Node* find(const Node& object, std::string_view key) const;
    void describe(const Node& node, Visitor& visitor, std::string_view name = {}) const;

private:
    Node& add(Json::Kind kind, std::string_view name);
    Slice keep(std::string_view text);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> open_;
    std::string text_;
};

} // namespace rondo::behaviors
