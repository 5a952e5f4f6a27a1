// The objects of C++ script classes.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/scripts/scripts.hpp>

namespace rondo::scripts {

/// Classes are numbered from 1. An object never moves, so its method may create others.
class NativeStore {
public:
    explicit NativeStore(const NativeClasses& classes);

    /// These two give 0 if there is none.
    [[nodiscard]] std::uint32_t findByName(std::string_view name) const;
    [[nodiscard]] std::uint32_t findByType(const void* tag) const;
    [[nodiscard]] std::vector<std::string_view> names() const;
    [[nodiscard]] const NativeClass& operator[](std::uint32_t type) const { return shelves_[type - 1].type; }

    /// Copies `value`, or the class's initial value, and gives its slot.
    [[nodiscard]] std::uint32_t add(std::uint32_t type, const void* value = nullptr);
    void erase(std::uint32_t type, std::uint32_t slot) { shelves_[type - 1].free.push_back(slot); }
    [[nodiscard]] std::byte* object(std::uint32_t type, std::uint32_t slot) const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    static constexpr std::uint32_t kPerChunk = 64;

    struct Shelf {
        NativeClass type;
        std::vector<std::vector<std::byte>> chunks;
        std::vector<std::uint32_t> free;
        std::uint32_t used = 0;

        [[nodiscard]] std::size_t chunksUsed() const { return (used + kPerChunk - 1) / kPerChunk; }
        void grow();
    };

    std::vector<Shelf> shelves_;
};

[[nodiscard]] FieldValue readField(const std::byte* object, const NativeField& field, std::size_t index);
void writeField(std::byte* object, const NativeField& field, std::size_t index, FieldValue value);
void describeFields(const NativeClass& type, const std::byte* object, const World& world, Visitor& visitor);
/// Sets fields from a JSON object. Errors are placed in `file`, if there is one.
[[nodiscard]] Status assignFields(const NativeClass& type, std::byte* object, const Json& values,
                                  const EntityFinder& find, const SourceFile* file);

} // namespace rondo::scripts
