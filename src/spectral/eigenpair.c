/* The square of the largest eigenvalue to some 30 digits: its error is multiplied by k. */
#include "spectral/filter.h"

enum { SMOOTHING = 32 };
#define LEAST_SHARE 0.01 /* of any one eigenvector in the noise, barring bad luck */

static void smooth(kw_filter *filter, double decay) {
    kw_grid *grid = filter->space.grid;
    kw_grid_advance(grid, &(kw_moves){.count = SMOOTHING, .factor = 1 / (grid->weight * decay)},
                    filter->sweep.threads);
}

/* With u nearly an eigenvector of B = A^2, the Rayleigh quotient is low by r' (L^2 - B)^-1 r, for
 * the residual r. Most of r is rounding noise far from the top of the spectrum, so the first terms
 * of that series are bounded one by one, and only what survives them is divided by the gap. */
kw_status kw_filter_find_decay(kw_filter *filter) {
    kw_space *space = &filter->space;
    kw_grid *grid = space->grid;
    double *high = kw_spare(space, KW_SEED);
    double *low = kw_spare(space, KW_WORK);
    double *residual = kw_spare(space, KW_WORK_LOW);
    double ceiling = filter->ceiling.mantissa.high;
    kw_space_copy(space, grid->now, kw_spare(space, KW_SUM));
    smooth(filter, ceiling);
    const double *u = grid->now;
    double length = kw_space_dot(space, u, u);
    if (!(length > 1e-200)) {
        return KW_UNCERTAIN;
    }
    kw_space_move_precisely(space, high, low, u, NULL, 0);
    kw_space_move_precisely(space, residual, grid->before, high, low, 0);
    double guess = kw_space_dot(space, u, residual) / length;
    for (size_t cell = 0; cell < grid->cells; cell++) {
        kw_pair expected = kw_pair_multiply(kw_pair_of(u[cell]), kw_pair_of(guess));
        residual[cell] =
            kw_pair_subtract((kw_pair){residual[cell], grid->before[cell]}, expected).high;
    }
    double correction = kw_space_dot(space, u, residual) / length;
    grid->kernel->blend(residual, -correction, u, 1, grid->cells);
    filter->decay_squared = kw_real_of_pair(kw_pair_sum(guess, correction));

    double rough = kw_space_dot(space, residual, residual);
    kw_space_copy(space, grid->now, residual);
    smooth(filter, sqrt(guess));
    double lasting = kw_space_dot(space, grid->now, grid->now);
    filter->decay_error = (SMOOTHING * rough + lasting / filter->gap) / (length * guess * guess) +
                          16 * KW_ROUNDOFF * fabs(correction) / guess + 4 * KW_PAIR_ROUNDOFF;
    return kw_space_tick(space, 2 * SMOOTHING);
}

/* Two rooms joined by a long corridor have two eigenvalues too close for doubles to tell apart, yet
 * far enough apart to matter at large k; and Lanczos's iteration can pause on the wrong gap. Random
 * noise holds some of every eigenvector. Half way to the horizon, whatever is left of it beside a
 * multiple of the top one on each colour is the square root of the remainder. */
kw_status kw_filter_measure_remainder(kw_filter *filter) {
    kw_space *space = &filter->space;
    kw_grid *grid = space->grid;
    const double *u = kw_spare(space, KW_SUM);
    double *filtered = kw_spare(space, KW_WORK);
    int64_t parity = filter->horizon % 2;
    for (size_t cell = 0; cell < grid->cells; cell++) {
        /* Only on squares that end up where the seed does. */
        bool used = filter->alive[cell] & 1;
        grid->now[cell] = used ? kw_noise(2, cell) / sqrt((double)space->weights[cell]) : 0;
    }
    double longest = filter->longest;
    kw_status status =
        kw_chebyshev_run(filter, filter->horizon / 4 * 2 + parity, NULL, filtered, NULL);
    filter->longest = longest;
    double along[4] = {0};
    double lengths[4] = {0};
    for (size_t cell = 0; cell < grid->row_cells; cell++) {
        along[filter->colours[cell]] += space->weights[cell] * u[cell] * filtered[cell];
        lengths[filter->colours[cell]] += space->weights[cell] * u[cell] * u[cell];
    }
    double left_over = 0;
    for (size_t cell = 0; cell < grid->row_cells; cell++) {
        uint8_t colour = filter->colours[cell];
        if (filter->alive[cell] >> parity & 1) {
            left_over += space->weights[cell] *
                         pow(filtered[cell] - along[colour] / lengths[colour] * u[cell], 2);
        }
    }
    filter->remainder = left_over / (LEAST_SHARE * LEAST_SHARE);
    return status;
}
