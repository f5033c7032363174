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
TARGET static void narrow_knight(const kw_grid *grid, int count, double factor);
#include "sweep/kernel_body.h"

/* On a classic board a folded row fits two registers, ghosts and all, and the mirror is only a
 * choice of lanes. */
INLINE void narrow_moves(const kw_grid *grid, int count, double factor, bool low_has_ghosts) {
    const __m512i end = _mm512_set1_epi64(grid->rows->end);
    const __m512i last = _mm512_set1_epi64(kw_block_cols(grid->problem.region) - 1);
    __m512i sources[2];
    __mmask8 used[2];
    for (int64_t half = 0; half < 2; half++) {
        __m512i col = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) + half * LANES;
        sources[half] = _mm512_mask_sub_epi64(col, _mm512_cmpge_epi64_mask(col, end), last, col);
        used[half] = _mm512_cmplt_epi64_mask(col, end + 2) & _mm512_cmple_epi64_mask(col, last);
    }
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
            AT(line) = low_has_ghosts
                           ? (vector)_mm512_maskz_permutexvar_pd(used[0], sources[0], low)
                           : low;
            AT(line + LANES) = _mm512_maskz_permutex2var_pd(used[1], low, sources[1], high);
        }
        double *newest = out;
        out = in;
        in = newest;
    }
}

TARGET static void narrow_knight(const kw_grid *grid, int count, double factor) {
    if (factor == 1 && grid->rows->end >= LANES) {
        narrow_moves(grid, count, 1, false);
    } else {
        narrow_moves(grid, count, factor, true);
    }
}
#endif
