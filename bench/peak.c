#include "baselines.h"

#if defined(__AVX512F__)
#define LANES 8
#elif defined(__AVX__)
#define LANES 4
#else
#define LANES 2
#endif

typedef double vector __attribute__((vector_size(LANES * sizeof(double))));
enum { CHAINS = 12, ROUNDS = 5000000 };

double peak_additions(void) {
    volatile double source = 1e-9;
    vector term = (vector){0} + source;
    vector sums[CHAINS];
    for (int chain = 0; chain < CHAINS; chain++) {
        sums[chain] = term * (double)chain;
    }
    double started = now();
    for (int round = 0; round < ROUNDS; round++) {
        for (int chain = 0; chain < CHAINS; chain++) {
            sums[chain] += term;
        }
    }
    for (int chain = 0; chain < CHAINS; chain++) {
        for (int lane = 0; lane < LANES; lane++) {
            source += sums[chain][lane];
        }
    }
    return (double)ROUNDS * CHAINS * LANES / (now() - started);
}
