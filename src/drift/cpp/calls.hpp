// Calls from C++ to a program's functions.
#pragma once

#include "cpp/convert.hpp"
#include "run/lane.hpp"

#include <map>

namespace rondo::drift {

class Calls {
public:
    explicit Calls(Lane& lane) : lane_(lane), runtime_(lane.ecs.runtime()) {}

    /// See `Systems::callWith`. The runtime must have a tick, and the lane its work.
    [[nodiscard]] Result<ScriptValue> call(std::string_view name, std::span<ScriptValue> arguments);

private:
    struct Target {
        const Function* function = nullptr;
        bool canKeepRecords = false;
    };

    [[nodiscard]] Result<Target> find(std::string_view name);
    [[nodiscard]] Result<ScriptValue> run(const Function& function, std::span<ScriptValue> arguments);

    Lane& lane_;
    Runtime& runtime_;
    std::map<std::string, Target, std::less<>> found_;
};

} // namespace rondo::drift
