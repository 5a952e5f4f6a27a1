// These have a second form, whose result does not depend on the other lanes of a vector. It is the "cinz" one.
#define DETERMINISTIC
#include "sleef_kernels.h"

UNARY(sin, xsin_u1)
UNARY(cos, xcos_u1)
UNARY(tan, xtan_u1)

vdouble2 Sleef_cinz_sincosd1_u10purec(double x) {
    return xsincos_u1(x);
}
