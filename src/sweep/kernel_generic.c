/* The portable kernel: two doubles at a time, which SSE2, NEON and WebAssembly all have. */
#define KERNEL KW_KERNEL_GENERIC
#define KERNEL_NAME "generic"
#define TARGET
#define LANES 2
#define TOGETHER 2
#define SWAPPED(v) ((vector){(v)[1], (v)[0]})
#define ADD_EVEN(a, b) ((vector){((a) + (b))[0], (a)[1]})
#define ADD_ODD(a, b) ((vector){(a)[0], ((a) + (b))[1]})
#define WINDOW(low, high, n) ((n) == 0 ? (low) : (high))
#define NARROW_KNIGHT NULL
#include "sweep/kernel_body.h"
