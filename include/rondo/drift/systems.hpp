// DriftScript systems: rules that run on every entity with the named components. See docs/driftscript.md.
//
//     Diagnostics diagnostics;
//     const auto systems = drift::Systems::compile(files, world, {}, diagnostics);
//     if (!systems) return report(diagnostics);
//     const Result<Entity> ball = systems->instantiate("Marble");
//     RONDO_TRY(systems->run(context)); // once a tick
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/core/state.hpp>
#include <rondo/drift/options.hpp>
#include <rondo/world/entity.hpp>

#include <memory>
#include <span>

namespace rondo {
class World;
struct TickContext;
} // namespace rondo

namespace rondo::drift {

/// How one query loop runs.
struct LoopReport {
    SourceLocation where;
    std::string system;   ///< The first that reaches the loop; empty if none does.
    std::string function; ///< The function that holds the loop; empty for a system's own body.
    bool isVector = false;
    std::string obstacle; ///< Why it runs one row at a time: "it assigns to 'total', which ...".
    SourceLocation obstacleAt;
};

class Systems final : public State {
public:
    /// Compiles the files, defines their components in the world, and builds the schedule. Null if there were
    /// errors. The files and the world must outlive the result.
    [[nodiscard]] static std::unique_ptr<Systems> compile(std::span<const SourceFile* const> files, World& world,
                                                          const Options& options, Diagnostics& diagnostics);
    ~Systems() override;

    /// Finds the template entities that prefabs name, once a scene's entities exist, and reports missing ones.
    void bindTemplates(Diagnostics& diagnostics);

    /// Runs the systems that are due, in order. It stops at the first trap (`Severity::Error`), leaving what
    /// visiting entities one by one would have, or at a limit (`Severity::Limit`), after which the tick must be undone.
    [[nodiscard]] Status run(TickContext& context);
    /// What the last `run` counted against `Limits::work`.
    [[nodiscard]] std::uint64_t workDone() const;

    [[nodiscard]] std::vector<std::string_view> prefabNames() const;
    [[nodiscard]] Result<Entity> instantiate(std::string_view prefab);

    [[nodiscard]] std::vector<LoopReport> explain() const;
    /// The compiled program as text: its IR, then the vector code of its loops.
    [[nodiscard]] std::string listing() const;
    /// Switched off, every loop runs one row at a time: slower, and with the same results.
    void setVectorCode(bool enabled);

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    struct Parts;
    explicit Systems(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::drift
