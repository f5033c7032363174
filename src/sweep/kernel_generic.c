/* The portable kernel: two doubles at a time, which SSE2, NEON and WebAssembly all have. */
#define KERNEL KW_KERNEL_GENERIC
#define KERNEL_NAME "generic"
#define TARGET
#define LANES 2
#define LANES_FROM(n) (n), (n) + 1
#include "sweep/kernel_body.h"
