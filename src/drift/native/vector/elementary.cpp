// `sin` and its kin for eight rows, with the bits that rondo::libm gives for one.
#include "native/vector/calls.hpp"

#include <immintrin.h>

#include <numbers>

// SLEEF's header declares these only where a whole file is compiled for AVX.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__m256d Sleef_cinz_sind4_u10avx(__m256d);
__m256d Sleef_cinz_cosd4_u10avx(__m256d);
__m256d Sleef_cinz_tand4_u10avx(__m256d);
__m256d Sleef_cinz_asind4_u10avx(__m256d);
__m256d Sleef_cinz_acosd4_u10avx(__m256d);
__m256d Sleef_cinz_expd4_u10avx(__m256d);
__m256d Sleef_cinz_logd4_u10avx(__m256d);
__m256d Sleef_cinz_atan2d4_u10avx(__m256d, __m256d);
__m256d Sleef_cinz_powd4_u10avx(__m256d, __m256d);
}
// NOLINTEND(readability-identifier-naming)

namespace rondo::drift::avx {
namespace {

#define RONDO_AVX2 [[gnu::target("avx2")]]

template <class T>
RONDO_AVX2 __m256d loadHalf(const Lanes::Values& values, std::size_t half) {
    const T* first = reinterpret_cast<const T*>(values.data()) + 4 * half;
    if constexpr (sizeof(T) == 4)
        return _mm256_cvtps_pd(_mm_load_ps(first));
    else
        return _mm256_load_pd(first);
}

/// In one piece, so that the kernel's load can take it straight from the store.
RONDO_AVX2 void storeFloats(Lanes& lanes, __m256d low, __m256d high) {
    _mm256_store_ps(reinterpret_cast<float*>(lanes.operands[0].data()),
                    _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low)));
}

template <class T, auto Function, bool IsBinary = false>
RONDO_AVX2 void inDoubles(Lanes& lanes) {
    __m256d results[2];
    for (std::size_t half = 0; half < 2; half++) {
        if constexpr (IsBinary)
            results[half] = Function(loadHalf<T>(lanes.operands[0], half), loadHalf<T>(lanes.operands[1], half));
        else
            results[half] = Function(loadHalf<T>(lanes.operands[0], half));
    }
    if constexpr (sizeof(T) == 4)
        storeFloats(lanes, results[0], results[1]);
    else
        std::memcpy(lanes.operands[0].data(), results, sizeof results);
}

/// The sine or cosine of an f32 below 2^19, to within 2^9 units in the last place of a double.
template <bool IsCosine>
RONDO_AVX2 inline __m256d estimateWave(__m256d x) {
    // Pi in three parts. The first two have 33 bits or fewer, so their products with `turns` are exact.
    constexpr double kPi1 = 0x1.921fb544p1, kPi2 = 0x1.0b4611a6p-33, kPi3 = 0x1.3198a2e037073p-68;
    constexpr double kWhole = 0x1.8p52; // Adding this leaves the nearest integer in the lowest bits.
    const __m256d signBit = _mm256_set1_pd(-0.0), size = _mm256_andnot_pd(signBit, x);
    const __m256d scaled = size * std::numbers::inv_pi, counted = (IsCosine ? scaled + 0.5 : scaled) + kWhole;
    const __m256d turns = IsCosine ? counted - kWhole - 0.5 : counted - kWhole;
    const __m256d r = size - turns * kPi1 - turns * kPi2 - turns * kPi3;

    // Taylor's series as far as r^17, in pairs so that few operations wait for each other.
    const __m256d r2 = r * r, r4 = r2 * r2, r8 = r4 * r4;
    const __m256d low = (r2 * (1.0 / 120) - 1.0 / 6) + r4 * (r2 * (1.0 / 362'880) - 1.0 / 5040);
    const __m256d high = (r2 * (1.0 / 6'227'020'800) - 1.0 / 39'916'800) +
                         r4 * (r2 * (1.0 / 355'687'428'096'000) - 1.0 / 1'307'674'368'000);
    const __m256d sine = r + r * r2 * (low + r8 * high);
    const __m256d odd = _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(counted), 63));
    return _mm256_xor_pd(sine, IsCosine ? odd : _mm256_xor_pd(odd, _mm256_and_pd(signBit, x)));
}

/// The lanes that are so near the middle of two f32s that the exact result might round to the other.
RONDO_AVX2 inline __m256d isDoubtful(__m256d estimate) {
    constexpr std::int64_t kDropped = 1 << 29, kMargin = 1 << 11;
    const __m256i shifted = _mm256_castpd_si256(estimate) + (kDropped / 2 + kMargin);
    return _mm256_castsi256_pd(_mm256_cmpeq_epi64(shifted & (kDropped - 2 * kMargin), _mm256_setzero_si256()));
}

/// An f32 result is the double one, rounded. A quick estimate rounds the same way for all but 1 value in 130,000.
template <bool IsCosine, auto Exact>
RONDO_AVX2 void wave(Lanes& lanes) {
    const __m256 x = _mm256_load_ps(reinterpret_cast<const float*>(lanes.operands[0].data()));
    const __m256 isHuge =
        _mm256_cmp_ps(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), x), _mm256_set1_ps(0x1p19F), _CMP_GE_OQ);
    const __m256d low = estimateWave<IsCosine>(loadHalf<float>(lanes.operands[0], 0));
    const __m256d high = estimateWave<IsCosine>(loadHalf<float>(lanes.operands[0], 1));
    if ((_mm256_movemask_ps(isHuge) | _mm256_movemask_pd(_mm256_or_pd(isDoubtful(low), isDoubtful(high)))) != 0)
        return inDoubles<float, Exact>(lanes);
    storeFloats(lanes, low, high);
}

#undef RONDO_AVX2

template <class T>
ElementaryFunction exactFunction(Op op) {
    switch (op) {
    case Op::Sin: return inDoubles<T, Sleef_cinz_sind4_u10avx>;
    case Op::Cos: return inDoubles<T, Sleef_cinz_cosd4_u10avx>;
    case Op::Tan: return inDoubles<T, Sleef_cinz_tand4_u10avx>;
    case Op::Asin: return inDoubles<T, Sleef_cinz_asind4_u10avx>;
    case Op::Acos: return inDoubles<T, Sleef_cinz_acosd4_u10avx>;
    case Op::Exp: return inDoubles<T, Sleef_cinz_expd4_u10avx>;
    case Op::Log: return inDoubles<T, Sleef_cinz_logd4_u10avx>;
    case Op::Atan2: return inDoubles<T, Sleef_cinz_atan2d4_u10avx, true>;
    case Op::Pow: return inDoubles<T, Sleef_cinz_powd4_u10avx, true>;
    default: return nullptr;
    }
}

} // namespace

ElementaryFunction elementaryFunction(Op op, Type type) {
    if (type == Type::F64) return exactFunction<double>(op);
    if (op == Op::Sin) return wave<false, Sleef_cinz_sind4_u10avx>;
    return op == Op::Cos ? wave<true, Sleef_cinz_cosd4_u10avx> : exactFunction<float>(op);
}

} // namespace rondo::drift::avx
