#include "sweep/kernel.h"

#if defined(__x86_64__)
#define KERNEL KW_KERNEL_AVX2
#define KERNEL_NAME "avx2"
#define TARGET __attribute__((target("avx2")))
#define LANES 4
#define LANES_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#include "sweep/kernel_body.h"
#endif
