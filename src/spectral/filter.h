/* Many moves in few sweeps.
 *
 * x^m is the mean of the Chebyshev polynomials T_|j|(x) over the end j of a walk of m steps of +1
 * or -1, and j seldom passes 10 sqrt(m). The error of cutting there is absolute, so A is first
 * divided by a `ceiling` just above its largest eigenvalue. Past `horizon` moves only that
 * eigenvalue and its negative are left, and each two moves multiply the board by its square. */
#ifndef KW_SPECTRAL_FILTER_H
#define KW_SPECTRAL_FILTER_H

#include "spectral/space.h"
#include "sweep/sweep.h"

/* The spare boards. */
enum { KW_SEED, KW_SUM, KW_SIZE, KW_WORK, KW_WORK_LOW, KW_FILTER_BOARDS };

typedef struct {
    kw_sweep sweep; /* has made the first moves; powers of A count from its board, the seed */
    kw_space space;
    kw_outlook outlook;
    uint8_t *alive;   /* the flood from the seed; NULL on a plain board */
    uint8_t *colours; /* the flood from one square of that */
    bool connected, two_coloured;
    double seed_length;

    double factor; /* of the Chebyshev recurrence; it defines the ceiling exactly */
    kw_real ceiling;
    double top; /* the largest eigenvalue, or 1 where that is near enough */
    double loss, gap;
    int64_t horizon; /* the highest power that the polynomials serve */
    bool far;        /* higher ones are wanted */

    int64_t degree;
    double *moments; /* the single answer in T_j(A / ceiling) seed, for j up to `degree` */

    double longest; /* of those boards */

    kw_real decay_squared; /* if far */
    double decay_error;    /* relative */
    double remainder;      /* the share of any other eigenvector that is left at the horizon */
} kw_filter;

/* filter.c. Takes the seed from the sweep and prepares for powers up to `last`. If they go past the
 * horizon, the horizon has the parity of `last`. For a board, KW_SUM and KW_SIZE then hold the
 * horizon's power and the sum of the sizes of its terms. */
kw_status kw_filter_run(kw_filter *filter, int64_t last);
void kw_filter_clear(kw_filter *filter);
/* The single answer in (A / ceiling)^power seed, in cells. */
kw_approx kw_filter_value(const kw_filter *filter, int64_t power);
/* A square's value in KW_SUM. */
kw_approx kw_filter_square(const kw_filter *filter, kw_square square);

#define KW_HORIZON_GAPS 62.0 /* the horizon times the gap */
int64_t kw_degree_for(int64_t power);

/* chebyshev.c */
void kw_chebyshev_set_ceiling(kw_filter *filter, double ceiling);
/* Runs the recurrence from the grid's `now`, for x^power. Any of the three may be NULL. */
kw_status kw_chebyshev_run(kw_filter *filter, int64_t power, double *moments, double *sum,
                           double *size);

/* eigenpair.c. Both take KW_SUM for the eigenvector. The first measures the remainder instead of
 * trusting the gap, and the second finds decay_squared. */
kw_status kw_filter_measure_remainder(kw_filter *filter);
kw_status kw_filter_find_decay(kw_filter *filter);

#endif
