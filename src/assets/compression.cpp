#include <rondo/assets/compression.hpp>

#include <zlib.h>

#include <cstring>

namespace rondo::assets {

namespace {

constexpr std::size_t kHeader = kCompressedMagic.size() + sizeof(std::uint64_t);

} // namespace

std::string compressBaked(std::string file) {
    const std::uint64_t size = file.size();
    if (size > kMostCompressedBytes) return file;
    uLongf room = size / 2;
    std::string packed(kCompressedMagic);
    packed.append(reinterpret_cast<const char*>(&size), sizeof size).resize(kHeader + room);
    if (compress(reinterpret_cast<Bytef*>(packed.data() + kHeader), &room, reinterpret_cast<const Bytef*>(file.data()),
                 size) != Z_OK)
        return file;
    packed.resize(kHeader + room);
    return packed;
}

std::optional<std::string> expandBaked(std::string_view file) {
    if (file.size() < kHeader) return std::nullopt;
    std::uint64_t size = 0;
    std::memcpy(&size, file.data() + kCompressedMagic.size(), sizeof size);
    if (size > kMostCompressedBytes) return std::nullopt;
    std::string whole(size, '\0');
    uLongf filled = size;
    const int outcome = uncompress(reinterpret_cast<Bytef*>(whole.data()), &filled,
                                   reinterpret_cast<const Bytef*>(file.data() + kHeader), file.size() - kHeader);
    if (outcome != Z_OK || filled != size) return std::nullopt;
    return whole;
}

} // namespace rondo::assets
