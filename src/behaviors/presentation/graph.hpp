// An animation graph of the game file, with its names turned into places. It is code: `Graphs` keeps the state.
#pragma once

#include "checker.hpp"

namespace rondo::behaviors {

/// Its views and pointers are into the document.
struct Graph {
    static constexpr std::size_t kMostParameters = 64, kMostStates = 64;
    static constexpr std::uint8_t kNoState = 0xff;

    enum class Test : std::uint8_t { Above, AtLeast, Below, AtMost, Equal, Unequal, IsTrue, IsFalse, IsSet };

    struct Parameter {
        enum class Kind : std::uint8_t { Float, Bool, Trigger };

        std::string_view name;
        Kind kind = Kind::Float;
        double initial = 0; ///< A bool or a trigger is 0 or 1.
    };

    struct Condition {
        std::size_t parameter = 0;
        Test test = Test::IsTrue;
        double operand = 0;

        [[nodiscard]] bool holds(double value) const;
    };

    struct Transition {
        std::uint8_t from = kNoState; ///< With none, it leaves any state but `to`.
        std::uint8_t to = 0;
        std::uint32_t exitTicks = 0, durationTicks = 0;
        std::vector<Condition> conditions;
    };

    /// One clip, or several that are blended by where one or two parameters lie among their points.
    struct Node {
        struct Point {
            const Json* clip = nullptr; ///< A key of the animator's `clips`.
            double x = 0, y = 0;
        };

        std::string_view name;
        std::vector<Point> points;
        std::optional<std::size_t> parameterX, parameterY;
        double speed = 1;
        bool loops = true;

        /// How much one of the points counts beside the others.
        [[nodiscard]] double pull(const Point& point, double x, double y) const;
    };

    struct Layer {
        const Json* json = nullptr;
        std::vector<Node> states;
        std::uint8_t initial = 0;
        std::vector<Transition> transitions;
    };

    /// After an error, the result is not to be run.
    [[nodiscard]] static Graph read(const JsonMember& member, Checker& checker);

    std::string_view id;
    std::vector<Parameter> parameters;
    std::vector<Layer> layers;
};

} // namespace rondo::behaviors
