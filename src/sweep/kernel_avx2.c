#include "sweep/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define KERNEL KW_KERNEL_AVX2
#define KERNEL_NAME "avx2"
#define TARGET __attribute__((target("avx2")))
#define LANES 4
#define TOGETHER 2
#define SWAPPED(v) _mm256_permute_pd(v, 0x5)
#define ADD_EVEN(a, b) _mm256_blend_pd(a, (a) + (b), 0x5)
#define ADD_ODD(a, b) _mm256_blend_pd(a, (a) + (b), 0xa)
#define WINDOW(low, high, n) _mm256_permute2f128_pd(low, high, 0x21)
#define NARROW_KNIGHT NULL
#include "sweep/kernel_body.h"
#endif
