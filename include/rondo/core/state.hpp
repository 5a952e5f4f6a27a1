// The one interface behind rewind, fingerprints, diffs and the inspector.
#pragma once

#include <rondo/core/hash.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace rondo {

template <class T>
concept PlainData = std::is_trivially_copyable_v<T>;

/// Takes a snapshot's bytes. A snapshot is a memory image: only the object that wrote it can read it back.
class SnapshotWriter {
public:
    virtual void bytes(std::span<const std::byte> data) = 0;

    template <PlainData T>
    void value(const T& item) {
        bytes(std::as_bytes(std::span(&item, 1)));
    }
    /// A vector of plain data, or a string.
    template <class List>
        requires PlainData<typename List::value_type>
    void list(const List& items) {
        value(items.size());
        bytes(std::as_bytes(std::span(items)));
    }

protected:
    ~SnapshotWriter() = default;
};

/// Gives back what a `SnapshotWriter` took, in the same order.
class SnapshotReader {
public:
    virtual void bytes(std::span<std::byte> data) = 0;

    template <PlainData T>
    void value(T& item) {
        bytes(std::as_writable_bytes(std::span(&item, 1)));
    }
    template <class List>
        requires PlainData<typename List::value_type>
    void list(List& items) {
        std::size_t size = 0;
        value(size);
        items.resize(size);
        bytes(std::as_writable_bytes(std::span(items)));
    }

protected:
    ~SnapshotReader() = default;
};

/// Receives a tree of named values, shaped like JSON. Inside a list, names are ignored.
class Visitor {
public:
    virtual void null(std::string_view name) = 0;
    virtual void boolean(std::string_view name, bool value) = 0;
    virtual void integer(std::string_view name, std::int64_t value) = 0;
    virtual void unsignedInteger(std::string_view name, std::uint64_t value) = 0;
    virtual void number(std::string_view name, double value) = 0;
    /// Kept apart from `number` so that 0.35f can be shown as 0.35.
    virtual void single(std::string_view name, float value) { number(name, value); }
    virtual void text(std::string_view name, std::string_view value) = 0;

    virtual void beginObject(std::string_view name) = 0;
    virtual void beginList(std::string_view name) = 0;
    /// Ends the innermost object or list.
    virtual void end() = 0;

protected:
    ~Visitor() = default;
};

/// Implemented by everything that holds simulation state. All four calls happen between ticks.
class State {
public:
    virtual ~State() = default;

    virtual void save(SnapshotWriter& out) const = 0;
    /// Also drops every cache derived from the state. It must work after a tick that stopped half-way.
    virtual void restore(SnapshotReader& in) = 0;
    /// Covers values only: no address, capacity or layout. Runs no script and changes nothing.
    virtual void hash(Hasher& hasher) const = 0;
    /// Visits the same values by name, as members of an object that the caller has begun.
    virtual void describe(Visitor& visitor) const = 0;
};

/// A saved state in one block of memory, which later saves reuse.
class Snapshot final : public SnapshotWriter {
public:
    Snapshot() = default;
    explicit Snapshot(const State& state) { take(state); }

    void take(const State& state);
    void restoreInto(State& state) const;
    [[nodiscard]] std::size_t size() const { return data_.size(); }

private:
    void bytes(std::span<const std::byte> data) override;

    std::vector<std::byte> data_;
};

[[nodiscard]] std::uint64_t fingerprint(const State& state);

/// Hashes a description: the way to implement `State::hash` where speed does not call for more.
class HashingVisitor final : public Visitor {
public:
    explicit HashingVisitor(Hasher& hasher) : hasher_(hasher) {}

    void null(std::string_view name) override;
    void boolean(std::string_view name, bool value) override;
    void integer(std::string_view name, std::int64_t value) override;
    void unsignedInteger(std::string_view name, std::uint64_t value) override;
    void number(std::string_view name, double value) override;
    void text(std::string_view name, std::string_view value) override;
    void beginObject(std::string_view name) override;
    void beginList(std::string_view name) override;
    void end() override;

private:
    void member(char kind, std::string_view name);

    Hasher& hasher_;
};

} // namespace rondo
