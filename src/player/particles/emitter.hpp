// An emitter of the game file, ready to run. docs/particles.md has the keys.
#pragma once

#include "easel.hpp"

#include <rondo/core/json.hpp>

namespace rondo::player {

/// The particles' own random numbers, which no rule sees.
class Dice {
public:
    explicit Dice(std::uint64_t seed = 0) : state_(seed) {}

    [[nodiscard]] std::uint32_t bits();
    /// From 0 up to 1.
    [[nodiscard]] float share() { return static_cast<float>(bits() >> 8) * 0x1p-24F; }
    /// From -1 up to 1.
    [[nodiscard]] float signedShare() { return 2 * share() - 1; }

private:
    std::uint64_t state_;
};

struct Span {
    float least = 0, most = 0;

    [[nodiscard]] float at(float share) const { return least + (most - least) * share; }
};

/// Points that are joined by straight lines, over a particle's life from 0 to 1.
template <class Value>
struct LifeCurve {
    std::vector<std::pair<float, Value>> points;

    [[nodiscard]] Value at(float life, Value otherwise) const {
        if (points.empty()) return otherwise;
        std::size_t next = 0;
        while (next < points.size() && points[next].first <= life) next++;
        if (next == 0 || next == points.size()) return points[next - (next > 0)].second;
        const auto& [start, from] = points[next - 1];
        const auto& [end, to] = points[next];
        return from + (to - from) * ((life - start) / (end - start));
    }
};

/// Where particles start, in the emitter's own space.
struct EmitterShape {
    enum class Kind : std::uint8_t { Point, Circle, Sphere, Cone, Box, Edge };
    struct Start {
        Vec3 position, direction = kUp;
    };

    Kind kind = Kind::Point;
    double radius = 0, angle = 0; ///< A circle's arc, or from a cone's axis to its side, in radians.
    bool hollow = false;
    Vec3 size;

    [[nodiscard]] Start pick(Dice& dice, bool isFlat) const;
};

struct Emitter {
    enum class Style : std::uint8_t { Billboard, Stretched, Mesh };
    enum class Solid : std::uint8_t { Box, Sphere, Tetrahedron, Octahedron };
    struct TimedBurst {
        double time, count, cycles, interval;
    };
    struct Heir {
        std::size_t emitter;
        std::uint32_t count;
    };
    /// A velocity, and how far each particle's may stray from it.
    struct Drift {
        LifeCurve<Vec3> value, spread;
    };

    Emitter(const Json& json, const Json& siblings);

    /// How many particles it has let out, so long after it started.
    [[nodiscard]] double emittedBy(double seconds, bool mayLoop) const;

    bool playsOnStart, loops, isLocal;
    double duration, rate;
    std::vector<TimedBurst> bursts;
    std::uint32_t mostParticles;
    EmitterShape shape;
    Span lifetime, speed, size, rotation, spin;
    Vec3 leastColor, mostColor;
    LifeCurve<float> sizeCurve, speedCurve, opacityCurve;
    LifeCurve<Vec3> colorCurve;
    Drift drift, worldDrift;
    Vec3 gravity;
    double drag;
    std::vector<Heir> heirs;

    render::Sprite look;
    bool hasLayer;
    std::string image; ///< With none, it is a soft dot.
    int columns, rows, frameCount, cycles;
    Style style;
    Solid solid;
    bool alignsToMotion;
    float stretch, stretchPerSpeed;
};

/// An entity's `particles`, or one of the game's `effects`.
struct Effect {
    explicit Effect(const Json& json);

    std::vector<Emitter> emitters;
};

/// The game's `effects`, by the hashes of their names.
struct EffectCatalog {
    explicit EffectCatalog(const Json& json);

    std::map<std::uint64_t, std::shared_ptr<Effect>> effects;
};

} // namespace rondo::player
