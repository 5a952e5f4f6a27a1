// SLEEF's functions as private ones, and a way to give one its public name. SLEEF's own build does this with programs
// that would have to run on the machine that builds.
#include <math.h>
#include <stdint.h>

#include "misc.h"
#undef EXPORT
#define EXPORT static
#include "sleef_mended.c"

#define UNARY(name, kernel)                                                                                            \
    double Sleef_cinz_##name##d1_u10purec(double x) {                                                                  \
        return kernel(x);                                                                                              \
    }
#define BINARY(name, ulps, kernel)                                                                                     \
    double Sleef_cinz_##name##d1_##ulps##purec(double x, double y) {                                                   \
        return kernel(x, y);                                                                                           \
    }
