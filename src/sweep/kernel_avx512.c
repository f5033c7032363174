#include "sweep/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define KERNEL KW_KERNEL_AVX512
#define KERNEL_NAME "avx512"
#define TARGET __attribute__((target("avx512f,avx512dq")))
#define LANES 8
#define TOGETHER 4
#define SWAPPED(v) _mm512_permute_pd(v, 0x55)
#define ADD_EVEN(a, b) _mm512_mask_add_pd(a, 0x55, a, b)
#define ADD_ODD(a, b) _mm512_mask_add_pd(a, 0xaa, a, b)
#define WINDOW(low, high, n) ((vector)_mm512_alignr_epi64((__m512i)(high), (__m512i)(low), n))
#define NARROW_KNIGHT narrow_knight
TARGET static void narrow_knight(const kw_grid *grid, const kw_moves *moves);
#include "sweep/kernel_body.h"

/* For a register that holds some columns: where each lane's value comes from, which for a ghost is
 * across the mirror, and which lanes are on the board. */
typedef struct {
    __m512i columns, sources;
    __mmask8 used;
} packing;

INLINE packing packing_of(const kw_grid *grid, __m512i col) {
    const __m512i end = _mm512_set1_epi64(grid->rows->end);
    const __m512i last = _mm512_set1_epi64(kw_block_cols(grid->problem.region) - 1);
    return (packing){col, _mm512_mask_sub_epi64(col, _mm512_cmpge_epi64_mask(col, end), last, col),
                     _mm512_cmplt_epi64_mask(col, end + 2) & _mm512_cmple_epi64_mask(col, last)};
}

/* On a classic board a folded row fits two registers, ghosts and all, and the mirror is only a
 * choice of lanes. */
INLINE void narrow_moves(const kw_grid *grid, int count, double factor, bool low_has_ghosts) {
    const __m512i first = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
    const packing halves[2] = {packing_of(grid, first), packing_of(grid, first + LANES)};
    const knight_terms none = {{0}, {0}, {0}};
    const kw_row *rows = grid->rows;
    const kw_row *end_row = rows + grid->row_count;
    double *in = grid->now;
    double *out = grid->before;
    for (int move = 0; move < count; move++) {
        for (const kw_row *row = rows; row < end_row; row++) {
            double *line = out + row->origin;
            const double *lines[] = {in + row[-2].origin, in + row[-1].origin, NULL,
                                     in + row[1].origin, in + row[2].origin};
            knight_terms left = knight_terms_at(lines, 0);
            knight_terms right = knight_terms_at(lines, LANES);
            vector low = knight_sum(none, left, right) * factor;
            vector high = knight_sum(left, right, none) * factor;
            AT(line) = low_has_ghosts ? (vector)_mm512_maskz_permutexvar_pd(halves[0].used,
                                                                            halves[0].sources, low)
                                      : low;
            AT(line + LANES) =
                _mm512_maskz_permutex2var_pd(halves[1].used, low, halves[1].sources, high);
        }
        double *newest = out;
        out = in;
        in = newest;
    }
}

/* The same additions as knight_sum(), on a register of every other column: column c is lane c / 2.
 */
INLINE vector packed_sum(vector near, vector far, bool odd, packing how, double factor) {
    const vector none = {0};
    vector shifted = odd ? WINDOW(none, near, LANES - 1) + WINDOW(near + far, none, 1)
                         : WINDOW(none, near + far, LANES - 1) + WINDOW(near, none, 1);
    return _mm512_maskz_permutexvar_pd(how.used, how.sources >> 1, (shifted + far) * factor);
}

INLINE void packed_move(const kw_grid *grid, double *out, const double *in, bool top_is_odd,
                        const packing *packings, double factor) {
    const kw_row *row = grid->rows;
    const kw_row *end_row = row + grid->row_count;
    vector above[2] = {{0}, {0}};
    vector here[2] = {AT(in + row[0].origin), AT(in + row[1].origin)};
    for (; row < end_row; row += 2) {
        vector below = AT(in + row[2].origin);
        AT(out + row[0].origin) = packed_sum(above[1] + here[1], above[0] + below, top_is_odd,
                                             packings[top_is_odd], factor);
        if (row + 1 == end_row) {
            break;
        }
        vector lowest = AT(in + row[3].origin);
        AT(out + row[1].origin) = packed_sum(here[0] + below, above[1] + lowest, !top_is_odd,
                                             packings[!top_is_odd], factor);
        above[0] = here[0];
        above[1] = here[1];
        here[0] = below;
        here[1] = lowest;
    }
}

/* A knight changes colour with every move, and the mirrors of an odd board keep the colours. So
 * one square depends on only half of each earlier board. The other half comes back as zeros. */
INLINE void one_colour_moves(const kw_grid *grid, const kw_moves *moves, double factor) {
    const __m512i even = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
    const packing packings[2] = {packing_of(grid, even), packing_of(grid, even + 1)};
    double *in = grid->now;
    double *out = grid->before;
    int colour = moves->colour == KW_ODD_SQUARES;
    for (int32_t row = 0; row < grid->row_count; row++) {
        double *line = in + grid->rows[row].origin;
        AT(line) = _mm512_permutex2var_pd(AT(line), packings[(row + colour) % 2].columns,
                                          AT(line + LANES));
    }
    for (int move = 0; move < moves->count; move++) {
        colour = !colour;
        if (colour) {
            packed_move(grid, out, in, true, packings, factor);
        } else {
            packed_move(grid, out, in, false, packings, factor);
        }
        double *newest = out;
        out = in;
        in = newest;
    }
    for (int32_t row = 0; row < grid->row_count; row++) {
        double *line = in + grid->rows[row].origin;
        __mmask8 lanes = (row + colour) % 2 ? 0xaa : 0x55;
        AT(line + LANES) = _mm512_maskz_expand_pd(lanes, WINDOW(AT(line), AT(line), LANES / 2));
        AT(line) = _mm512_maskz_expand_pd(lanes, AT(line));
    }
}

TARGET static void narrow_knight(const kw_grid *grid, const kw_moves *moves) {
    if (moves->colour != KW_ALL_SQUARES && kw_mirrors_keep_colours(grid->problem.region)) {
        if (moves->factor == 1) {
            one_colour_moves(grid, moves, 1);
        } else {
            one_colour_moves(grid, moves, moves->factor);
        }
    } else if (moves->factor == 1 && grid->rows->end >= LANES) {
        narrow_moves(grid, moves->count, 1, false);
    } else {
        narrow_moves(grid, moves->count, moves->factor, true);
    }
}
#endif
