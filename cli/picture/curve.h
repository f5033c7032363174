/* A range of k as a curve over a logarithmic axis. */
#ifndef CLI_PICTURE_CURVE_H
#define CLI_PICTURE_CURVE_H

#include "picture/pen.h"

enum { CURVE_SLICES = 1200 };

/* The values at one k, or at several neighbours when the range is long. */
typedef struct {
    bool has_value, has_zero;
    double low, high;     /* decades above the curve's unit */
    double low_k, high_k; /* where those two are, counted from the first k */
    double zero_k;
} slice;

typedef struct {
    int64_t first, last;
    kw_number unit; /* the power of ten of the first value that is not 0 */
    slice slices[CURVE_SLICES];
} curve;

/* The curve must be all zero bytes. */
void curve_start(curve *self, int64_t first, int64_t last);
void curve_add(curve *self, int64_t k, kw_number value);
void curve_draw(cairo_t *pen, const curve *self);

#endif
