#include <rondo/assets/sound.hpp>
#include <rondo/assets/source.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace rondo::assets {
namespace {

/// Bytes past the end count as zeros.
std::uint64_t little(std::string_view bytes, std::size_t at, std::size_t size) {
    std::uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | (at + size < bytes.size() ? static_cast<std::uint8_t>(bytes[at + size]) : 0);
    return value;
}

std::uint64_t big(std::string_view bytes, std::size_t at, std::size_t size) {
    return std::byteswap(little(bytes, at, size)) >> (64 - 8 * size);
}

bool hasAt(std::string_view bytes, std::size_t at, std::string_view mark) {
    return at <= bytes.size() && bytes.substr(at).starts_with(mark);
}

SoundOutline outlineOf(std::uint64_t channels, std::uint64_t rate, std::uint64_t frames = 0) {
    return {static_cast<std::uint32_t>(channels), static_cast<std::uint32_t>(rate), frames};
}

std::unexpected<Error> damaged(std::string_view how) {
    return std::unexpected(Error{"sound.damaged", format("the sound is damaged: {}", how), {}, "export it again"});
}

std::unexpected<Error> unsupported(std::string what) {
    return std::unexpected(
        Error{"sound.unsupported", std::move(what), {}, "export it as mono or stereo Ogg Vorbis, at 44,100 Hz"});
}

/// A decoder would play the first, and no more.
std::unexpected<Error> joined() {
    return unsupported("the file is several sounds, joined end to end");
}

/// Passes over a title, a picture and the like, and the zeros that pad them.
std::string_view afterTags(std::string_view bytes) {
    while (bytes.starts_with("ID3")) {
        std::size_t size = 0;
        for (std::size_t i = 6; i < 10; i++) size = size << 7 | (little(bytes, i, 1) & 127);
        bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of('\0', 10 + size)));
    }
    return bytes;
}

Result<SoundOutline> outlineSamples(std::string_view layout, std::uint64_t size) {
    constexpr std::uint64_t kPcm = 1, kMsAdpcm = 2, kFloat = 3, kALaw = 6, kMuLaw = 7, kImaAdpcm = 17, kOther = 0xFFFE;
    const std::uint64_t coding = little(layout, little(layout, 0, 2) == kOther ? 24 : 0, 2);
    const std::uint64_t channels = little(layout, 2, 2), block = little(layout, 12, 2), bits = little(layout, 14, 2);
    if (layout.size() < 16 || block == 0) return damaged("it does not say how its samples are laid out");
    const bool isPacked = coding == kMsAdpcm || coding == kImaAdpcm;
    if (!isPacked && !std::ranges::contains(std::array{kPcm, kFloat, kALaw, kMuLaw}, coding))
        return unsupported(format("the WAV file is compressed in a way that Rondo does not read ({})", coding));
    if (!isPacked && block != channels * ((bits + 7) / 8)) return damaged("its samples' sizes do not add up");
    return outlineOf(channels, little(layout, 4, 4), size / block * (isPacked ? little(layout, 18, 2) : 1));
}

Result<SoundOutline> outlineWav(std::string_view bytes) {
    // A program that writes to a pipe cannot go back to fill in the size, and gives one at least this large.
    constexpr std::uint64_t kUnknownSize = 0x7FFF'0000;
    std::string_view layout;
    for (std::size_t at = 12; at + 8 <= bytes.size();) {
        const std::uint64_t size = little(bytes, at + 4, 4);
        const std::string_view body = bytes.substr(at + 8, size);
        if (hasAt(bytes, at, "fmt ")) layout = body;
        if (hasAt(bytes, at, "data") && (body.size() == size || size >= kUnknownSize))
            return outlineSamples(layout, body.size());
        at += 8 + size + size % 2;
    }
    return damaged("it is cut short");
}

/// The sum that an Ogg page should have, with its own place counted as zeros.
std::uint32_t checksumOf(std::string_view page) {
    static constexpr auto kTable = [] {
        std::array<std::uint32_t, 256> table{};
        for (std::uint32_t byte = 0; byte < table.size(); byte++) {
            table[byte] = byte << 24;
            for (int bit = 0; bit < 8; bit++) table[byte] = table[byte] << 1 ^ (table[byte] >> 31) * 0x04C1'1DB7;
        }
        return table;
    }();
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < page.size(); i++)
        sum = sum << 8 ^ kTable[sum >> 24 ^ (i >= 22 && i < 26 ? 0U : static_cast<std::uint8_t>(page[i]))];
    return sum;
}

Result<SoundOutline> outlineOgg(std::string_view bytes) {
    constexpr std::size_t kHeader = 27;
    constexpr std::uint64_t kFirstPage = 2, kLastPage = 4, kOpusRate = 48'000;
    const std::string_view first = bytes.substr(std::min<std::uint64_t>(bytes.size(), kHeader + little(bytes, 26, 1)));
    const bool isOpus = first.starts_with("OpusHead");
    for (std::string_view rest = bytes; rest.starts_with("OggS");) {
        const std::size_t segments = little(rest, 26, 1);
        std::size_t size = kHeader + segments;
        for (std::size_t i = 0; i < segments; i++) size += little(rest, kHeader + i, 1);
        if (size > rest.size()) break;
        const std::string_view page = rest.substr(0, size);
        rest.remove_prefix(size);
        if (checksumOf(page) != little(page, 22, 4)) return damaged("one of its checksums is wrong");
        if (!isOpus && !first.starts_with("\1vorbis")) return unsupported("the Ogg file holds neither Vorbis nor Opus");
        if ((little(page, 5, 1) & kLastPage) == 0 || little(page, 14, 4) != little(bytes, 14, 4)) continue;
        if (rest.starts_with("OggS") && (little(rest, 5, 1) & kFirstPage) != 0) return joined();
        const std::uint64_t end = little(page, 6, 8);
        return isOpus ? outlineOf(little(first, 9, 1), kOpusRate, end - std::min(end, little(first, 10, 2)))
                      : outlineOf(little(first, 11, 1), little(first, 12, 4), end);
    }
    return damaged("it is cut short");
}

struct Mp3Frame {
    std::uint32_t channels, rate, samples, size;
    std::uint32_t contents; ///< Where its data starts.
};

std::optional<Mp3Frame> frameAt(std::string_view bytes, std::size_t at) {
    constexpr std::array<std::uint32_t, 16> kKilobits1{0,   32,  40,  48,  56,  64,  80, 96,
                                                       112, 128, 160, 192, 224, 256, 320},
        kKilobits2{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
    constexpr std::array<std::uint32_t, 4> kRates{44'100, 48'000, 32'000, 0}, kDivisors{4, 0, 2, 1};
    const auto header = static_cast<std::uint32_t>(big(bytes, at, 4));
    const std::uint32_t divisor = kDivisors[header >> 19 & 3], fullRate = kRates[header >> 10 & 3];
    const bool isFirstVersion = divisor == 1, isMono = (header >> 6 & 3) == 3;
    const std::uint32_t kilobits = (isFirstVersion ? kKilobits1 : kKilobits2)[header >> 12 & 15];
    if (header >> 21 != 0x7FF || (header >> 17 & 3) != 1 || divisor == 0 || fullRate == 0 || kilobits == 0)
        return std::nullopt;
    const std::uint32_t rate = fullRate / divisor, samples = isFirstVersion ? 1152 : 576;
    return Mp3Frame{isMono ? 1U : 2U, rate, samples, samples * 125 * kilobits / rate + (header >> 9 & 1),
                    isFirstVersion ? (isMono ? 21U : 36U) : (isMono ? 13U : 21U)};
}

Result<SoundOutline> outlineMp3(std::string_view bytes, const Mp3Frame& first) {
    std::uint64_t count = 0;
    std::size_t at = 0;
    for (std::optional<Mp3Frame> frame; (frame = frameAt(bytes, at)) && at + frame->size <= bytes.size(); count++)
        at += frame->size;
    if (count == 0) return damaged("it is cut short");
    constexpr std::size_t kClosingTag = 128;
    const std::size_t next = std::min(bytes.size(), at + (hasAt(bytes, at, "TAG") ? kClosingTag : 0));
    if (const std::string_view rest = afterTags(bytes.substr(next));
        rest.size() < bytes.size() - at && frameAt(rest, 0))
        return joined();

    // An encoder's own first frame has no sound. It says how many follow, and how much silence it put at each end.
    std::uint64_t silence = 0;
    if (hasAt(bytes, first.contents, "Xing") || hasAt(bytes, first.contents, "Info")) {
        const std::uint64_t flags = big(bytes, first.contents + 4, 4);
        if ((flags & 1) != 0 && big(bytes, first.contents + 8, 4) > count) return damaged("part of it is missing");
        const std::size_t tag =
            first.contents + 8 + (flags & 1) * 4 + (flags & 2) * 2 + (flags & 4) * 25 + (flags & 8) / 2;
        const std::uint64_t ends = little(bytes, tag, 1) != 0 ? big(bytes, tag + 21, 3) : 0;
        silence = (ends >> 12) + (ends & 0xFFF);
        count--;
    }
    return outlineOf(first.channels, first.rate, count * first.samples - std::min(silence, count * first.samples));
}

/// Whether there is a header with this number, which FLAC spells as UTF-8 does a character.
bool hasFlacBlock(std::string_view bytes, std::uint64_t number) {
    std::string spelt;
    std::uint64_t room = 0x7F, lead = 0;
    for (; number > room; number >>= 6) {
        spelt.insert(0, 1, static_cast<char>(0x80 | (number & 0x3F)));
        room = 0x3FU >> spelt.size();
        lead = 0xFF80U >> spelt.size();
    }
    spelt.insert(0, 1, static_cast<char>(lead | number));
    for (std::size_t at = bytes.size(); at > 0 && (at = bytes.rfind("\xFF\xF8", at - 1)) != std::string_view::npos;)
        if (hasAt(bytes, at + 4, spelt)) return true;
    return false;
}

Result<SoundOutline> outlineFlac(std::string_view bytes) {
    if (bytes.size() < 42) return damaged("it is cut short");
    const std::uint64_t facts = big(bytes, 18, 8), frames = facts & 0xF'FFFF'FFFF, block = big(bytes, 8, 2);
    if (frames == 0) return unsupported("the FLAC file does not say how long it is");
    // Blocks are numbered if they are all of one size, as nearly every encoder makes them.
    if (block > 0 && block == big(bytes, 10, 2) && !hasFlacBlock(bytes, (frames - 1) / block))
        return damaged("it is cut short");
    return outlineOf((facts >> 41 & 7) + 1, facts >> 44, frames);
}

Result<SoundOutline> outlineAny(std::string_view bytes) {
    if (bytes.starts_with("RIFF") && hasAt(bytes, 8, "WAVE")) return outlineWav(bytes);
    if (bytes.starts_with("OggS")) return outlineOgg(bytes);
    const std::string_view bare = afterTags(bytes);
    if (bare.starts_with("fLaC")) return outlineFlac(bare);
    if (const std::optional<Mp3Frame> first = frameAt(bare, 0)) return outlineMp3(bare, *first);
    return fail("sound.unknown-format",
                bytes.empty() ? "the file is empty" : "it is not a WAV, Ogg, MP3 or FLAC sound");
}

} // namespace

Result<SoundOutline> outlineSound(std::string_view bytes) {
    if (bytes.size() > SoundOutline::kMostBytes)
        return fail("sound.too-large", format("a sound file can have at most {} MiB", SoundOutline::kMostBytes >> 20));
    Result<SoundOutline> outline = outlineAny(bytes);
    RONDO_TRY(outline);
    const auto [channels, rate, frames] = *outline;
    if (channels < 1 || channels > 2) return unsupported(format("the sound has {} channels", channels));
    if (rate < SoundOutline::kLeastRate || rate > SoundOutline::kMostRate)
        return unsupported(format("the sound has {} samples a second", rate));
    if (frames == 0) return damaged("it has no samples");
    if (outline->seconds() > SoundOutline::kMostSeconds)
        return fail("sound.too-large", format("a sound can last at most {} minutes", SoundOutline::kMostSeconds / 60));
    return outline;
}

Status checkSound(std::string_view bytes) {
    return outlineSound(bytes).transform([](const SoundOutline&) {});
}

Result<std::uint64_t> soundMicroseconds(std::string_view bytes) {
    return outlineSound(bytes).transform([](const SoundOutline& it) { return it.frames * 1'000'000 / it.rate; });
}

bool isSoundPath(std::string_view path) {
    return std::ranges::contains(std::array{".wav", ".ogg", ".mp3", ".flac", ".opus"},
                                 Source{.path = std::string(path)}.extension());
}

} // namespace rondo::assets
