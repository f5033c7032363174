/* The Chebyshev recurrence t[j+1] = 2 (A / ceiling) t[j] - t[j-1] on the sweep's kernels. */
#include <stdlib.h>
#include <string.h>

#include "spectral/filter.h"

/* A rounding error is carried on with a weight of about sqrt(power), and is harmless only because
 * the errors of neighbouring squares cancel. Where the board is level they would all be the same.
 * So the seed is stirred in its last bits, and the boards are made to grow by a factor with a messy
 * mantissa, short enough that its square is exact. */
#define GROWTH 0x1.1f9adep0
#define STIR (4 * KW_ROUNDOFF)

int64_t kw_degree_for(int64_t power) {
    int64_t degree = kw_min((int64_t)(10.4 * sqrt((double)power)) + 2, power);
    return degree - (power - degree) % 2;
}

/* The weight of each T_j in x^power. The caller frees them; NULL when memory runs out. */
static double *shares_of(int64_t power, int64_t degree) {
    double *shares = calloc((size_t)degree + 1, sizeof *shares);
    double share = 1;
    double total = 0;
    for (int64_t j = power % 2; shares && j <= degree; j += 2) {
        shares[j] = j == 0 ? share / 2 : share;
        share *= (double)(power - j) / (double)(power + j + 2);
    }
    for (int64_t j = degree; shares && j >= 0; j -= 2) {
        total += shares[j];
    }
    for (int64_t j = degree; shares && j >= 0; j -= 2) {
        shares[j] /= total;
    }
    return shares;
}

static void begin(kw_filter *filter, double share, double *sum, double *size) {
    const kw_grid *grid = filter->space.grid;
    for (size_t cell = 0; cell < grid->row_cells; cell++) {
        grid->now[cell] *= 1 + STIR * kw_noise(0, cell);
    }
    kw_grid_mirror(grid, grid->now);
    if (sum) {
        memset(sum, 0, grid->cells * sizeof *sum);
        grid->kernel->blend(sum, share, grid->now, 1, grid->cells);
    }
    if (size) {
        memset(size, 0, grid->cells * sizeof *size);
        grid->kernel->add_size(size, share, grid->now, grid->cells);
    }
}

kw_status kw_chebyshev_run(kw_filter *filter, int64_t power, double *moments, double *sum,
                           double *size) {
    kw_sweep *sweep = &filter->sweep;
    kw_grid *grid = &sweep->grid;
    int64_t degree = kw_degree_for(power);
    double *all_shares = shares_of(power, degree);
    if (!all_shares) {
        return KW_NO_MEMORY;
    }
    begin(filter, all_shares[0], sum, size);
    if (moments) {
        moments[0] = kw_sweep_observe(sweep, grid->now);
    }
    bool observes_all = moments && sweep->start_weights;
    kw_pair shrunk = {1, 0}; /* a board times this is t[j] */
    kw_pair shrink = kw_pair_divide(shrunk, kw_pair_of(GROWTH));
    kw_status status = KW_OK;
    for (int64_t j = 0; j < degree && status == KW_OK;) {
        double scales[KW_MOST_MOVES];
        double shares[KW_MOST_MOVES];
        kw_moves moves = {.count =
                              (int)kw_min(j == 0 || observes_all ? 1 : KW_MOST_MOVES, degree - j),
                          .factor = j == 0 ? filter->factor / 2 : filter->factor,
                          .keep = j == 0 ? 0 : GROWTH * GROWTH,
                          .trace = moments ? moments + j + 1 : NULL,
                          .probe = sweep->start,
                          .shares = sum ? shares : NULL,
                          .sum = sum,
                          .size = size};
        for (int move = 0; move < moves.count; move++) {
            shrunk = kw_pair_multiply(shrunk, shrink);
            scales[move] = shrunk.high;
            shares[move] = all_shares[j + move + 1] * shrunk.high;
        }
        kw_grid_advance(grid, &moves, sweep->threads);
        if (observes_all) {
            moments[j + 1] = kw_sweep_observe(sweep, grid->now);
        }
        for (int move = 0; moments && move < moves.count; move++) {
            moments[j + move + 1] *= scales[move];
        }
        j += moves.count;
        if (shrunk.high < 0x1p-200 || j == degree) {
            double power_of_two = ldexp(1, ilogb(shrunk.high));
            grid->kernel->rescale(grid->now, power_of_two, 0x1p-900, grid->cells);
            grid->kernel->rescale(grid->before, power_of_two, 0x1p-900, grid->cells);
            shrunk = (kw_pair){shrunk.high / power_of_two, shrunk.low / power_of_two};
        }
        status = kw_space_tick(&filter->space, moves.count);
    }

    double length = shrunk.high * sqrt(kw_space_dot(&filter->space, grid->now, grid->now));
    filter->longest = length <= filter->longest ? filter->longest : length;
    free(all_shares);
    return status;
}

void kw_chebyshev_set_ceiling(kw_filter *filter, double ceiling) {
    double weight = filter->sweep.grid.weight;
    filter->factor = 2 * GROWTH / (ceiling * weight);
    filter->ceiling =
        kw_real_divide(kw_real_of(2 * GROWTH), kw_real_times(kw_real_of(filter->factor), weight));
}
