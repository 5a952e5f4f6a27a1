// The tables of docs/driftscript-library.md come from the table of host functions.
// With RONDO_UPDATE=1 in the environment, the test rewrites them.
#include "host/table.hpp"
#include "host/types.hpp"
#include "support/testing.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

namespace rondo::drift {
namespace {

std::string_view afterName(const HostFunction& function, const std::string& signature) {
    return std::string_view(signature).substr(function.name.size());
}

/// Neighbours that differ only in name share a row.
std::string tableOf(std::string_view module) {
    std::string table = "| Function | Does | Effect |\n|---|---|---|\n", names;
    const std::span<const HostFunction> all = hostFunctions();
    for (auto function = all.begin(); function != all.end(); ++function) {
        if (function->module != module) continue;
        const std::string signature = function->signature();
        const auto next = function + 1;
        if (next != all.end() && next->summary == function->summary &&
            afterName(*next, next->signature()) == afterName(*function, signature)) {
            names += format("`{}` ", function->name);
            continue;
        }
        table += format("| {}`{}` | {} | {}{} |\n", names, signature, function->summary, nameOf(function->effect),
                        function->isOrderFree ? " ∥" : "");
        names.clear();
    }
    return table;
}

TEST(LibraryPage, IsCurrent) {
    const std::string path = test::sourcePath("docs/driftscript-library.md"), page = test::readFile(path);
    std::set<std::string_view> modules;
    for (const HostFunction& function : hostFunctions())
        if (!function.module.empty()) modules.insert(function.module);

    std::string current = page;
    for (const std::string_view module : modules) {
        const std::string mark = format("<!-- generated: {} -->\n", module);
        const std::size_t at = current.find(mark), end = current.find("<!-- end -->", at);
        ASSERT_NE(end, std::string::npos) << "the page has no place for " << module;
        current.replace(at, end - at, mark + tableOf(module));
    }
    if (std::getenv("RONDO_UPDATE"))
        std::ofstream(path) << current;
    else
        EXPECT_TRUE(page == current) << "run this test again with RONDO_UPDATE=1";
}

TEST(HostTable, AgreesWithTheHostTypes) {
    const auto agrees = [](std::optional<Type> scalar, std::string_view name) {
        const auto type = std::ranges::find(hostTypes(), name, &HostType::name);
        return name.empty() ||
               (type != hostTypes().end() && scalar == (type->variants.empty() ? type->holds : Type::U8));
    };
    for (const HostFunction& function : hostFunctions()) {
        EXPECT_TRUE(agrees(function.result, function.resultHostType)) << function.signature();
        for (const auto& [name, type, hostType] : function.parameters)
            EXPECT_TRUE(agrees(type, hostType)) << function.signature();
        if (function.module.empty()) continue;
        EXPECT_FALSE(function.summary.empty()) << function.name;
        EXPECT_TRUE(!function.isOrderFree || (function.parameters.size() <= 3 && !function.isOptional))
            << function.name;
    }
}

} // namespace
} // namespace rondo::drift
