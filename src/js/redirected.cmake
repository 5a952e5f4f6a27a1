# QuickJS's calls that lead to hooks.cpp instead, each under the name rondo_js_NAME.
set(redirected
    acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh
    gettimeofday localtime_r vsnprintf memcmp memmove rqsort lre_exec js_dtoa)
