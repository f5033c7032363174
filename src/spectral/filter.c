/* Sizes up the spectrum, runs the polynomials, and says how far their values can be trusted. */
#include "spectral/filter.h"

#include <stdlib.h>

#define CUT_SHARE 1e-23 /* the weight of the polynomials past kw_degree_for(), at most */
#define GAP_MARGIN 0.85
#define CONVERGED 1e-10
#define GOOD_REMAINDER 1e-19
#define LOSS_WITHOUT_CEILING 1.0 /* up to this total decay, 1 is ceiling enough */

static kw_status find_support(kw_filter *filter) {
    const kw_space *space = &filter->space;
    const kw_grid *grid = space->grid;
    const kw_task *task = grid->problem.task;
    if (filter->outlook.plain) {
        filter->connected = true;
        filter->two_coloured = kw_mirrors_keep_colours(grid->problem.region);
        return KW_OK;
    }
    if (task->from == KW_FROM_SQUARE && !grid->forward) {
        uint8_t *reached = kw_flood_from_square(space, task->start);
        if (!reached) {
            return KW_NO_MEMORY;
        }
        kw_flood_mask(space, reached, grid->now);
        free(reached);
    }
    filter->alive = kw_flood_from_board(space, grid->now);
    filter->colours =
        filter->alive ? kw_flood_from_within(space, filter->alive, &filter->connected) : NULL;
    filter->two_coloured = true;
    for (size_t cell = 0; filter->colours && cell < grid->cells; cell++) {
        filter->two_coloured = filter->two_coloured && filter->colours[cell] != 3;
    }
    return filter->colours ? KW_OK : KW_NO_MEMORY;
}

static double gap_of(const kw_spectrum *spectrum) {
    return spectrum->top > 0 ? fmax(1 - spectrum->next / spectrum->top, 1e-18) : 1;
}

static bool settled(const void *context, const kw_spectrum *now, const kw_spectrum *before) {
    double last = *(const double *)context;
    double gap = gap_of(now);
    double horizon = fmin(last, KW_HORIZON_GAPS / gap + 2);
    /* Going on past a converged value would only bring copies of it, which look like a closed gap.
     */
    if (now->residual < CONVERGED ||
        (horizon == last && last * (1 - now->top) <= LOSS_WITHOUT_CEILING)) {
        return true;
    }
    /* The values can pause, so a count of steps that resolves such a horizon comes first. */
    return now->steps > 12 + 0.35 * sqrt(horizon) &&
           horizon * (now->top - before->top) <= 0.05 * now->top &&
           (horizon == last || fabs(gap_of(before) - gap) <= 0.03 * gap);
}

/* The most sweeps that are worth making. The plan could only guess the gap. */
static double affordable_sweeps(const kw_filter *filter) {
    return fmin(filter->space.run->max_seconds / (filter->outlook.size.move_seconds + 20e-9), 2e7);
}

static kw_status size_up_spectrum(kw_filter *filter, double last) {
    kw_space *space = &filter->space;
    const kw_grid *grid = space->grid;
    /* The seed may hold almost none of some eigenvector that still matters at the start. */
    for (size_t cell = 0; filter->alive && cell < grid->cells; cell++) {
        grid->now[cell] = filter->alive[cell] ? 0.1 + kw_noise(1, cell) : 0;
    }
    kw_grid_mirror(grid, grid->now);
    int most_steps = (int)fmin(affordable_sweeps(filter) / 4 + 100, 2 * space->planned + 3e4);
    kw_lanczos_goal goal = {filter->two_coloured, most_steps, 0.15, settled, &last};
    kw_spectrum spectrum;
    kw_status status = kw_lanczos(space, &goal, &spectrum);
    filter->gap = fmin(gap_of(&spectrum), filter->outlook.plain ? filter->outlook.gap : 1);
    filter->loss = fmax(1 - spectrum.top, 0);
    filter->top = last * filter->loss > LOSS_WITHOUT_CEILING && spectrum.top > 0 ? spectrum.top : 1;
    return status;
}

static kw_status run_polynomials(kw_filter *filter, int64_t last) {
    kw_space *space = &filter->space;
    double horizon = KW_HORIZON_GAPS / filter->gap + 4;
    filter->far = (double)last > horizon + 2;
    filter->horizon = filter->far ? (int64_t)horizon + (last - (int64_t)horizon) % 2 : last;
    filter->degree = kw_degree_for(filter->horizon);
    filter->remainder = filter->far ? exp(-GAP_MARGIN * KW_HORIZON_GAPS) : 0;
    kw_chebyshev_set_ceiling(filter, filter->top * (1 + 0.1 / ((double)filter->horizon + 1)));
    if ((double)filter->degree > affordable_sweeps(filter) || (filter->far && !filter->connected)) {
        return KW_UNCERTAIN;
    }
    free(filter->moments);
    filter->moments = malloc((size_t)(filter->degree + 1) * sizeof *filter->moments);
    if (!filter->moments) {
        return KW_NO_MEMORY;
    }
    bool board = kw_task_wants_board(space->grid->problem.task);
    bool measures = filter->far && filter->alive && filter->seed_length > 0;
    space->planned = space->sweeps + (double)filter->degree * (measures ? 1.7 : 1);
    kw_space_copy(space, space->grid->now, kw_spare(space, KW_SEED));
    kw_status status = kw_chebyshev_run(filter, filter->horizon, board ? NULL : filter->moments,
                                        board || filter->far ? kw_spare(space, KW_SUM) : NULL,
                                        board ? kw_spare(space, KW_SIZE) : NULL);
    /* Growth means that the ceiling was too low, and that the terms left out are not negligible. */
    if (status == KW_OK && !(filter->longest <= 1e4 * filter->seed_length)) {
        return KW_UNCERTAIN;
    }
    return status == KW_OK && measures ? kw_filter_measure_remainder(filter) : status;
}

kw_status kw_filter_run(kw_filter *filter, int64_t last) {
    kw_space *space = &filter->space;
    kw_grid *grid = space->grid;
    kw_sweep_rescale(&filter->sweep, 0);
    kw_status status = find_support(filter);
    kw_space_copy(space, kw_spare(space, KW_SEED), grid->now);
    filter->longest = filter->seed_length = sqrt(kw_space_dot(space, grid->now, grid->now));
    status = status == KW_OK ? size_up_spectrum(filter, (double)last) : status;
    for (int round = 0; status == KW_OK; round++) {
        status = run_polynomials(filter, last);
        if (status != KW_OK || filter->remainder < GOOD_REMAINDER) {
            break;
        }
        status = round == 2 ? KW_UNCERTAIN : KW_OK;
        filter->gap /= 3;
    }
    /* If no walk is left, the decay stays 0. */
    return status == KW_OK && filter->far && filter->seed_length > 0 ? kw_filter_find_decay(filter)
                                                                     : status;
}

void kw_filter_clear(kw_filter *filter) {
    free(filter->alive);
    free(filter->colours);
    free(filter->moments);
}

/* The rounding error relative to the sum of the sizes of the terms: some six standard deviations.
 * The errors of about sqrt(power) sweeps each come back with a weight of sqrt(power), and average
 * out over the squares that the walk visits. Marks may confine it to a corridor. */
static double rounding_error(const kw_filter *filter, int64_t power) {
    const kw_grid *grid = filter->space.grid;
    const kw_problem *problem = &grid->problem;
    double lightest = grid->weight;
    for (const kw_tap *tap = grid->taps; tap < grid->taps + grid->tap_count; tap++) {
        lightest = fmin(lightest, tap->weight);
    }
    double moves = fmin((double)power, 4 / (filter->loss + 1e-18));
    double extent = sqrt(4 * moves * lightest / grid->weight);
    double visited = filter->connected ? fmin(extent, filter->space.squares) / 2 : 1;
    if (filter->outlook.plain) {
        visited = fmin(3 * extent, (double)kw_block_rows(problem->region)) *
                  fmin(3 * extent, (double)kw_block_cols(problem->region)) / 24;
    }
    double taps = (double)grid->tap_count;
    double per_sweep = 3 + 0.6 * sqrt(taps) + (problem->edge == KW_LEGAL ? 2 : 0);
    double root = sqrt(sqrt((double)power));
    return KW_ROUNDOFF * (24 + root * (8 + per_sweep * root * root / sqrt(fmax(visited, 1))));
}

/* The length that the other eigenvectors may still have at the horizon. */
static double remainder_length(const kw_filter *filter) {
    return filter->seed_length * filter->remainder;
}

static kw_approx bounded(const kw_filter *filter, int64_t power, double value, double size,
                         double weight) {
    double cut = kw_degree_for(power) < power ? CUT_SHARE * filter->longest * weight : 0;
    double flushed = filter->seed_length > 0 ? 0x1p-800 : 0;
    return (kw_approx){kw_real_of(fmax(value, 0)),
                       kw_real_of(size * rounding_error(filter, power) + cut + flushed)};
}

/* Whether no walk of this parity joins the cell to the seed. */
static bool is_out_of_step(const kw_filter *filter, size_t cell, int64_t power) {
    return filter->alive && cell < filter->space.grid->row_cells &&
           !(filter->alive[cell] >> (power % 2) & 1);
}

/* The most that a vector of length 1 can add to the single answer. */
static double answer_weight(const kw_filter *filter) {
    return filter->sweep.start_weights ? KW_SYMMETRIES * sqrt(filter->space.squares) : 1;
}

kw_approx kw_filter_value(const kw_filter *filter, int64_t power) {
    if (!filter->sweep.start_weights && is_out_of_step(filter, filter->sweep.start.cell, power)) {
        return (kw_approx){0};
    }
    /* The shares of chebyshev.c, made on the way: a sum over all k calls this very often. */
    int64_t degree = kw_min(kw_degree_for(power), filter->degree);
    double share = power % 2 == 0 ? 0.5 : 1;
    double total = 0;
    double value = 0;
    double size = 0;
    for (int64_t j = power % 2; j <= degree; j += 2) {
        double term = share * filter->moments[j];
        total += share;
        value += term;
        size += fabs(term);
        share *= (double)(power - j) / (double)(j == 0 ? power / 2 + 1 : power + j + 2);
    }
    kw_approx result = bounded(filter, power, value / total, size / total, answer_weight(filter));
    if (filter->far && power >= filter->horizon - 1) {
        result.error =
            kw_real_add(result.error, kw_real_of(remainder_length(filter) * answer_weight(filter)));
    }
    return result;
}

kw_approx kw_filter_square(const kw_filter *filter, kw_square square) {
    const kw_space *space = &filter->space;
    kw_probe probe = kw_grid_probe(space->grid, square);
    if (is_out_of_step(filter, probe.cell, filter->horizon)) {
        return (kw_approx){0};
    }
    kw_approx result = bounded(filter, filter->horizon, kw_spare(space, KW_SUM)[probe.cell],
                               kw_spare(space, KW_SIZE)[probe.cell], 1);
    result.error =
        kw_real_add(result.error, kw_real_of(filter->far ? remainder_length(filter) : 0));
    return kw_approx_scale(result, kw_real_of(probe.factor));
}
