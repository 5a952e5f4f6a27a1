#include <rondo/core/characters.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo {
namespace {

constexpr std::size_t kBlockSize = 256;

std::uint32_t columnsIn(std::string_view text) {
    return static_cast<std::uint32_t>(countCharacters(text));
}

/// A lone surrogate passes through, for the UTF-8 check to refuse with its position.
std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[at + i]); };
        return bigEndian ? byte(0) << 8 | byte(1) : byte(1) << 8 | byte(0);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        appendUtf8(text, code);
    }
    return text;
}

std::string withUnixLineEnds(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
        result.append(text.substr(0, end)) += '\n';
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    return result.append(text);
}

} // namespace

SourceFile::SourceFile(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), lineStarts_{0}, blockStarts_{0} {
    for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1))
        lineStarts_.push_back(static_cast<std::uint32_t>(end + 1));
    for (std::string_view rest = text_; rest.size() >= kBlockSize; rest.remove_prefix(kBlockSize))
        blockStarts_.push_back(blockStarts_.back() + columnsIn(rest.substr(0, kBlockSize)));
}

std::uint32_t SourceFile::charactersBefore(std::size_t offset) const {
    const std::size_t within = offset % kBlockSize;
    return blockStarts_[offset / kBlockSize] + columnsIn(std::string_view(text_).substr(offset - within, within));
}

Result<SourceFile> SourceFile::decode(std::string path, std::string_view bytes) {
    std::string converted;
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        converted = fromUtf16(bytes, bytes[0] == '\xfe');
        bytes = converted;
    }
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);

    SourceFile file(std::move(path), withUnixLineEnds(bytes));
    const std::string_view text = file.text_;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size = text[at] == '\0' ? 0 : utf8SequenceLength(text.substr(at));
        if (size == 0) {
            return fail("file.encoding", format("the byte 0x{:02x} is not UTF-8 text", text[at] & 0xff),
                        file.locate(at), "save the file as UTF-8");
        }
        at += size;
    }
    return file;
}

SourceLocation SourceFile::locate(std::size_t offset, std::size_t size) const {
    offset = std::min(offset, text_.size());
    const auto next = std::ranges::upper_bound(lineStarts_, offset);
    const std::string_view marked = std::string_view(text_).substr(offset, size);
    return {path_, static_cast<std::uint32_t>(next - lineStarts_.begin()),
            charactersBefore(offset) - charactersBefore(*(next - 1)) + 1,
            std::max(1U, columnsIn(marked.substr(0, marked.find('\n'))))};
}

std::string_view SourceFile::line(std::uint32_t number) const {
    if (number == 0 || number > lineStarts_.size()) return {};
    const std::string_view rest = std::string_view(text_).substr(lineStarts_[number - 1]);
    return rest.substr(0, rest.find('\n'));
}

} // namespace rondo
