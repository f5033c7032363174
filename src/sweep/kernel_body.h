/* The kernels, written once for any vector width. Each kernel_*.c includes this after defining
 *     LANES                 the doubles in a vector
 *     TOGETHER              the rows that its registers can hold at once
 *     SWAPPED(v)            v with each even lane and the next one exchanged
 *     ADD_EVEN(a, b)        a + b in the even lanes, and a in the others; ADD_ODD likewise
 *     WINDOW(low, high, n)  the values from lane n of `low` on into `high`, for an even n */
#include "sweep/kernel.h"

typedef double vector
    __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef int64_t bits
    __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef float narrow
    __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

#define INLINE TARGET static inline __attribute__((always_inline))
#define AT(cells) (*(vector *)(cells))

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

/* The knight's eight terms factor. Let `near` add the rows 1 above and below, and `far` those 2
 * away; the sum is `near` two columns either way plus `far` one column either way. One of those
 * neighbours in `far` is the other lane of a pair, and the other rides along with `near`. So every
 * load is aligned, and only two shifts cross between pairs of lanes, which is the slow kind. */
typedef struct {
    vector rightward, leftward, beside;
} knight_terms;

/* `lines` are the five rows around the one in question. */
INLINE knight_terms knight_terms_at(const double *const *lines, ptrdiff_t col) {
    vector near = AT(lines[1] + col) + AT(lines[3] + col);
    vector far = AT(lines[0] + col) + AT(lines[4] + col);
    vector beside = SWAPPED(far);
    return (knight_terms){ADD_EVEN(near, beside), ADD_ODD(near, beside), beside};
}

INLINE vector knight_sum(knight_terms left, knight_terms here, knight_terms right) {
    return (WINDOW(left.rightward, here.rightward, LANES - 2) +
            WINDOW(here.leftward, right.leftward, 2)) +
           here.beside;
}

/* Several rows at once share their loads and their loop. They take the columns of the first. */
INLINE void knight_rows(const kw_row *rows, int count, double *out, const double *in, update how) {
    const double *lines[KW_ROWS_AT_ONCE + 4];
    for (int i = 0; i < count + 4; i++) {
        lines[i] = in + rows[i - 2].origin;
    }
    ptrdiff_t col = rows->first & -LANES;
    ptrdiff_t last = (rows->end - 1) & -LANES;
    double *outs[KW_ROWS_AT_ONCE];
    knight_terms here[KW_ROWS_AT_ONCE];
    knight_terms right[KW_ROWS_AT_ONCE];
    vector values[KW_ROWS_AT_ONCE];
    for (int i = 0; i < count; i++) {
        outs[i] = out + rows[i].origin;
        here[i] = knight_terms_at(lines + i, col);
        right[i] = knight_terms_at(lines + i, col + LANES);
        vector sum = knight_sum(knight_terms_at(lines + i, col - LANES), here[i], right[i]);
        values[i] =
            (vector)((bits)updated(how, sum, outs[i] + col) & lanes_from(rows[i].first - col));
    }
    for (; col < last; col += LANES) {
        knight_terms next[KW_ROWS_AT_ONCE];
        for (int i = 0; i < count; i++) {
            next[i] = knight_terms_at(lines + i, col + LANES + LANES);
        }
        for (int i = 0; i < count; i++) {
            AT(outs[i] + col) = values[i];
            values[i] = updated(how, knight_sum(here[i], right[i], next[i]), outs[i] + col + LANES);
            here[i] = right[i];
            right[i] = next[i];
        }
    }
    for (int i = 0; i < count; i++) {
        AT(outs[i] + col) = (vector)((bits)values[i] & ~lanes_from(rows[i].end - col));
    }
}

/* Whether a lower row starts and ends in the same vectors, or only just outside them. */
INLINE bool lines_up(const kw_row *top, const kw_row *bottom) {
    return bottom->first <= (top->first & -LANES) + LANES &&
           bottom->end >= ((top->end - 1) & -LANES);
}

enum { UNROLLED = 4 };

INLINE void add_taps(const kw_grid *grid, const kw_row *row, double *out, const double *in,
                     update how, int count) {
    vector sums[UNROLLED] = {{0}};
    /* Equal terms added one by one would all round the same way. In pairs they add exactly. */
    for (size_t first = 0; first < grid->tap_count; first += KW_TAPS_AT_ONCE) {
        const kw_tap *taps = grid->taps + first;
        const double *from[KW_TAPS_AT_ONCE];
        for (int tap = 0; tap < KW_TAPS_AT_ONCE; tap++) {
            from[tap] = in + row[taps[tap].rows].origin + taps[tap].cols;
        }
        for (ptrdiff_t i = 0; i < count; i++) {
            ptrdiff_t col = i * LANES;
            sums[i] += (AT(from[0] + col) * taps[0].weight + AT(from[1] + col) * taps[1].weight) +
                       (AT(from[2] + col) * taps[2].weight + AT(from[3] + col) * taps[3].weight);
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
        for (const kw_row *row = grid->rows + first_row; row < end;) {
            if (row + TOGETHER <= end && lines_up(row, row + TOGETHER - 1)) {
                knight_rows(row, TOGETHER, out, in, how);
                row += TOGETHER;
            } else {
                knight_rows(row++, 1, out, in, how);
            }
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

TARGET static void reduce(double *x, double modulus, size_t count) {
    const double rounder = 0x1.8p52; /* adding it leaves no bits for a fraction */
    for (size_t i = 0; i < count; i += LANES) {
        AT(x + i) -= ((AT(x + i) * (1 / modulus) + rounder) - rounder) * modulus;
    }
}

const kw_kernel KERNEL = {KERNEL_NAME, stencil, blend,  add_size,     dot,
                          largest,     rescale, reduce, NARROW_KNIGHT};
