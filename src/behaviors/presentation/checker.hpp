// Reports what the schema cannot see in the presentation keys of a game file.
#pragma once

#include <rondo/core/json_access.hpp>

namespace rondo {
struct ComponentDef;
class World;
enum class ComponentId : std::uint16_t;
} // namespace rondo

namespace rondo::behaviors {

/// The keys that one `kind` of an object has. Each list is of words with spaces between.
struct KindKeys {
    std::string_view kind, required, optional;
};

class Checker {
public:
    Checker(const SourceFile& file, Diagnostics& diagnostics) : file_(file), diagnostics_(diagnostics) {}

    void badValue(const Json& value, std::string message, std::string hint = {});
    /// `name` is not one of `known`, which are each a `what`.
    void missing(const Json& name, std::string_view what, std::span<const std::string_view> known = {});
    /// The place of `name` among the keys of `object`. If it is not one, that is reported and the result is 0.
    std::size_t indexOf(const Json& name, const Json& object, std::string_view what);
    /// Whether the object has at most so many members.
    bool atMost(const Json& object, std::size_t most, std::string_view what);
    /// Reports the items of `list` whose `id` is in `seen` or comes twice, and adds the others.
    void distinctIds(const Json& list, std::string_view what, std::vector<std::string_view>& seen);
    /// Checks the keys of an object, beside `kind` and the `common` ones, against those of its kind.
    bool keysOfKind(const Json& object, std::span<const KindKeys> kinds, std::string_view common = {});
    /// If the world is full, that is reported.
    ComponentId define(World& world, ComponentDef definition);

    [[nodiscard]] std::size_t errorCount() const { return diagnostics_.errorCount(); }

private:
    void report(const char* code, const Json& value, std::string message, std::string hint = {});

    const SourceFile& file_;
    Diagnostics& diagnostics_;
};

void checkParticles(const Json& particles, Checker& checker);

} // namespace rondo::behaviors
