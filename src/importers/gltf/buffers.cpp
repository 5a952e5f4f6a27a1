// The binary side of a glTF document: GLB chunks, files, data URIs and compressed views.
#include "document.hpp"

#include <rondo/core/text.hpp>

#include <meshoptimizer.h>

#include <charconv>
#include <cstring>

namespace rondo::importers::gltf {
namespace {

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
    return word;
}

int base64Digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+' || letter == '-') return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

std::optional<std::string> fromBase64(std::string_view text) {
    std::string bytes;
    unsigned bits = 0, count = 0;
    for (const char letter : text) {
        if (letter == '=' || letter == '\n' || letter == '\r' || letter == ' ') continue;
        const int digit = base64Digit(letter);
        if (digit < 0) return std::nullopt;
        bits = bits << 6 | digit;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

} // namespace

std::string unescape(std::string_view uri) {
    std::string path;
    for (std::size_t i = 0; i < uri.size(); i++) {
        std::uint8_t byte = 0;
        const char* digits = &uri[i] + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return path;
}

Result<std::string_view> Document::splitGlb(std::string_view bytes) {
    constexpr std::size_t kHeader = 12, kChunkHeader = 8;
    const std::size_t size = std::max<std::size_t>(wordAt(bytes, 8), kHeader + kChunkHeader);
    if (size > bytes.size())
        return malformed(format("the file has been cut short: it has {} of its {} bytes", bytes.size(), size));
    if (wordAt(bytes, 4) != 2)
        return fail("import.unsupported", format("this is GLB {}, and only GLB 2 is read", wordAt(bytes, 4)));

    std::string_view json;
    for (std::string_view rest = bytes.substr(kHeader, size - kHeader); rest.size() >= kChunkHeader;) {
        const std::string_view type = rest.substr(4, 4), chunk = rest.substr(kChunkHeader, wordAt(rest, 0));
        if (chunk.size() < wordAt(rest, 0)) return malformed("a chunk runs past the end of the file");
        if (type == "JSON" && json.empty()) json = chunk;
        if (type.starts_with("BIN") && binary_.empty()) binary_ = chunk;
        rest.remove_prefix(kChunkHeader + chunk.size());
    }
    return json.substr(0, json.find_last_not_of('\0') + 1);
}

std::string_view Document::inlineBytes(const Json& uri) {
    const auto [entry, isNew] = unpacked_.try_emplace(&uri);
    if (!isNew) return entry->second;
    const std::size_t comma = uri.text.find(',');
    const std::string_view header = std::string_view(uri.text).substr(0, comma);
    const std::string data = unescape(std::string_view(uri.text).substr(comma + 1));
    std::optional<std::string> bytes = header.ends_with(";base64") ? fromBase64(data) : data;
    if (comma == std::string::npos || !bytes) fault(uri, "this data URI is damaged");
    return entry->second = std::move(bytes).value_or("");
}

std::string_view Document::buffer(const Json& description) {
    const std::string_view uri = text(description, "uri");
    if (uri.empty()) return binary_;
    if (uri.starts_with("data:")) return inlineBytes(child(description, "uri"));
    const Result<std::string_view> bytes = import_.read(unescape(uri));
    if (!bytes) fault(child(description, "uri"), bytes.error().message, bytes.error().code, bytes.error().hint);
    return bytes.value_or("");
}

std::string_view Document::slice(const Json& range) {
    std::ignore = whole(range, "buffer", {});
    const std::string_view bytes = buffer(itemOf("buffers", child(range, "buffer")));
    const std::size_t offset = whole(range, "byteOffset", 0), size = whole(range, "byteLength", {});
    if (offset + size <= bytes.size()) return bytes.substr(offset, size);
    fault(range, format("it ends at byte {} of a buffer that has {}", offset + size, bytes.size()), "import.malformed",
          "the buffer may have been cut short");
    return {};
}

std::string Document::decompress(const Json& packing) {
    constexpr std::size_t kBestRatio = 1024;
    const std::string_view packed = slice(packing), mode = text(packing, "mode"), filter = text(packing, "filter");
    const std::size_t count = whole(packing, "count", {}), stride = whole(packing, "byteStride", {});
    const bool isVertices = mode == "ATTRIBUTES", isTriangles = mode == "TRIANGLES";
    const bool strideFits = isVertices ? stride > 0 && stride % 4 == 0 && stride <= 256 : stride == 2 || stride == 4;

    void (*unfilter)(void*, std::size_t, std::size_t) = nullptr;
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) unfilter = meshopt_decodeFilterOct;
    if (filter == "COLOR" && (stride == 4 || stride == 8)) unfilter = meshopt_decodeFilterColor;
    if (filter == "QUATERNION" && stride == 8) unfilter = meshopt_decodeFilterQuat;
    if (filter == "EXPONENTIAL" && isVertices) unfilter = meshopt_decodeFilterExp;

    if (strideFits && (unfilter || filter.empty() || filter == "NONE") && (!isTriangles || count % 3 == 0) &&
        count * stride <= packed.size() * kBestRatio) {
        std::string bytes(count * stride, '\0');
        auto* decode = meshopt_decodeVertexBuffer;
        if (!isVertices) decode = meshopt_decodeIndexSequence;
        if (isTriangles) decode = meshopt_decodeIndexBuffer;
        const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
        if (decode(bytes.data(), count, stride, from, packed.size()) == 0) {
            if (unfilter) unfilter(bytes.data(), count, stride);
            import_.supervisor().allowFor(bytes.size());
            return bytes;
        }
    }
    fault(packing, "its compressed bytes are damaged");
    return {};
}

std::string_view Document::view(const Json& bufferView) {
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const Json& packing = extension(bufferView, name);
        if (!present(packing)) continue;
        if (!unpacked_.contains(&packing)) unpacked_.emplace(&packing, decompress(packing));
        return unpacked_.at(&packing);
    }
    return slice(bufferView);
}

} // namespace rondo::importers::gltf
