/* A grid's boards as vectors, and what the spectral methods share. */
#ifndef KW_SPECTRAL_SPACE_H
#define KW_SPECTRAL_SPACE_H

#include "sweep/kernel.h"

typedef struct {
    kw_run *run;
    kw_grid *grid;
    float *weights; /* of the inner product */
    double *boards; /* spare ones */
    void *storage;
    double squares;         /* left after folding */
    double sweeps, planned; /* for the progress bar */
} kw_space;

/* space.c. Close the space whatever the status. */
kw_status kw_space_open(kw_space *space, kw_run *run, kw_grid *grid, size_t spare_boards);
void kw_space_close(kw_space *space);
kw_status kw_space_tick(kw_space *space, double sweeps);
double kw_space_dot(const kw_space *space, const double *x, const double *y);
void kw_space_copy(const kw_space *space, double *to, const double *from);
/* out = factor * W A in - keep * out, with `unit` for an ending that the question asks about. */
void kw_space_move(const kw_space *space, double *out, double *in, double factor, double keep,
                   double unit);
/* (high, low) = A (in_high, in_low) in double-double. in_low may be NULL. */
void kw_space_move_precisely(const kw_space *space, double *high, double *low,
                             const double *in_high, const double *in_low, double unit);
/* Seeded noise, uniform in [-1, 1). */
double kw_noise(uint64_t seed, size_t cell);

static inline double *kw_spare(const kw_space *space, size_t index) {
    return space->boards + index * space->grid->cells;
}

/* What can be expected of the spectrum from the shape of the region alone. */
typedef struct {
    kw_grid_size size;
    double loss; /* 1 - the largest eigenvalue */
    double gap;  /* from that to the next */
    bool plain;  /* a knight that falls off a whole rectangle: known to be connected and regular */
} kw_outlook;
/* Returns NULL, or why the spectral methods do not apply. */
const char *kw_outlook_of(const kw_problem *problem, kw_outlook *outlook);

/* flood.c. A flood has a byte for each cell, with bit 0 if it is an even number of moves from a
 * seed, and bit 1 if it is an odd number. The caller frees it; NULL when memory runs out. */
uint8_t *kw_flood_from_square(const kw_space *space, kw_square seed);
uint8_t *kw_flood_from_board(const kw_space *space, const double *seeds);
/* Zeroes the cells that the flood did not reach. */
void kw_flood_mask(const kw_space *space, const uint8_t *marks, double *board);
/* The flood from one of the squares in `reached`, and whether it covers them all. */
uint8_t *kw_flood_from_within(const kw_space *space, const uint8_t *reached, bool *connected);

double kw_flood_seconds(const kw_problem *problem);

/* lanczos.c */
typedef struct {
    int steps;
    double top;  /* the largest Ritz value: it rises to the largest eigenvalue */
    double next; /* the largest modulus among the rest, leaving out -top on a two-coloured board */
    double residual; /* some eigenvalue lies this near to `top` */
    bool exhausted;  /* the values are eigenvalues, and the start holds no others */
} kw_spectrum;

typedef struct {
    bool two_coloured;
    int most_steps;
    double check_ratio; /* the steps between looks at the spectrum, over those made */
    bool (*settled)(const void *context, const kw_spectrum *now, const kw_spectrum *before);
    const void *context;
} kw_lanczos_goal;

/* Starts from the grid's `now`, and overwrites both of its boards. */
kw_status kw_lanczos(kw_space *space, const kw_lanczos_goal *goal, kw_spectrum *spectrum);

#endif
