// Turns the pairs of one step, and those of the step before, into enters, stays and exits.
#pragma once

#include "solver.hpp"

namespace rondo::physics::flat {

inline constexpr std::array<std::string_view, 3> kPhaseNames{"enter", "stay", "exit"};

class ContactList {
public:
    void update(const World& world, std::span<const Record> records);
    void clear();

    [[nodiscard]] std::span<const Contact2d> contacts() const { return contacts_; }
    [[nodiscard]] std::string_view text(Contact2d::Label label) const {
        return std::string_view(labels_).substr(label.offset, label.size);
    }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void store(SaveWriter& out) const;
    void resume(SaveReader& in);

private:
    /// Where a pair of `previous_` is in `buckets_`, in either orientation, or the empty place where it would go.
    [[nodiscard]] std::size_t probe(Entity a, Entity b) const;
    void indexPrevious();
    Contact2d::Label addLabel(const World& world, Entity entity);
    Contact2d::Label keepLabel(Contact2d::Label previous);

    std::vector<Contact2d> contacts_;
    std::string labels_;

    // Scratch space for `update`.
    std::vector<Contact2d> previous_;
    std::string previousLabels_;
    std::vector<std::uint32_t> buckets_; ///< One more than an index into `previous_`, or 0.
    std::vector<std::uint8_t> lasted_;   ///< By index into `previous_`.
};

} // namespace rondo::physics::flat
