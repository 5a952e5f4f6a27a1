// One version of a game's systems as code, which never changes.
#pragma once

#include "host/library.hpp"
#include "native/scalar/code.hpp"
#include "native/vector/kernels.hpp"
#include "schedule/plan.hpp"

namespace rondo::drift {

struct Predecessor;

struct Compiled {
    /// Null after errors. It defines the program's components in the world, in place of the predecessor's, and may
    /// have done so before it fails.
    [[nodiscard]] static std::unique_ptr<Compiled> make(std::span<const SourceFile* const> files, World& world,
                                                        const Options& options, Diagnostics& diagnostics,
                                                        const Predecessor* predecessor = nullptr);
    /// Does to a world that has gone back what `make` did to it. If it returns false the code does not fit that
    /// world, which has gained some texts at most.
    [[nodiscard]] bool linkAgain(World& world) const;

    Program program;
    Options options;
    std::vector<NativeSystem> nativeSystems;
    Library::Needs needs;
    std::vector<Vectorized> kernels;
    NativeKernels nativeKernels;
    std::optional<scalar::Code> scalarCode;
    std::vector<Turn> turns;

    // Only for one that came from a reload. The code has the ids of texts and components built into it.
    std::uint32_t version = 0;
    std::vector<std::pair<std::string, TextId>> texts;
    std::size_t componentsBefore = 0;
    std::vector<ComponentDef> definitions;
};

} // namespace rondo::drift
