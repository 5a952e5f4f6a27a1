// The values in replays and packets. `Encoder` and `Decoder` have the same calls, so one function describes a layout
// for both, limits included: nothing is written that would not be read.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace rondo::sim {

/// Remembers the first rule that was broken, so that callers need check only once, at the end.
class Coder {
public:
    bool require(bool kept, std::string_view otherwise) {
        if (!kept && ok()) problem_ = otherwise;
        return ok();
    }
    [[nodiscard]] bool ok() const { return problem_.empty(); }
    [[nodiscard]] std::string_view problem() const { return problem_; }

protected:
    /// What a number begins with. From `kWhole` up, it is the number itself: 0, -1, 1, -2 and so on.
    static constexpr std::uint64_t kDouble = 0, kSingle = 1, kWhole = 2;

    bool requireWithin(double value, double most) { return require(std::abs(value) <= most, kOutOfRange); }
    bool requireAtMost(std::uint64_t value, std::uint64_t most) { return require(value <= most, kOutOfRange); }

private:
    static constexpr std::string_view kOutOfRange = "a number or a length is out of range";

    std::string_view problem_;
};

class Encoder : public Coder {
public:
    explicit Encoder(std::string& out) : out_(out) {}

    template <class T>
    void fixed(T value) {
        for (std::size_t i = 0; i < sizeof(T); i++) out_ += static_cast<char>(value >> (8 * i));
    }

    template <class T>
    void whole(T item, std::uint64_t most = UINT64_MAX) {
        auto value = static_cast<std::uint64_t>(item);
        requireAtMost(value, most);
        for (; value >= 0x80; value >>= 7) out_ += static_cast<char>(value | 0x80);
        out_ += static_cast<char>(value);
    }

    /// Keeps every bit, the sign of a zero included.
    void number(double value, double most) {
        if (!requireWithin(value, most)) return;
        const auto rounded = static_cast<std::int64_t>(value);
        if (std::bit_cast<std::uint64_t>(static_cast<double>(rounded)) == std::bit_cast<std::uint64_t>(value)) {
            whole(kWhole + (rounded < 0 ? -2 * rounded - 1 : 2 * rounded));
        } else if (const auto single = static_cast<float>(value); single == value) {
            whole(kSingle);
            fixed(std::bit_cast<std::uint32_t>(single));
        } else {
            whole(kDouble);
            fixed(std::bit_cast<std::uint64_t>(value));
        }
    }

    void text(std::string_view value, std::size_t most = SIZE_MAX) {
        whole(value.size(), most);
        out_ += value;
    }

    void length(const auto& list, std::size_t most) { whole(list.size(), most); }

private:
    std::string& out_;
};

/// After a problem, it gives only zeros and empty things.
class Decoder : public Coder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take(std::size_t size) {
        if (!require(size <= rest_.size(), "a value runs past the end of its record")) return {};
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <class T>
    void fixed(T& value) {
        value = 0;
        for (int shift = 0; const unsigned char byte : take(sizeof(T))) {
            value |= static_cast<T>(byte) << shift;
            shift += 8;
        }
    }

    template <class T>
    void whole(T& item, std::uint64_t most = UINT64_MAX) {
        std::uint64_t value = 0;
        std::uint8_t byte = 0x80;
        for (int shift = 0; (byte & 0x80) != 0 && requireAtMost(shift, 63); shift += 7) {
            fixed(byte);
            value |= std::uint64_t{byte & 0x7fU} << shift;
        }
        item = static_cast<T>(requireAtMost(value, most) ? value : 0);
    }

    void number(double& value, double most) {
        std::uint64_t form = 0;
        whole(form);
        if (form == kDouble) {
            std::uint64_t bits = 0;
            fixed(bits);
            value = std::bit_cast<double>(bits);
        } else if (form == kSingle) {
            std::uint32_t bits = 0;
            fixed(bits);
            value = std::bit_cast<float>(bits);
        } else {
            const std::uint64_t half = (form - kWhole) / 2;
            value = form % 2 == 0 ? static_cast<double>(half) : -1 - static_cast<double>(half);
        }
        if (!requireWithin(value, most)) value = 0;
    }

    void text(std::string& value, std::size_t most = SIZE_MAX) {
        std::size_t size = 0;
        whole(size, most);
        value = take(size);
    }

    /// Leaves that many fresh items in `list`.
    void length(auto& list, std::size_t most) {
        std::size_t size = 0;
        whole(size, most);
        list.clear();
        if (requireAtMost(size, rest_.size())) list.resize(size);
    }

protected:
    void continueWith(std::string_view bytes) { rest_ = bytes; }

private:
    std::string_view rest_;
};

} // namespace rondo::sim
