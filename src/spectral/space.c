#include "spectral/space.h"

#include <stdlib.h>
#include <string.h>

kw_status kw_space_open(kw_space *space, kw_run *run, kw_grid *grid, size_t spare_boards) {
    *space = (kw_space){
        .run = run, .grid = grid, .squares = kw_problem_folded_area(&grid->problem), .planned = 1};
    space->weights = kw_grid_weights(grid, false);
    space->boards = kw_grid_boards(grid, spare_boards, &space->storage);
    return space->weights && space->boards ? KW_OK : KW_NO_MEMORY;
}

void kw_space_close(kw_space *space) {
    free(space->weights);
    free(space->storage);
}

kw_status kw_space_tick(kw_space *space, double sweeps) {
    space->sweeps += sweeps;
    return kw_run_tick(space->run, sweeps * space->squares, space->sweeps / space->planned);
}

double kw_space_dot(const kw_space *space, const double *x, const double *y) {
    return space->grid->kernel->dot(space->weights, x, y, space->grid->row_cells);
}

void kw_space_copy(const kw_space *space, double *to, const double *from) {
    memcpy(to, from, space->grid->cells * sizeof *to);
}

void kw_space_move(const kw_space *space, double *out, double *in, double factor, double keep,
                   double unit) {
    kw_grid view = *space->grid;
    view.now = in;
    view.before = out;
    kw_grid_advance(&view, &(kw_moves){.count = 1, .factor = factor, .keep = keep, .units = &unit},
                    1);
}

static inline kw_pair add_term(kw_pair sum, double weight, const double *high, const double *low,
                               ptrdiff_t cell) {
    kw_pair term = {high[cell], low ? low[cell] : 0};
    if (weight != 1) {
        term = kw_pair_multiply(term, kw_pair_of(weight));
    }
    kw_pair total = kw_pair_sum(sum.high, term.high);
    return (kw_pair){total.high, sum.low + (total.low + term.low)};
}

void kw_space_move_precisely(const kw_space *space, double *high, double *low,
                             const double *in_high, const double *in_low, double unit) {
    const kw_grid *grid = space->grid;
    kw_pair share = kw_pair_divide(kw_pair_of(1), kw_pair_of(grid->weight));
    size_t next_patch = 0;
    for (const kw_row *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        for (ptrdiff_t col = row->first; col < row->end; col++) {
            ptrdiff_t cell = row->origin + col;
            kw_pair sum = {0, 0};
            for (const kw_tap *tap = grid->taps; tap < grid->taps + grid->tap_count; tap++) {
                sum = add_term(sum, tap->weight, in_high, in_low,
                               row[tap->rows].origin + col + tap->cols);
            }
            sum = kw_pair_sum(sum.high, sum.low);
            if (next_patch < grid->patch_count && grid->patches[next_patch].cell == cell) {
                const kw_patch *patch = &grid->patches[next_patch++];
                sum = kw_pair_add(add_term(sum, patch->self, in_high, in_low, cell),
                                  kw_pair_of(patch->source * unit));
                sum = kw_pair_divide(sum, kw_pair_of(patch->divisor));
                cell = patch->store;
            } else {
                sum = kw_pair_multiply(sum, share);
            }
            high[cell] = sum.high;
            low[cell] = sum.low;
        }
    }
    for (size_t i = 0; i < grid->cleared_count; i++) {
        high[grid->cleared[i]] = low[grid->cleared[i]] = 0;
    }
    kw_grid_mirror(grid, high);
    kw_grid_mirror(grid, low);
}

double kw_noise(uint64_t seed, size_t cell) {
    uint64_t mixed = (seed << 40 | cell) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return (double)(int64_t)(mixed >> 11) * 0x1p-52 - 1;
}

const char *kw_outlook_of(const kw_problem *problem, kw_outlook *outlook) {
    const kw_task *task = problem->task;
    const kw_piece *piece = &task->piece;
    const char *objection = kw_grid_measure(problem, &outlook->size);
    if (!objection && problem->last_step == KW_INFINITE && !kw_task_is_finite(task) &&
        kw_block_area(problem->region) > 1e15) {
        return "the walk can reach endlessly many squares";
    }
    if (objection || !kw_piece_is_reversible(piece)) {
        return objection ? objection : "it needs each move to have an opposite of the same weight";
    }
    double spread[2] = {0, 0};
    for (const kw_move *leap = piece->leaps; leap < piece->leaps + piece->count; leap++) {
        spread[0] += (double)(leap->weight * leap->rows * leap->rows) / (double)piece->weight;
        spread[1] += (double)(leap->weight * leap->cols * leap->cols) / (double)piece->weight;
    }
    /* Along each axis the walk is like diffusion, whose modes are sines. */
    int64_t sides[2] = {kw_block_rows(problem->region), kw_block_cols(problem->region)};
    outlook->loss = 0;
    outlook->gap = 0.5;
    for (size_t axis = 0; axis < 2; axis++) {
        double loss = sides[axis] == 1 ? 0 : spread[axis] * 4.93 / pow((double)sides[axis] + 1, 2);
        bool mirrored = kw_group_has(problem->group, KW_FLIP_ROWS << axis);
        outlook->loss += problem->edge == KW_FALL ? loss : 0;
        outlook->gap = loss > 0 ? fmin(outlook->gap, loss * (mirrored ? 6 : 2)) : outlook->gap;
    }
    outlook->plain = piece->count == 8 && piece->weight == 8 && piece->group == KW_ALL_SYMMETRY &&
                     piece->leaps[0].rows == -2 && piece->leaps[0].cols == -1 &&
                     problem->edge == KW_FALL && kw_block_is_empty(problem->marked) &&
                     !(task->marks & KW_TARGET) &&
                     (task->question == KW_STAY || task->question == KW_DECAY) &&
                     kw_min(sides[0], sides[1]) >= 5;
    return NULL;
}
