/* The kernels, written once for any vector width. Each kernel_*.c sets the width and includes it.
 */
#include "sweep/kernel.h"

typedef double vector
    __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef int64_t bits
    __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef float narrow
    __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

#define INLINE TARGET static inline __attribute__((always_inline))
#define AT(cells) (*(vector *)(cells))
/* LANES values in a row, starting n lanes into `low` and going on into `high`. */
#if defined(__clang__)
#define WINDOW(low, high, n) __builtin_shufflevector(low, high, LANES_FROM(n))
#else
#define WINDOW(low, high, n) __builtin_shuffle(low, high, (bits){LANES_FROM(n)})
#endif

/* A mask for the lanes from n on starts n before the middle. */
static const int64_t RAMP[2 * KW_LINE] = {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1};

INLINE bits lanes_from(ptrdiff_t lane) {
    return *(const bits *)(RAMP + KW_LINE - lane);
}

INLINE vector magnitude(vector x) {
    return (vector)((bits)x & INT64_MAX);
}

/* What is being written. The flags are constants once inlined. */
typedef struct {
    double factor, keep;
    bool keeps;
} update;

INLINE vector updated(update how, vector sum, const double *old) {
    return how.keeps ? sum * how.factor - AT(old) * how.keep : sum * how.factor;
}

/* The knight's eight terms factor. `near` adds the rows 1 above and below, and `far` those 2 away;
 * the result is `near` two columns either way plus `far` one column either way. Five additions
 * replace seven, every load is aligned, and the shifts happen in registers. */
INLINE void knight_row(const kw_row *row, double *out, const double *in, update how) {
    const double *above = in + row[-1].origin;
    const double *below = in + row[1].origin;
    const double *far_above = in + row[-2].origin;
    const double *far_below = in + row[2].origin;
    out += row->origin;
    ptrdiff_t col = row->first & -LANES;
    ptrdiff_t last = (row->end - 1) & -LANES;
    bits wanted = lanes_from(row->first - col);
    vector near = AT(above + col) + AT(below + col);
    vector far = AT(far_above + col) + AT(far_below + col);
    vector near_left = AT(above + col - LANES) + AT(below + col - LANES);
    vector far_left = AT(far_above + col - LANES) + AT(far_below + col - LANES);
    for (;; col += LANES) {
        vector near_right = AT(above + col + LANES) + AT(below + col + LANES);
        vector far_right = AT(far_above + col + LANES) + AT(far_below + col + LANES);
        vector sum = (WINDOW(near_left, near, LANES - 2) + WINDOW(near, near_right, 2)) +
                     (WINDOW(far_left, far, LANES - 1) + WINDOW(far, far_right, 1));
        bits value = (bits)updated(how, sum, out + col) & wanted;
        if (col == last) {
            AT(out + col) = (vector)(value & ~lanes_from(row->end - col));
            return;
        }
        AT(out + col) = (vector)value;
        wanted = lanes_from(0);
        near_left = near;
        near = near_right;
        far_left = far;
        far = far_right;
    }
}

enum { UNROLLED = 4 };

INLINE void add_taps(const kw_grid *grid, const kw_row *row, double *out, const double *in,
                     update how, int count) {
    vector sums[UNROLLED] = {{0}};
    for (const kw_tap *tap = grid->taps; tap < grid->taps + grid->tap_count; tap++) {
        const double *source = in + row[tap->rows].origin + tap->cols;
        for (ptrdiff_t i = 0; i < count; i++) {
            sums[i] += AT(source + i * LANES) * tap->weight;
        }
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        AT(out + i * LANES) = updated(how, sums[i], out + i * LANES);
    }
}

INLINE void any_row(const kw_grid *grid, const kw_row *row, double *out, const double *in,
                    update how) {
    out += row->origin;
    ptrdiff_t first = row->first & -LANES;
    ptrdiff_t last = (row->end - 1) & -LANES;
    ptrdiff_t col = first;
    for (; col + (ptrdiff_t)(UNROLLED - 1) * LANES <= last; col += (ptrdiff_t)UNROLLED * LANES) {
        add_taps(grid, row, out + col, in + col, how, UNROLLED);
    }
    for (; col <= last; col += LANES) {
        add_taps(grid, row, out + col, in + col, how, 1);
    }
    AT(out + first) = (vector)((bits)AT(out + first) & lanes_from(row->first - first));
    AT(out + last) = (vector)((bits)AT(out + last) & ~lanes_from(row->end - last));
}

INLINE void some_rows(const kw_grid *grid, double *out, const double *in, update how,
                      int32_t first_row, int32_t end_row) {
    const kw_row *end = grid->rows + end_row;
    if (grid->knight) {
        for (const kw_row *row = grid->rows + first_row; row < end; row++) {
            knight_row(row, out, in, how);
        }
    } else {
        for (const kw_row *row = grid->rows + first_row; row < end; row++) {
            any_row(grid, row, out, in, how);
        }
    }
}

TARGET static void stencil(const kw_grid *grid, double *out, const double *in, double factor,
                           double keep, int32_t first_row, int32_t end_row) {
    if (keep == 0) {
        some_rows(grid, out, in, (update){factor, 0, false}, first_row, end_row);
    } else {
        some_rows(grid, out, in, (update){factor, keep, true}, first_row, end_row);
    }
}

TARGET static void blend(double *y, double a, const double *x, double b, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        AT(y + i) = AT(x + i) * a + AT(y + i) * b;
    }
}

TARGET static void add_size(double *y, double a, const double *x, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        AT(y + i) += magnitude(AT(x + i) * a);
    }
}

/* Short partial sums, joined in double-double, keep the error independent of the board's size. */
TARGET static double dot(const float *weights, const double *x, const double *y, size_t count) {
    enum { PARTS = KW_LINE / LANES, STRETCH = 32 * KW_LINE };
    kw_pair total = {0, 0};
    for (size_t start = 0; start < count; start += STRETCH) {
        vector sums[PARTS] = {{0}};
        size_t end = start + STRETCH < count ? start + STRETCH : count;
        for (size_t line = start; line < end; line += KW_LINE) {
            for (size_t part = 0; part < PARTS; part++) {
                size_t i = line + part * LANES;
                vector term =
                    __builtin_convertvector(*(const narrow *)(weights + i), vector) * AT(x + i);
                if (y) {
                    term *= AT(y + i);
                }
                sums[part] += term;
            }
        }
        double stretch = 0;
        for (size_t lane = 0; lane < KW_LINE; lane++) {
            stretch += sums[lane / LANES][lane % LANES];
        }
        kw_pair sum = kw_pair_sum(total.high, stretch);
        total = (kw_pair){sum.high, total.low + sum.low};
    }
    return total.high + total.low;
}

TARGET static double largest(const double *x, size_t count) {
    vector most = {0};
    for (size_t i = 0; i < count; i += LANES) {
        vector size = magnitude(AT(x + i));
        bits smaller = (bits)(size <= most);
        most = (vector)(((bits)most & smaller) | ((bits)size & ~smaller));
    }
    double result = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        result = most[lane] <= result ? result : most[lane];
    }
    return result;
}

TARGET static bool rescale(double *x, double factor, double least, size_t count) {
    bits lost = {0};
    for (size_t i = 0; i < count; i += LANES) {
        bits kept = (bits)(magnitude(AT(x + i)) >= least / factor);
        lost |= (bits)AT(x + i) & ~kept;
        AT(x + i) = (vector)((bits)AT(x + i) & kept) * factor;
    }
    bool any = false;
    for (size_t lane = 0; lane < LANES; lane++) {
        any = any || lost[lane] != 0;
    }
    return any;
}

const kw_kernel KERNEL = {KERNEL_NAME, stencil, blend, add_size, dot, largest, rescale};
