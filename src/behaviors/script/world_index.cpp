#include "world_index.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::behaviors::script {
namespace {

/// Building a group's tree costs as much as many passes over it, so a tick's first few searches do without.
constexpr std::uint32_t kSearchesWithoutTree = 8;

Vec3 withoutNan(Vec3 at) {
    return std::isnan(at.x + at.y + at.z) ? Vec3{INFINITY, 0, 0} : at;
}

} // namespace

void WorldIndex::beginTick() {
    everyone_.built = byTag_.built = bySource_.built = false;
}

std::span<const Entity> WorldIndex::entities() {
    if (std::exchange(layoutVersion_, world_.layoutVersion()) != world_.layoutVersion()) {
        entities_.clear();
        world_.collect({}, entities_);
        std::erase(entities_, World::root());
    }
    return entities_;
}

void WorldIndex::build(Grouping& grouping) {
    postings_.clear();
    std::uint32_t place = 0;
    for (const Entity entity : entities()) {
        if (&grouping == &byTag_)
            for (const std::string& tag : records_.tags(entity)) postings_.emplace_back(hashText(tag), place);
        else
            postings_.emplace_back(&grouping == &bySource_ ? hashText(records_.source(entity)) : 0, place);
        place++;
    }
    if (!std::ranges::is_sorted(postings_)) std::ranges::sort(postings_);

    grouping.groups.clear();
    grouping.members.clear();
    for (const auto& [key, member] : postings_) {
        if (grouping.groups.empty() || grouping.groups.back().key != key)
            grouping.groups.push_back({key, static_cast<std::uint32_t>(grouping.members.size())});
        grouping.groups.back().count++;
        grouping.members.push_back(member);
    }
}

WorldIndex::Selection WorldIndex::select(Grouping& grouping, std::string_view name) {
    if (!std::exchange(grouping.built, true)) build(grouping);
    const std::uint64_t key = &grouping == &everyone_ ? 0 : hashText(name);
    const auto found = std::ranges::lower_bound(grouping.groups, key, {}, &Group::key);
    return {&grouping, found != grouping.groups.end() && found->key == key ? &*found : nullptr};
}

WorldIndex::Answer WorldIndex::query(const WorldQuery& query) {
    found_.clear();
    // With both a tag and a source, the smaller group is searched, and the other is a filter.
    Selection searched = query.tag ? select(byTag_, *query.tag)
                                   : select(query.source ? bySource_ : everyone_, query.source.value_or(""));
    if (!searched.group) return {};
    std::span<const std::uint32_t> among;
    if (query.tag && query.source) {
        Selection other = select(bySource_, *query.source);
        if (!other.group) return {};
        if (other.group->count < searched.group->count) std::swap(other, searched);
        among = other.members();
    }

    std::size_t steps = 0;
    if (query.near) {
        steps = searchNear(searched, {*query.near, query.radius, query.limit, among});
    } else {
        for (const std::uint32_t member : searched.members()) {
            if (found_.size() == query.limit) break;
            if (among.empty() || std::ranges::binary_search(among, member)) found_.push_back(member);
            steps++;
        }
    }
    return {found_, steps};
}

std::size_t WorldIndex::searchNear(Selection selection, const NearSearch::Query& query) {
    Grouping& grouping = *selection.grouping;
    Group& group = *selection.group;
    grouping.points.resize(grouping.members.size());
    const std::span points = std::span(grouping.points).subspan(group.first, group.count);
    if (group.searches == 0) {
        std::ranges::transform(selection.members(), points.begin(), [this](std::uint32_t member) {
            return TreePoint{withoutNan(records_.position(entities_[member])), member};
        });
    }
    if (group.searches == kSearchesWithoutTree) arrangeTree(points);

    NearSearch search(query, found_);
    if (group.searches++ < kSearchesWithoutTree)
        for (const TreePoint& point : points) search.visit(point);
    else
        search.visitTree(points);
    std::ranges::sort(found_);
    return search.steps();
}

} // namespace rondo::behaviors::script
