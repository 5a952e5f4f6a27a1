// Someone who does what a page says, in a folder of their own.
#pragma once

#include "page.hpp"
#include "support/testing.hpp"

namespace rondo::cli::manual {

class Reader {
public:
    /// Models are baked into `cache`, which readers may share.
    explicit Reader(std::string cache) : cache_(std::move(cache)) {}

    /// Writes a file, applies a diff or types commands.
    [[nodiscard]] testing::AssertionResult follow(const Sample& sample);
    /// Makes up the models, pictures and sounds that `text` names.
    void supplyAssets(const std::string& text);

private:
    testing::AssertionResult applyDiff(const Sample& diff);
    testing::AssertionResult typeCommands(const Sample& session);
    testing::AssertionResult run(const std::string& script, int status = 0,
                                 const std::vector<std::string>& shown = {}) const;

    test::TempFolder folder_;
    std::string cache_;
};

} // namespace rondo::cli::manual
