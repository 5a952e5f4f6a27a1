#include "cpp/system_context.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

constexpr std::size_t kBlockRows = 2048;
constexpr std::string_view kOwnEntity = "entity";

Status addComponents(ComponentSet& set, std::initializer_list<std::string_view> names, const World& world) {
    for (const std::string_view name : names)
        RONDO_TRY(componentNamed(world, name).transform([&](ComponentId component) { set.insert(component); }));
    return {};
}

/// The root, which alone has `Scene`, is not an entity of the game.
std::size_t blocksIn(const Table& table, const Query& query) {
    return table.matches(query) && !table.has(ComponentId::Scene) ? (table.size() + kBlockRows - 1) / kBlockRows : 0;
}

} // namespace

std::uint64_t SystemContext::tick() const {
    return setting_.runtime.world.gameTick();
}

double SystemContext::dt() const {
    return static_cast<double>(setting_.turn.period) / setting_.runtime.world.ticksPerSecond();
}

const InputFrame& SystemContext::input() const {
    return setting_.runtime.tick->input;
}

TickContext& SystemContext::whole() const {
    RONDO_CHECK(setting_.turn.native->runsAlone);
    return *setting_.runtime.tick;
}

Result<SystemContext::Place> SystemContext::resolve(std::string_view path, Use use) {
    World& world = setting_.runtime.world;
    const Result<ColumnId> column = columnNamed(world, path);
    RONDO_TRY(column);
    const FieldType type = world.definition(column->component).fields[column->field].type;
    if (type != use.type)
        return fail("drift.field-type", format("{} is of type {}, not {}", path, nameOf(type), nameOf(use.type)));

    const Footprint& declared = setting_.turn.footprint;
    if (!declared.needsWholeWorld() &&
        !std::ranges::binary_search(use.writes ? declared.writes : declared.reads, *column)) {
        const std::string_view verb = use.writes ? "writes" : "reads";
        return fail(
            "drift.undeclared-access", format("the system does not declare that it {} {}", verb, path), {},
            format("add it to the system's '{}'{}", verb, use.writes ? ", or take it by value or as const" : ""));
    }
    if (use.writes && column->component == ComponentId::Transform) world.transformsChanged();
    return Place{&world, column->component, column->field};
}

Status SystemContext::visit(const Rows& rows, std::span<const Use> uses, const BlockBody& body) {
    if (rows.fields.size() != uses.size())
        return fail("drift.field-type",
                    format("{} fields are named, but the function takes {}", rows.fields.size(), uses.size()));
    Runtime& runtime = setting_.runtime;
    World& world = runtime.world;
    Query query;
    RONDO_TRY(addComponents(query.all, rows.with, world));
    RONDO_TRY(addComponents(query.none, rows.without, world));
    std::array<Place, kMostFields> places;
    for (std::size_t i = 0; const std::string_view path : rows.fields) {
        if (path != kOwnEntity) {
            RONDO_TRY(resolve(path, uses[i]).transform([&](Place place) { places[i] = place; }));
            query.all.insert(places[i].component);
        } else if (uses[i].type != FieldType::Entity || uses[i].writes) {
            return fail("drift.field-type", "'entity' is an Entity that cannot be written");
        }
        i++;
    }

    const auto visitBlock = [&](Table& table, std::size_t first) {
        const std::size_t count = std::min(kBlockRows, table.size() - first);
        alignas(Entity) std::array<std::byte, kBlockRows * sizeof(Entity)> entities;
        std::array<std::byte*, kMostFields> columns{};
        for (std::size_t i = 0; i < uses.size(); i++) {
            if (places[i].world) {
                columns[i] = table.data(places[i].component, places[i].field) + first * sizeOf(uses[i].type);
                continue;
            }
            columns[i] = entities.data();
            for (std::size_t row = 0; row < count; row++)
                storeSlot(columns[i], row, sizeof(Entity), toSlot(world.entityAt(table.slots()[first + row])));
        }
        body(columns.data(), count);
    };

    const std::size_t cost = world.count(query) * setting_.turn.native->rowWork;
    (rows.areIndependent ? setting_.sharedCost : setting_.ownCost) += static_cast<std::int64_t>(cost);
    std::size_t blocks = 0;
    for (const Table& table : world.tables()) blocks += blocksIn(table, query);
    const bool isShared = rows.areIndependent && cost >= runtime.options.parallelThreshold;
    const std::uint32_t shares = isShared ? runtime.workers.available() : 1;
    const std::uint64_t layout = world.layoutVersion();
    runtime.workers.run(shares, [&](std::uint32_t share, std::uint32_t) {
        const std::size_t begin = blocks * share / shares, end = blocks * (share + 1) / shares;
        std::size_t block = 0;
        for (Table& table : world.tables()) {
            for (std::size_t own = 0, count = blocksIn(table, query); own < count; own++, block++) {
                if (block >= begin && block < end) visitBlock(table, own * kBlockRows);
                RONDO_CHECK(world.layoutVersion() == layout);
            }
        }
    });
    return {};
}

} // namespace rondo::drift
