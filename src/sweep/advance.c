/* Runs many moves over a grid.
 *
 * A pass takes several moves down the board together, each a few rows behind the one before, so
 * that rows are used again while they are in the cache. Threads take whole passes, and follow one
 * another down the board in the same way. Every square sees the same additions either way. */
#include <stdatomic.h>

#include "sweep/kernel.h"

#define UNTILED_BYTES 600e3
#define TILE_BYTES 700e3
#define BAND_BYTES 64e3
#define CELLS_PER_THREAD 3e4
enum { DEEPEST = 32, SPINS = 2000 };

typedef struct {
    const kw_grid *grid;
    const kw_moves *moves;
    int depth, band; /* the moves in a pass, and the rows that each takes at a time */
    atomic_int next_pass;
    atomic_int reached[KW_MOST_MOVES]; /* by each pass's first move, in rows */
} pipeline;

static double tap_sum(const kw_grid *grid, const kw_patch *patch, const double *in) {
    const kw_row *row = &grid->rows[patch->row];
    double sum = 0;
    for (const kw_tap *tap = grid->taps; tap < grid->taps + grid->tap_count; tap++) {
        sum += tap->weight * in[row[tap->rows].origin + patch->col + tap->cols];
    }
    return sum;
}

/* Adds what the kernel left out. No term is negative, so a plain move still cancels nothing. */
static void mend(const kw_grid *grid, const kw_moves *moves, int move, const kw_patch *patch,
                 double *out, const double *in) {
    bool slot = patch->store != patch->cell;
    double extra =
        patch->self * in[patch->cell] + (moves->units ? patch->source * moves->units[move] : 0);
    if (slot || patch->divisor != grid->weight) {
        double boost = slot ? grid->weight : grid->weight - patch->divisor;
        extra = (tap_sum(grid, patch, in) * boost + extra * grid->weight) / patch->divisor;
    }
    double *value = &out[patch->store];
    *value = moves->factor * extra + (slot ? -moves->keep * *value : *value);
    if (slot && moves->shares) {
        moves->sum[patch->store] += moves->shares[move] * *value;
        if (moves->size) {
            moves->size[patch->store] += fabs(moves->shares[move] * *value);
        }
    }
}

static inline void move_rows(const kw_grid *grid, const kw_moves *moves, int move, int32_t first,
                             int32_t end) {
    const double *in = move % 2 == 0 ? grid->now : grid->before;
    double *out = move % 2 == 0 ? grid->before : grid->now;
    const kw_row *from = &grid->rows[first];
    const kw_row *to = &grid->rows[end];
    grid->kernel->stencil(grid, out, in, moves->factor, moves->keep, first < 0 ? 0 : first,
                          end < grid->row_count ? end : grid->row_count);
    for (uint32_t i = from->first_patch; i < to->first_patch; i++) {
        mend(grid, moves, move, &grid->patches[i], out, in);
    }
    for (uint32_t i = from->first_cleared; i < to->first_cleared; i++) {
        out[grid->cleared[i]] = 0;
    }
    for (uint32_t i = from->first_ghost; i < to->first_ghost; i++) {
        out[grid->ghosts[i].to] = out[grid->ghosts[i].from];
    }
    if (moves->trace && moves->probe.row >= first && moves->probe.row < end) {
        moves->trace[move] = out[moves->probe.cell];
    }
    if (moves->shares && moves->shares[move] != 0) {
        size_t cell = from->first_cell;
        grid->kernel->blend(moves->sum + cell, moves->shares[move], out + cell, 1,
                            to->first_cell - cell);
        if (moves->size) {
            grid->kernel->add_size(moves->size + cell, moves->shares[move], out + cell,
                                   to->first_cell - cell);
        }
    }
}

static void run_pass(pipeline *self, int pass) {
    const kw_grid *grid = self->grid;
    int32_t top = -grid->reach;
    int32_t bottom = grid->row_count + grid->reach;
    int first_move = pass * self->depth;
    int depth = (int)kw_min(self->depth, self->moves->count - first_move);
    for (int32_t row = top; row - (depth - 1) * grid->lag < bottom; row += self->band) {
        int needed = row + self->band + self->depth * grid->lag;
        for (int spins = 0; pass > 0 && atomic_load_explicit(&self->reached[pass - 1],
                                                             memory_order_acquire) < needed;
             spins++) {
            if (spins >= SPINS) {
                kw_yield();
                spins = 0;
            }
        }
        for (int i = 0; i < depth; i++) {
            int32_t first = (int32_t)kw_max(row - i * grid->lag, top);
            int32_t end = (int32_t)kw_min(row - i * grid->lag + self->band, bottom);
            if (first < end) {
                move_rows(grid, self->moves, first_move + i, first, end);
            }
        }
        atomic_store_explicit(&self->reached[pass], row + self->band, memory_order_release);
    }
    atomic_store_explicit(&self->reached[pass], INT32_MAX, memory_order_release);
}

static void run_passes(void *context, int worker) {
    (void)worker;
    pipeline *self = context;
    for (int pass; (pass = self->next_pass++) * self->depth < self->moves->count;) {
        run_pass(self, pass);
    }
}

static void run_tiled(const kw_grid *grid, const kw_moves *moves, int threads) {
    double boards = 2 + (moves->sum != NULL) + (moves->size != NULL);
    double row_bytes =
        boards * sizeof(double) * (grid->rows[1].first_cell - grid->rows[0].first_cell);
    pipeline self = {.grid = grid, .moves = moves};
    self.band = KW_ROWS_AT_ONCE * (int)ceil(BAND_BYTES / row_bytes / KW_ROWS_AT_ONCE);
    double depth = fmin((TILE_BYTES / row_bytes - self.band) / grid->lag, DEEPEST);
    /* Each thread needs a pass of its own, and room for it on the board. */
    depth = fmin(fmax(depth, 4), fmin(moves->count, grid->row_count / (8.0 * grid->lag)) / threads);
    int passes = threads * (int)ceil(moves->count / fmax(depth, 1) / threads);
    self.depth = (moves->count + passes - 1) / passes;
    for (int pass = 0; pass < KW_MOST_MOVES; pass++) {
        atomic_init(&self.reached[pass], INT32_MIN);
    }
    kw_run_workers(threads, run_passes, &self);
}

static bool is_narrow_knight(const kw_grid *grid, const kw_moves *moves) {
    return grid->kernel->narrow_knight && grid->knight && grid->rows->end <= KW_NARROW_COLS &&
           grid->problem.group == KW_MIRRORS && grid->problem.edge == KW_FALL &&
           grid->patch_count + grid->cleared_count == 0 && moves->keep == 0 && !moves->trace &&
           !moves->shares;
}

void kw_grid_advance(kw_grid *grid, const kw_moves *moves, int threads) {
    if (is_narrow_knight(grid, moves)) {
        grid->kernel->narrow_knight(grid, moves);
    } else if (grid->lag > 0 && moves->count > 1 &&
               2 * sizeof(double) * (double)grid->cells > UNTILED_BYTES) {
        run_tiled(grid, moves, threads);
    } else {
        for (int move = 0; move < moves->count; move++) {
            move_rows(grid, moves, move, -grid->reach, grid->row_count + grid->reach);
        }
    }
    if (moves->count % 2 == 1) {
        double *newest = grid->before;
        grid->before = grid->now;
        grid->now = newest;
    }
}

int kw_grid_threads(const kw_grid *grid, const kw_run *run) {
    double room = grid->lag > 0 ? grid->row_count / (16.0 * grid->lag) : 1;
    return kw_run_threads(run, fmin((double)grid->cells / CELLS_PER_THREAD, room));
}
