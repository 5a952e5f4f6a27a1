// A glTF file's JSON and buffers, behind getters that check what they get.
//
// The first fault is kept, and each getter then gives something harmless: a default, an empty list, or a null whose
// keys are all absent. So a reader goes straight on, and asks `status` before it relies on one thing to fit another.
#pragma once

#include "import.hpp"

#include <rondo/core/json_access.hpp>

namespace rondo::importers::gltf {

class Document {
public:
    explicit Document(Import& import) : import_(import) {}

    [[nodiscard]] Status open(std::string_view bytes);

    [[nodiscard]] Import& import() const { return import_; }
    [[nodiscard]] const Json& root() const { return root_; }
    [[nodiscard]] const Status& status() const { return status_; }
    /// The message is put after the name of what holds `place`, such as "accessors[3]".
    void fault(const Json& place, std::string_view message, std::string code = "import.malformed",
               std::string hint = {});

    [[nodiscard]] std::span<const Json> list(const Json& object, std::string_view key);
    [[nodiscard]] std::string_view text(const Json& object, std::string_view key);
    [[nodiscard]] float number(const Json& object, std::string_view key, float fallback);
    /// With no fallback, it must be there.
    [[nodiscard]] std::uint32_t whole(const Json& object, std::string_view key, std::optional<std::uint32_t> fallback);
    template <class T, std::size_t Count>
    [[nodiscard]] std::array<T, Count> numbers(const Json& object, std::string_view key, std::array<T, Count> values) {
        const std::span<const Json> items = numberList(object, key, Count);
        for (std::size_t i = 0; i < items.size(); i++) values[i] = static_cast<T>(items[i].number);
        return values;
    }
    /// Empty if it is absent.
    [[nodiscard]] std::span<const Json> numberList(const Json& object, std::string_view key, std::size_t count);

    /// Where `reference` points in one of the top lists, or `kNone` if it is absent.
    [[nodiscard]] std::uint32_t indexIn(std::string_view listName, const Json& reference);
    [[nodiscard]] const Json& itemOf(std::string_view listName, const Json& reference);

    /// The bytes of a buffer view, unpacked if they are compressed.
    [[nodiscard]] std::string_view view(const Json& bufferView);
    /// The bytes in a "data:" URI, which last as long as this.
    [[nodiscard]] std::string_view inlineBytes(const Json& uri);

private:
    [[nodiscard]] const Json* typed(const Json& object, std::string_view key, Json::Kind kind);
    [[nodiscard]] Result<std::string_view> splitGlb(std::string_view bytes);
    [[nodiscard]] std::string_view buffer(const Json& description);
    [[nodiscard]] std::string_view slice(const Json& range);
    [[nodiscard]] std::string decompress(const Json& packing);

    Import& import_;
    std::optional<SourceFile> text_; ///< Unless it is a GLB, whose lines nobody can open.
    Json root_;
    std::string_view binary_;
    std::map<const Json*, std::string> unpacked_;
    Status status_;
};

[[nodiscard]] inline bool present(const Json& value) {
    return value.kind != Json::Kind::Null;
}

[[nodiscard]] inline const Json& extension(const Json& object, std::string_view name) {
    return child(child(object, "extensions"), name);
}

/// A URI as a path. Some exporters do not escape theirs, so a stray % stays.
[[nodiscard]] std::string unescape(std::string_view uri);

} // namespace rondo::importers::gltf
