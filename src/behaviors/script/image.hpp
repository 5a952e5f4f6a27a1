// Saved states of a runtime. All of a game's scripts start from one base, which stays in the processor's cache, and
// each keeps only where it differs from that. So a call costs the same however many scripts there are.
#pragma once

#include <rondo/js/runtime.hpp>

namespace rondo::behaviors::script {

class BaseImage {
public:
    void take(const js::Runtime& runtime);
    void restoreInto(js::Runtime& runtime) const;

private:
    friend class Image;

    std::vector<std::vector<std::byte>> parts_; ///< What each write of `Runtime::save` held.
};

class Image {
public:
    void take(const js::Runtime& runtime, const BaseImage& base);
    void restoreInto(js::Runtime& runtime, const BaseImage& base) const;
    /// The bytes that it adds to the base.
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

private:
    /// A run of bytes that differs from the base's.
    struct Patch {
        std::uint32_t part, offset, size;
    };

    void addPatches(std::uint32_t part, std::span<const std::byte> data, std::span<const std::byte> base);

    std::vector<Patch> patches_;
    std::vector<std::byte> bytes_; ///< Those of each patch in turn.
};

} // namespace rondo::behaviors::script
