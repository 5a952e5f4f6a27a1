// A saved game names an entity's description by its prefab and id, since numbers change whenever the game file does.
#pragma once

#include "rules/plans.hpp"

#include <rondo/world/archive.hpp>

namespace rondo::behaviors {

/// The descriptions of the current scene, and of every prefab.
class Catalog {
public:
    Catalog(const Context& context, const Plans& plans);

    [[nodiscard]] const Plan& operator[](PlanId plan) const { return plans_[plan]; }
    /// These two write and read the members "prefab" and "source".
    void store(SaveWriter& out, PlanId plan) const;
    /// `PlanId::None` if the game file no longer has it.
    [[nodiscard]] PlanId resume(SaveReader& in) const;
    /// `prefab` is empty for the scene.
    [[nodiscard]] PlanId find(std::string_view prefab, std::string_view id) const;

    /// A script among a plan's rules.
    struct Script {
        PlanId plan = PlanId::None;
        std::uint32_t rule = 0;
        ProgramId program{};
    };
    [[nodiscard]] Script scriptOf(ProgramId program) const { return scripts_.at(program); }
    /// These two write and read the members "file" and "nth". A script is known by its file, and by how many scripts
    /// of the same file come before it; so an inline one is known by its place among the inline ones.
    void storeScript(SaveWriter& out, Script script) const;
    [[nodiscard]] std::optional<Script> resumeScript(SaveReader& in, PlanId plan) const;

private:
    using Name = std::pair<std::string_view, std::string_view>;

    void add(std::string_view prefab, const Json& owner);
    [[nodiscard]] std::string_view fileOf(Script script) const;
    [[nodiscard]] std::vector<Script> scriptsOf(PlanId plan) const;
    [[nodiscard]] std::vector<Script> scriptsOf(PlanId plan, std::string_view file) const;

    const Plans& plans_;
    std::map<Name, PlanId> byName_;
    std::map<PlanId, Name> names_;
    std::map<ProgramId, Script> scripts_;
};

} // namespace rondo::behaviors
