// Elementary functions that give the same bits on every machine. The system's do not: they pick an
// implementation by processor. Simulation code calls these, and never `std::sin` and its kin.
//
// `+ - * /`, `std::sqrt`, `std::fmod`, `std::floor` and the other roundings are exact, and need no stand-in.
#pragma once

namespace rondo::libm {

struct SinCos {
    double sin, cos;
};

// Each is within one unit in the last place.
[[nodiscard]] double sin(double x);
[[nodiscard]] double cos(double x);
[[nodiscard]] SinCos sinCos(double x);
[[nodiscard]] double tan(double x);
[[nodiscard]] double asin(double x);
[[nodiscard]] double acos(double x);
[[nodiscard]] double atan(double x);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double sinh(double x);
[[nodiscard]] double cosh(double x);
[[nodiscard]] double tanh(double x);
[[nodiscard]] double asinh(double x);
[[nodiscard]] double acosh(double x);
[[nodiscard]] double atanh(double x);
[[nodiscard]] double exp(double x);
[[nodiscard]] double expm1(double x);
[[nodiscard]] double log(double x);
[[nodiscard]] double log2(double x);
[[nodiscard]] double log10(double x);
[[nodiscard]] double log1p(double x);
[[nodiscard]] double pow(double base, double exponent);
[[nodiscard]] double cbrt(double x);
[[nodiscard]] double hypot(double x, double y);

} // namespace rondo::libm
