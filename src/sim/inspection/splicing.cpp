#include "splicing.hpp"

#include <rondo/core/json_making.hpp>

namespace rondo::sim {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// On one line, spaced as people write it.
std::string spell(const Json& value) {
    std::string parts;
    const auto next = [&]() -> std::string& { return parts.empty() ? parts : parts += ", "; };
    for (const Json& item : value.items) next() += spell(item);
    for (const JsonMember& member : value.members) next() += jsonText(member.key).dump() + ": " + spell(member.value);
    if (value.kind == Json::Kind::Array) return "[" + parts + "]";
    return parts.empty() ? value.dump() : "{ " + parts + " }";
}

/// A file's bytes, by the offsets of its decoded text, which has no byte-order mark and only `\n` for a line's end.
class Bytes {
public:
    explicit Bytes(std::string_view bytes) : bytes_(bytes) {}

    void replace(std::size_t offset, std::size_t size, std::string text) {
        if (const std::size_t end = text.find('\n'); end != std::string::npos && bytes_.contains("\r\n"))
            text.insert(end, "\r");
        const std::size_t start = placeOf(offset);
        bytes_.replace(start, placeOf(offset + size) - start, text);
    }
    [[nodiscard]] std::string take() { return std::move(bytes_); }

private:
    [[nodiscard]] std::size_t placeOf(std::size_t offset) const {
        std::size_t place = bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
        for (; offset > 0; offset--) place += bytes_.compare(place, 2, "\r\n") == 0 ? 2 : 1;
        return place;
    }

    std::string bytes_;
};

/// Past the spaces and comments that follow `offset`, as far as the end of its line if `withinLine`.
std::size_t skipBlank(std::string_view text, std::size_t offset, bool withinLine) {
    for (;;) {
        offset = text.find_first_not_of(withinLine ? " \t" : " \t\n", offset);
        if (text.substr(offset).starts_with("//"))
            offset = text.find('\n', offset);
        else if (text.substr(offset).starts_with("/*"))
            offset = text.find("*/", offset + 2) + 2;
        else
            return offset;
    }
}

void addMember(Bytes& bytes, std::string_view text, const Json& object, const std::string& member) {
    if (object.members.empty()) return bytes.replace(object.offset + 1, 0, format(" {} ", member));
    const JsonMember& last = object.members.back();
    const std::size_t end = last.value.offset + last.value.size, next = skipBlank(text, end, false);
    const bool hasComma = text[next] == ',';
    const std::size_t lineEnd = skipBlank(text, hasComma ? next + 1 : end, true);
    if (text[lineEnd] != '\n') return bytes.replace(end, 0, ", " + member);

    // It gets a line of its own, after any comment on the last one's.
    const std::size_t lineStart = text.rfind('\n', last.keyOffset) + 1;
    const std::string_view indent = text.substr(lineStart, text.find_first_not_of(" \t", lineStart) - lineStart);
    bytes.replace(lineEnd, 0, format("\n{}{}{}", indent, member, hasComma ? "," : ""));
    if (!hasComma) bytes.replace(end, 0, ",");
}

/// Item by item where it can, since there may be comments between them.
void overwrite(Bytes& bytes, const Json& old, const Json& value) {
    if (old.items.empty() || old.items.size() != value.items.size())
        return bytes.replace(old.offset, old.size, spell(value));
    for (std::size_t i = old.items.size(); i-- > 0;) overwrite(bytes, old.items[i], value.items[i]);
}

} // namespace

Result<std::string> spliceJson(const std::string& name, std::string_view bytes, Path path, const Json& value) {
    Result<SourceFile> file = SourceFile::decode(name, bytes);
    RONDO_TRY(file);
    if (bytes.contains('\0'))
        return fail("edit.encoding", "only UTF-8 can be written", {name}, "save the file as UTF-8");
    Result<Json> document = parseJson(*file);
    RONDO_TRY(document);

    const Json* found = &*document;
    for (; !path.empty(); path = path.subspan(1)) {
        const std::optional<std::size_t> index = indexIn(path.front(), found->items.size());
        const Json* inner = index ? &found->items[*index] : found->find(path.front());
        if (!inner) break;
        found = inner;
    }
    Bytes edited(bytes);
    if (path.empty()) {
        overwrite(edited, *found, value);
        return edited.take();
    }
    if (found->kind != Json::Kind::Object) {
        return fail("edit.no-place", format("{} cannot be added to {}", quote(path.front()), found->kindName()),
                    file->locate(found->offset, found->size));
    }
    Json nested;
    Json* innermost = &nested;
    for (const std::string& key : path.subspan(1)) innermost = &memberAt(*innermost, key);
    *innermost = value;
    addMember(edited, file->text(), *found, jsonText(path.front()).dump() + ": " + spell(nested));
    return edited.take();
}

} // namespace rondo::sim
