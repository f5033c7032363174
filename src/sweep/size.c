/* Estimates a grid, and picks the fold: on a small board the ghosts can cost more than they save.
 */
#include "sweep/grid.h"

#define CACHED_CELLS 6e4 /* two boards of this size fit the second-level cache */

static int64_t nearest_turn(int64_t offset, int64_t size) {
    int64_t rest = kw_wrap(offset, size);
    return rest > size / 2 ? rest - size : rest;
}

bool kw_leap_as_tap(const kw_problem *problem, const kw_move *leap, kw_tap *tap) {
    int64_t sign = problem->task->question == KW_WHERE ? -1 : 1;
    int64_t rows = problem->flat_rows ? 0 : sign * leap->rows;
    int64_t cols = problem->flat_cols ? 0 : sign * leap->cols;
    if (problem->edge == KW_WRAP) {
        rows = nearest_turn(rows, kw_block_rows(problem->region));
        cols = nearest_turn(cols, kw_block_cols(problem->region));
    }
    *tap = (kw_tap){(int32_t)rows, (int32_t)cols, (double)leap->weight};
    return kw_abs(rows) < kw_block_rows(problem->region) &&
           kw_abs(cols) < kw_block_cols(problem->region);
}

typedef struct {
    double taps, down, across; /* how many there are, and how far they reach */
} stencil;

static stencil stencil_of(const kw_problem *problem) {
    const kw_piece *piece = &problem->task->piece;
    int64_t count = 0;
    int64_t down = 0;
    int64_t across = 0;
    for (size_t i = 0; i < piece->count; i++) {
        kw_tap tap;
        if (kw_leap_as_tap(problem, &piece->leaps[i], &tap)) {
            count++;
            down = kw_max(down, kw_abs(tap.rows));
            across = kw_max(across, kw_abs(tap.cols));
        }
    }
    return (stencil){(double)count, (double)down, (double)across};
}

/* Squares next to an edge or a mark, where the edge rule or the question makes them special. */
static double patch_count(const kw_problem *problem, stencil shape, double rows, double area) {
    const kw_task *task = problem->task;
    if (problem->edge != KW_WAIT && problem->edge != KW_LEGAL && !kw_task_wants_endings(task) &&
        !(task->marks & KW_GOAL)) {
        return 0;
    }
    double near_marks = task->map ? area / 4 : (double)task->block_count * (shape.taps + 1);
    return fmin(area, 2 * (rows * shape.across + area / rows * shape.down) + near_marks);
}

static kw_grid_size size_under(const kw_problem *original, stencil shape, unsigned group) {
    kw_problem problem = *original;
    problem.group = group;
    double area = kw_problem_folded_area(&problem);
    double cols = (double)kw_block_cols(problem.region);
    bool halved = kw_group_has(group, KW_FLIP_ROWS) || kw_group_has(group, KW_HALF_TURN);
    double rows = ceil((double)kw_block_rows(problem.region) / (halved ? 2 : 1));
    bool slanted = group >> KW_SWAP != 0;
    double lines = slanted ? area / KW_LINE + rows * 0.9 : rows * ceil(area / rows / KW_LINE);
    double ghosts = (slanted ? rows * (shape.down + shape.across) : 0) +
                    (kw_group_has(group, KW_FLIP_COLS) ? rows * shape.across : 0) +
                    (problem.edge == KW_WRAP ? 2 * (rows * shape.across + cols * shape.down) : 0);
    double patches = patch_count(&problem, shape, rows, area);
    bool knight = shape.taps == 8 && shape.down == 2 && shape.across == 2;
    double line_seconds =
        knight ? 1.9e-9 : 0.6e-9 + 0.4e-9 * ceil(shape.taps / KW_TAPS_AT_ONCE) * KW_TAPS_AT_ONCE;

    kw_grid_size size = {.group = group};
    size.cells = (rows + 2 * shape.down) * (lines / rows * KW_LINE + 2 * (shape.across + KW_LINE));
    size.move_seconds = 10e-9 + lines * line_seconds * (size.cells > CACHED_CELLS ? 1.4 : 1) +
                        rows * (knight ? 1.5e-9 : 1e-9 * shape.taps) + ghosts * 0.6e-9 +
                        patches * (problem.edge == KW_LEGAL ? 8e-9 : 2.5e-9);
    size.setup_seconds = 1e-6 + size.cells * (size.cells > CACHED_CELLS ? 6e-9 : 0.5e-9) +
                         ghosts * 15e-9 + patches * shape.taps * 8e-9;
    size.bytes = 2 * size.cells * sizeof(double) + (rows + 2 * shape.down) * sizeof(kw_row) +
                 ghosts * sizeof(kw_ghost) + patches * sizeof(kw_patch) +
                 kw_block_area(problem.marked);
    return size;
}

const char *kw_grid_measure(const kw_problem *problem, kw_grid_size *size) {
    if (problem->task->piece.slides) {
        return "a sliding piece has no fixed pattern of moves";
    }
    stencil shape = stencil_of(problem);
    *size = size_under(problem, shape, problem->group);
    if (size->cells < 4096 && (problem->group & KW_MIRRORS) != problem->group) {
        kw_grid_size upright = size_under(problem, shape, problem->group & KW_MIRRORS);
        bool narrow = kw_block_cols(problem->region) <= INT64_C(2) * KW_NARROW_COLS;
        *size = narrow || upright.move_seconds < size->move_seconds ? upright : *size;
    }
    return NULL;
}
