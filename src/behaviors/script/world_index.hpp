// Answers `world.query`. Each part of the index is built when a tick first needs it.
#pragma once

#include "point_tree.hpp"
#include "records.hpp"

namespace rondo::behaviors::script {

struct WorldQuery {
    static constexpr std::size_t kMostResults = 1024;

    std::optional<std::string_view> source, tag;
    std::optional<Vec3> near;
    double radius = 0;
    std::size_t limit = kMostResults;
};

class WorldIndex {
public:
    struct Answer {
        std::span<const std::uint32_t> places; ///< In `entities`, in order. They last until the next query.
        std::size_t steps = 0;                 ///< How many entities were looked at.
    };

    WorldIndex(const World& world, Records& records) : world_(world), records_(records) {}

    void beginTick();

    /// The active ones, in order.
    [[nodiscard]] std::span<const Entity> entities();
    [[nodiscard]] Answer query(const WorldQuery& query);

private:
    /// The entities that share a tag or a source.
    struct Group {
        std::uint64_t key = 0; ///< The hash of what they share.
        std::uint32_t first = 0, count = 0;
        std::uint32_t searches = 0; ///< By position, this tick.
    };
    /// Entities by tag, by source, or all in one group.
    struct Grouping {
        bool built = false;
        std::vector<Group> groups;          ///< By key.
        std::vector<std::uint32_t> members; ///< Each group's in turn, in order.
        std::vector<TreePoint> points;      ///< Likewise, for the groups that have been searched by position.
    };
    struct Selection {
        Grouping* grouping = nullptr;
        Group* group = nullptr; ///< Null if there are no such entities.

        [[nodiscard]] std::span<const std::uint32_t> members() const {
            return std::span(grouping->members).subspan(group->first, group->count);
        }
    };

    [[nodiscard]] Selection select(Grouping& grouping, std::string_view name);
    void build(Grouping& grouping);
    [[nodiscard]] std::size_t searchNear(Selection selection, const NearSearch::Query& query);

    const World& world_;
    Records& records_;
    std::uint64_t layoutVersion_ = 0; ///< That of `entities_`.
    std::vector<Entity> entities_;
    Grouping everyone_, byTag_, bySource_;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> postings_;
    std::vector<std::uint32_t> found_;
};

} // namespace rondo::behaviors::script
