// The functions that have one form.
#include "sleef_kernels.h"

UNARY(asin, xasin_u1)
UNARY(acos, xacos_u1)
UNARY(atan, xatan_u1)
UNARY(sinh, xsinh)
UNARY(cosh, xcosh)
UNARY(tanh, xtanh)
UNARY(asinh, xasinh)
UNARY(acosh, xacosh)
UNARY(atanh, xatanh)
UNARY(exp, xexp)
UNARY(expm1, xexpm1)
UNARY(log, xlog_u1)
UNARY(log2, xlog2)
UNARY(log10, xlog10)
UNARY(log1p, (x > 1e307 ? xlog_u1 : xlog1p)) // which in this version gives infinity there
UNARY(cbrt, xcbrt_u1)
BINARY(atan2, u10, xatan2_u1)
BINARY(pow, u10, xpow)
BINARY(hypot, u05, xhypot_u05)
