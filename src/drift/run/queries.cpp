#include "run/queries.hpp"

#include "run/failures.hpp"

namespace rondo::drift {

Result<Visits> beginQuery(std::uint32_t loop, Ecs& ecs, BatchRunner* batches, Slot* registers, std::size_t openVisits) {
    using Kind = BatchRunner::Outcome::Kind;
    std::size_t done = 0;
    if (batches && batches->handles(loop)) {
        const auto outcome = batches->run(loop, registers);
        if (outcome.kind == Kind::Finished) return std::nullopt;
        if (outcome.kind == Kind::OutOfWork) return std::unexpected(outOfWork());
        done = outcome.entitiesDone;
    }
    const std::span<const Entity> entities = ecs.matchesOf(loop).subspan(done);
    ecs.work() -= std::ssize(entities) / 2;
    if (ecs.work() < 0) return std::unexpected(outOfWork());
    if (openVisits + entities.size() > kMostVisits) return std::unexpected(outOfStack());
    return entities;
}

} // namespace rondo::drift
