#include "sweep/kernel.h"

#if defined(__x86_64__)
#define KERNEL KW_KERNEL_AVX512
#define KERNEL_NAME "avx512"
#define TARGET __attribute__((target("avx512f,avx512dq")))
#define LANES 8
#define LANES_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
#include "sweep/kernel_body.h"
#endif
