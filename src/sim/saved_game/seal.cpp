#include "seal.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace rondo::sim {
namespace {

std::string markOf(const Seal& seal) {
    return format(R"({{"rondo":"{}","format":)", seal.kind);
}

std::string_view withoutByteOrderMark(std::string_view bytes) {
    constexpr std::string_view kMark = "\xef\xbb\xbf";
    return bytes.substr(bytes.starts_with(kMark) ? kMark.size() : 0);
}

/// Takes things off the front of some bytes. After one that is not there, it takes no more.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : rest_(bytes) {}

    void expect(std::string_view text) {
        if (!ok_) return;
        ok_ = rest_.starts_with(text);
        ranOut_ = !ok_ && text.starts_with(rest_);
        if (ok_) rest_.remove_prefix(text.size());
    }
    std::uint64_t number(int base) {
        std::uint64_t value = 0;
        if (!ok_) return value;
        const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, base);
        ok_ = error == std::errc();
        ranOut_ = rest_.empty();
        rest_.remove_prefix(stop - rest_.data());
        return value;
    }

    [[nodiscard]] bool ok() const { return ok_; }
    /// Whether what is not there is missing only because the bytes end.
    [[nodiscard]] bool ranOut() const { return ranOut_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
    bool ok_ = true, ranOut_ = false;
};

} // namespace

std::string Seal::wrap(std::string_view body) const {
    return rondo::format(R"({}{},"size":{},"checksum":"{:016x}","body":{}}})", markOf(*this), format, body.size(),
                         hashText(body), body) +
           '\n';
}

bool Seal::marks(std::string_view bytes) const {
    const std::string mark = markOf(*this);
    bytes = withoutByteOrderMark(bytes);
    return bytes.starts_with(mark) || mark.starts_with(bytes);
}

Result<std::string_view> Seal::unwrap(std::string_view bytes) const {
    const auto truncated = [&](std::string_view how) {
        return fail("save.truncated", rondo::format("the {} is truncated: {}", kind, how), {},
                    "Rondo never leaves one so; this copy of it may be incomplete");
    };
    const auto corrupted = [&](std::string_view how) {
        return fail("save.corrupted", rondo::format("the {} is corrupted: {}", kind, how), {},
                    "it was damaged or edited after it was written");
    };
    if (!marks(bytes)) {
        return fail("save.not-a-save", rondo::format("this is not a {} of Rondo's", kind), {},
                    "one that an editor has reformatted or re-encoded cannot be read");
    }

    Cursor cursor(withoutByteOrderMark(bytes));
    cursor.expect(markOf(*this));
    const std::uint64_t version = cursor.number(10);
    if (cursor.ok() && version > format) {
        return fail("save.newer-format",
                    rondo::format("a newer Rondo wrote this {}: its format is {}, and this one reads up to {}", kind,
                                  version, format),
                    {}, "update Rondo");
    }
    cursor.expect(R"(,"size":)");
    const std::uint64_t size = cursor.number(10);
    cursor.expect(R"(,"checksum":")");
    const std::uint64_t checksum = cursor.number(16);
    cursor.expect(R"(","body":)");
    if (!cursor.ok() && cursor.ranOut()) return truncated(bytes.empty() ? "it is empty" : "it ends in its header");
    if (!cursor.ok() || version == 0) return corrupted("its header cannot be read");

    // A transfer as text may have changed the end of its one line.
    const std::string_view rest = cursor.rest().substr(0, cursor.rest().find_last_not_of(" \t\r\n") + 1);
    if (rest.size() <= size) return truncated(rondo::format("it has {} of its {} bytes", rest.size(), size + 1));
    if (rest.substr(size) != "}") return corrupted("it is longer than its header says");
    if (hashText(rest.substr(0, size)) != checksum) return corrupted("its checksum does not match");
    return rest.substr(0, size);
}

} // namespace rondo::sim
