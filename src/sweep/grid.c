/* Lays a grid out in memory and loads its first board. */
#include "sweep/grid.h"

#include <stdlib.h>

#include "sweep/kernel.h"

static int64_t line_below(int64_t col) {
    return col & -KW_LINE;
}

static int64_t line_above(int64_t col) {
    return line_below(col + KW_LINE - 1);
}

static kw_status list_taps(kw_grid *grid) {
    const kw_piece *piece = &grid->problem.task->piece;
    grid->taps = calloc(piece->count + KW_TAPS_AT_ONCE, sizeof *grid->taps);
    if (!grid->taps) {
        return KW_NO_MEMORY;
    }
    grid->weight = (double)piece->weight;
    unsigned knight_taps = 0;
    for (size_t i = 0; i < piece->count; i++) {
        kw_tap *tap = &grid->taps[grid->tap_count];
        if (kw_leap_as_tap(&grid->problem, &piece->leaps[i], tap)) {
            grid->tap_count++;
            grid->reach = (int32_t)kw_max(grid->reach, kw_abs(tap->rows));
            grid->across = (int32_t)kw_max(grid->across, kw_abs(tap->cols));
            if (kw_abs((int64_t)tap->rows * tap->cols) == 2 && tap->weight == 1) {
                knight_taps |=
                    1U << ((tap->rows > 0) + 2 * (tap->cols > 0) + 4 * (tap->rows % 2 == 0));
            }
        }
    }
    grid->taps[grid->tap_count] = (kw_tap){0};
    grid->knight = knight_taps == 0xff && grid->tap_count == 8;
    return KW_OK;
}

static kw_status list_rows(kw_grid *grid) {
    const kw_problem *problem = &grid->problem;
    int64_t count = kw_block_rows(problem->region);
    if (kw_group_has(problem->group, KW_FLIP_ROWS) || kw_group_has(problem->group, KW_HALF_TURN)) {
        count = (count + 1) / 2;
    }
    kw_row *rows = calloc((size_t)(count + 2 * (int64_t)grid->reach + 1), sizeof *rows);
    if (!rows) {
        return KW_NO_MEMORY;
    }
    grid->rows = rows + grid->reach;
    grid->row_count = (int32_t)count;
    for (int32_t row = 0; row < grid->row_count; row++) {
        int64_t first = 0;
        int64_t last = 0;
        kw_problem_folded_row(problem, problem->region.first_row + row, &first, &last);
        grid->rows[row].first = (int32_t)(first - problem->region.first_col);
        grid->rows[row].end = (int32_t)(last + 1 - problem->region.first_col);
    }
    return KW_OK;
}

/* Gives each row the cells that kernels read: whole lines, around the rows within reach. Rows only
 * narrow on the way down, so the highest of those is the widest. */
static kw_status place_rows(kw_grid *grid) {
    int64_t across = grid->across;
    int64_t cells = 0;
    for (int32_t row = -grid->reach; row <= grid->row_count + grid->reach; row++) {
        kw_row *here = &grid->rows[row];
        here->first_cell = (uint32_t)cells;
        if (kw_grid_is_reflection(grid, row)) {
            here->origin = grid->rows[kw_block_rows(grid->problem.region) - 1 - row].origin;
        } else if (row < grid->row_count + grid->reach) {
            const kw_row *widest =
                &grid->rows[kw_max(row - grid->reach - (KW_ROWS_AT_ONCE - 1), 0)];
            int64_t first = line_below(line_below(widest->first) - across);
            here->origin = (ptrdiff_t)(cells - first);
            cells += line_above(line_above(widest->end) + across) - first;
        }
    }
    grid->row_cells = grid->cells = (size_t)cells;
    return cells < INT32_MAX ? KW_OK : KW_UNCERTAIN;
}

double *kw_grid_boards(const kw_grid *grid, size_t count, void **storage) {
    *storage = calloc(count * grid->cells + KW_LINE, sizeof(double));
    double *boards = *storage;
    return boards ? boards + (KW_LINE - (uintptr_t)boards / sizeof *boards % KW_LINE) % KW_LINE
                  : NULL;
}

void kw_grid_mirror(const kw_grid *grid, double *board) {
    for (size_t i = 0; i < grid->ghost_count; i++) {
        board[grid->ghosts[i].to] = board[grid->ghosts[i].from];
    }
}

static double first_value(const kw_problem *problem, kw_square square) {
    return !(kw_problem_marks(problem, square) & KW_HOLE) && kw_problem_accepts(problem, square);
}

static void load_start(kw_grid *grid) {
    const kw_problem *problem = &grid->problem;
    bool one_square = grid->forward && problem->task->from == KW_FROM_SQUARE;
    if (one_square) {
        grid->now[kw_grid_cell(grid, problem->task->start)] = 1;
    }
    double unmarked = first_value(problem, KW_BEFORE_SQUARES);
    for (int32_t row = 0; row < grid->row_count && !one_square; row++) {
        kw_square square = kw_grid_square(grid, row, 0);
        bool marked =
            square.row >= problem->marked.first_row && square.row <= problem->marked.last_row;
        kw_row span = grid->rows[row];
        double *cells = grid->now + span.origin + span.first;
        for (int32_t i = 0; i < span.end - span.first; i++) {
            cells[i] = unmarked;
        }
        for (int32_t i = 0; marked && i < span.end - span.first; i++) {
            cells[i] = first_value(problem, kw_grid_square(grid, row, span.first + i));
        }
    }
    for (size_t i = 0; i < grid->patch_count; i++) {
        const kw_patch *patch = &grid->patches[i];
        double value = grid->now[patch->cell];
        grid->now[patch->cell] = 0;
        grid->now[patch->store] = grid->forward ? value * grid->weight / patch->divisor : value;
    }
    kw_grid_mirror(grid, grid->now);
}

kw_status kw_grid_open(kw_grid *grid, kw_run *run) {
    *grid =
        (kw_grid){.problem = *run->problem, .forward = run->problem->task->question == KW_WHERE};
    kw_grid_size size;
    kw_grid_measure(run->problem, &size);
    grid->problem.group = size.group;
    kw_status status =
        size.cells < INT32_MAX ? kw_pick_kernel(&grid->kernel, run->message) : KW_UNCERTAIN;
    status = status == KW_OK ? list_taps(grid) : status;
    status = status == KW_OK ? list_rows(grid) : status;
    status = status == KW_OK ? place_rows(grid) : status;
    status = status == KW_OK ? kw_grid_list_exceptions(grid) : status;
    if (status != KW_OK) {
        return status;
    }
    /* An odd number of lines keeps the two boards out of each other's cache sets. */
    grid->cells = (size_t)line_above((int64_t)grid->cells) | KW_LINE;
    grid->now = kw_grid_boards(grid, 2, &grid->storage);
    if (!grid->now) {
        return KW_NO_MEMORY;
    }
    grid->before = grid->now + grid->cells;
    run->answer.kernel = grid->kernel->name;
    load_start(grid);
    return KW_OK;
}

void kw_grid_close(kw_grid *grid) {
    free(grid->taps);
    free(grid->rows ? grid->rows - grid->reach : NULL);
    free(grid->patches);
    free(grid->cleared);
    free(grid->ghosts);
    free(grid->storage);
}

static int compare_cell(const void *cell, const void *patch) {
    uint32_t a = *(const uint32_t *)cell;
    uint32_t b = ((const kw_patch *)patch)->cell;
    return (a > b) - (a < b);
}

kw_probe kw_grid_probe(const kw_grid *grid, kw_square square) {
    square = kw_problem_fold(&grid->problem, square);
    kw_probe probe = {kw_grid_cell(grid, square),
                      (int32_t)(square.row - grid->problem.region.first_row), 1};
    const kw_patch *patch =
        grid->patch_count == 0
            ? NULL
            : bsearch(&probe.cell, grid->patches, grid->patch_count, sizeof *patch, compare_cell);
    if (patch) {
        probe.cell = patch->store;
        probe.factor = grid->forward ? patch->divisor / grid->weight : 1;
    }
    return probe;
}

float *kw_grid_weights(const kw_grid *grid, bool of_starts) {
    float *weights = calloc(grid->cells, sizeof *weights);
    if (!weights) {
        return NULL;
    }
    const kw_problem *problem = &grid->problem;
    for (kw_square square = KW_BEFORE_SQUARES; kw_problem_next(problem, &square);) {
        bool counts = of_starts || !(kw_problem_marks(problem, square) & KW_GOAL);
        weights[kw_grid_cell(grid, square)] =
            counts ? (float)(kw_problem_orbit(problem, square) * (of_starts ? 1 : grid->weight))
                   : 0;
    }
    for (size_t i = 0; i < grid->patch_count; i++) {
        const kw_patch *patch = &grid->patches[i];
        double weight = weights[patch->cell];
        weights[patch->cell] = 0;
        weights[patch->store] =
            (float)(of_starts ? weight : weight / grid->weight * patch->divisor);
    }
    return weights;
}
