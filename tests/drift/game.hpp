// A world with DriftScript systems in it, for tests.
#pragma once

#include "support/testing.hpp"

#include <rondo/core/text.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/world/tick.hpp>

#include <deque>

namespace rondo::drift {

struct ProgramFile {
    std::string path, text;
    bool listed = true; ///< Otherwise it is only there to be imported.
};

struct Game {
    explicit Game(const std::vector<ProgramFile>& sources, Options options = {}, const WorldOptions& worldOptions = {});
    /// The files are called a.drs, b.drs and so on.
    explicit Game(std::initializer_list<std::string_view> sources, const Limits& limits = {},
                  const WorldOptions& options = {});
    explicit Game(std::string_view source) : Game({source}, Limits{}) {}
    Game(Backend backend, const std::string& source) : Game({ProgramFile{"a.drs", source}}, {.backend = backend}) {}

    /// Runs the systems, and commits the tick even if they fail.
    Status tick();
    /// Adds a failure to the test if the program did not compile or a tick fails.
    void run(int ticks = 1);

    /// Edits the game into these files, with new diagnostics. Give a version to repeat an edit after going back.
    bool reload(const std::vector<ProgramFile>& sources, std::optional<std::uint32_t> version = {});

    /// With the named components at their defaults.
    Entity create(std::initializer_list<std::string_view> components);
    /// `field` is like "Ball.y".
    [[nodiscard]] double get(Entity entity, std::string_view field) const;
    void set(Entity entity, std::string_view field, double value);
    /// The field of every entity that has it, in creation order.
    [[nodiscard]] std::vector<double> all(std::string_view field) const;
    /// Every diagnostic as the user would see it.
    [[nodiscard]] std::string messages() const;

    SourceFiles files;
    std::deque<SourceFiles> editedFiles;
    Options settings;
    World world;
    Diagnostics diagnostics;
    std::unique_ptr<Systems> systems;
};

using Numbers = std::vector<double>;

} // namespace rondo::drift
