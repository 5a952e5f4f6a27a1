// Generated x86-64 in memory that can be run. No page is ever writable and executable at once.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace rondo::drift {

/// Whether this is an x86-64 processor with AVX2 and BMI2, in a process that may have executable memory.
[[nodiscard]] bool canRunNativeCode();

class MachineCode {
public:
    /// Copies the bytes to the start of a page, and seals them. They must not depend on their own address.
    /// Nothing if the system refuses.
    [[nodiscard]] static std::optional<MachineCode> load(std::span<const std::uint8_t> bytes);

    /// `code.entry<int(float)>(offset)(1.5F)`
    template <class Signature>
    [[nodiscard]] Signature* entry(std::size_t offset = 0) const {
        return reinterpret_cast<Signature*>(pages_.get() + offset);
    }
    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {pages_.get(), pages_.get_deleter().size}; }

private:
    struct Unmap {
        std::size_t size;
        void operator()(std::uint8_t* pages) const;
    };

    MachineCode(std::uint8_t* pages, std::size_t size) : pages_(pages, Unmap{size}) {}

    std::unique_ptr<std::uint8_t, Unmap> pages_;
};

} // namespace rondo::drift
