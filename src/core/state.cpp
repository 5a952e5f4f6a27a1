#include <rondo/core/assert.hpp>
#include <rondo/core/state.hpp>

#include <algorithm>

namespace rondo {
namespace {

class SpanReader final : public SnapshotReader {
public:
    explicit SpanReader(std::span<const std::byte> data) : rest_(data) {}

    void bytes(std::span<std::byte> data) override {
        RONDO_CHECK(data.size() <= rest_.size());
        std::ranges::copy(rest_.first(data.size()), data.begin());
        rest_ = rest_.subspan(data.size());
    }
    [[nodiscard]] bool finished() const { return rest_.empty(); }

private:
    std::span<const std::byte> rest_;
};

} // namespace

void Snapshot::take(const State& state) {
    data_.clear();
    state.save(*this);
}

void Snapshot::restoreInto(State& state) const {
    SpanReader reader(data_);
    state.restore(reader);
    RONDO_CHECK(reader.finished());
}

void Snapshot::bytes(std::span<const std::byte> data) {
    data_.insert(data_.end(), data.begin(), data.end());
}

std::uint64_t fingerprint(const State& state) {
    Hasher hasher;
    state.hash(hasher);
    return hasher.digest();
}

void HashingVisitor::member(char kind, std::string_view name) {
    hasher_.integer(hashStep(kind, name.empty() ? 0 : hashText(name)));
}

void HashingVisitor::null(std::string_view name) {
    member('0', name);
}

void HashingVisitor::boolean(std::string_view name, bool value) {
    member(value ? 't' : 'f', name);
}

void HashingVisitor::integer(std::string_view name, std::int64_t value) {
    if (value >= 0) return unsignedInteger(name, value);
    member('-', name);
    hasher_.integer(value);
}

void HashingVisitor::unsignedInteger(std::string_view name, std::uint64_t value) {
    member('+', name);
    hasher_.integer(value);
}

void HashingVisitor::number(std::string_view name, double value) {
    // A whole number hashes alike whether it is held as an integer or a float.
    if (value >= -0x1p63 && value < 0x1p63 && static_cast<double>(static_cast<std::int64_t>(value)) == value)
        return integer(name, static_cast<std::int64_t>(value));
    member('.', name);
    hasher_.number(value);
}

void HashingVisitor::text(std::string_view name, std::string_view value) {
    member('"', name);
    hasher_.text(value);
}

void HashingVisitor::beginObject(std::string_view name) {
    member('{', name);
}

void HashingVisitor::beginList(std::string_view name) {
    member('[', name);
}

void HashingVisitor::end() {
    member('}', {});
}

} // namespace rondo
