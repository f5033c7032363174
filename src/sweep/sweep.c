#include "sweep/sweep.h"

#include <stdlib.h>

#include "sweep/kernel.h"

/* Weights are whole numbers, so no move makes a positive cell smaller than the smallest before it.
 * Underflow can thus happen only on rescaling, where it is seen. */
enum { RESTING_EXPONENT = 440, HIGHEST_EXPONENT = 940 };
#define LEAST_CELL 0x1p-1000

/* Once a board has settled, each move would round the same way and errors would grow like k. A
 * factor with a messy mantissa keeps them random. The first moves go without, and stay exact while
 * the counts fit a double. */
#define DITHER 1.0471975511965976
enum { PLAIN_MOVES = 128 };

#define CELLS_BETWEEN_REPORTS 2e9

kw_status kw_sweep_open(kw_sweep *sweep, kw_run *run, bool last_move) {
    const kw_task *task = run->problem->task;
    *sweep = (kw_sweep){.run = run,
                        .scale = {{1, 0}, 0},
                        .unit = kw_task_wants_endings(task),
                        .last_move = last_move,
                        .headroom = HIGHEST_EXPONENT};
    kw_grid *grid = &sweep->grid;
    kw_status status = kw_grid_open(grid, run);
    if (status != KW_OK) {
        return status;
    }
    sweep->threads = kw_grid_threads(grid, run);
    if (task->from == KW_FROM_SQUARE) {
        sweep->start = kw_grid_probe(grid, task->start);
    } else if (task->from == KW_FROM_ANY) {
        sweep->start_weights = kw_grid_weights(grid, true);
        if (!sweep->start_weights) {
            return KW_NO_MEMORY;
        }
        double squares = 0;
        for (size_t cell = 0; cell < grid->cells; cell++) {
            squares += sweep->start_weights[cell];
        }
        sweep->scale = kw_real_divide(sweep->scale, kw_real_of(squares));
    }
    return KW_OK;
}

void kw_sweep_close(kw_sweep *sweep) {
    free(sweep->start_weights);
    kw_grid_close(&sweep->grid);
}

void kw_sweep_rescale(kw_sweep *sweep, int exponent) {
    kw_grid *grid = &sweep->grid;
    double largest = fmax(grid->kernel->largest(grid->now, grid->cells), sweep->unit);
    int shift = largest > 0 ? (int)kw_min(exponent - ilogb(largest), HIGHEST_EXPONENT) : 0;
    sweep->scale = kw_real_multiply(sweep->scale, kw_real_power(kw_real_of(2), -shift));
    sweep->unit = ldexp(sweep->unit, shift);
    sweep->headroom = HIGHEST_EXPONENT - exponent;
    if (grid->kernel->rescale(grid->now, ldexp(1, shift), LEAST_CELL, grid->cells)) {
        /* Chances never grow, though those of many squares may come together on one. */
        double spread = KW_SYMMETRIES * (double)grid->cells * grid->weight;
        sweep->lost = kw_real_add(sweep->lost, kw_real_times(sweep->scale, LEAST_CELL * spread));
    }
}

double kw_sweep_observe(const kw_sweep *sweep, const double *board) {
    const kw_grid *grid = &sweep->grid;
    return sweep->start_weights ? grid->kernel->dot(sweep->start_weights, board, NULL, grid->cells)
                                : board[sweep->start.cell];
}

static double error_after(const kw_sweep *sweep, int64_t k) {
    const kw_grid *grid = &sweep->grid;
    const kw_piece *piece = &grid->problem.task->piece;
    double moves = (double)k;
    double summing = sweep->start_weights ? 40 * KW_ROUNDOFF : 0;
    if (grid->problem.edge != KW_LEGAL && k <= PLAIN_MOVES && moves * log2(grid->weight) <= 53) {
        bool dyadic = (piece->weight & (piece->weight - 1)) == 0;
        return summing + (dyadic ? 0 : PLAIN_MOVES * KW_PAIR_ROUNDOFF);
    }
    /* Roundings add up like a random walk; this is some seven standard deviations of it. */
    double taps = (double)grid->tap_count;
    double per_move = (grid->knight ? 5.2 : 4.5 + 0.3 * taps) +
                      (grid->problem.edge == KW_LEGAL ? 2 + taps / 2 : 0);
    double drift = fmin(moves, PLAIN_MOVES) * (1 + taps / 8) / 4;
    /* A one-way move may bring a square a term so small that it is dropped every time. */
    if (!kw_piece_is_reversible(piece)) {
        drift += moves * (piece->weight > 4 * (int64_t)piece->count ? 1 : 1.0 / 32);
    }
    return summing + KW_ROUNDOFF * (2 + per_move * sqrt(moves) + drift);
}

double kw_sweep_error(const kw_sweep *sweep) {
    return error_after(sweep, sweep->k);
}

static kw_approx chance(const kw_sweep *sweep, double cell, kw_real scale, double error) {
    kw_approx result = kw_approx_relative(kw_real_times(scale, cell), error);
    result.error =
        kw_real_add(result.error, kw_real_add(sweep->lost, kw_real_of(sweep->grid.problem.lost)));
    return result;
}

/* How many moves can be made in one go. */
static int stretch(kw_sweep *sweep, int64_t last, double bits_per_move) {
    if (sweep->headroom < bits_per_move * (double)kw_min(last - sweep->k, 16)) {
        kw_sweep_rescale(sweep, RESTING_EXPONENT);
    }
    double moves = fmin(sweep->headroom / bits_per_move,
                        16 + CELLS_BETWEEN_REPORTS / (double)sweep->grid.cells);
    int64_t end = sweep->k < PLAIN_MOVES ? kw_min(last, PLAIN_MOVES) : last;
    return (int)kw_min(end - sweep->k, (int64_t)fmin(moves, KW_MOST_MOVES));
}

static kw_colour colour_that_matters(const kw_sweep *sweep) {
    if (!sweep->one_value) {
        return KW_ALL_SQUARES;
    }
    int64_t col = sweep->start.cell - sweep->grid.rows[sweep->start.row].origin;
    int64_t moves_left = sweep->grid.problem.last_step - sweep->k;
    return (sweep->start.row + col + moves_left) % 2 == 0 ? KW_EVEN_SQUARES : KW_ODD_SQUARES;
}

/* Makes one stretch of moves. With a sink, it gets the value after each. */
static kw_status advance(kw_sweep *sweep, int64_t last, kw_value_sink *sink, void *context) {
    kw_grid *grid = &sweep->grid;
    double units[KW_MOST_MOVES];
    double trace[KW_MOST_MOVES];
    double factor = sweep->k < PLAIN_MOVES ? 1 : DITHER;
    double bits_per_move = log2(grid->weight) + 0.1;
    kw_moves moves = {
        .count = stretch(sweep, sink && sweep->start_weights ? sweep->k + 1 : last, bits_per_move),
        .factor = factor,
        .units = sweep->unit > 0 ? units : NULL,
        .trace = sink ? trace : NULL,
        .probe = sweep->start,
        .colour = colour_that_matters(sweep)};
    for (int move = 0; moves.units && move < moves.count; move++) {
        units[move] = sweep->unit;
        sweep->unit = sweep->last_move ? 0 : sweep->unit * grid->weight * factor;
    }
    kw_grid_advance(grid, &moves, sweep->threads);
    sweep->headroom -= moves.count * bits_per_move;

    kw_real shrink = kw_real_divide(kw_real_of(1), kw_real_times(kw_real_of(grid->weight), factor));
    kw_status status = KW_OK;
    kw_real scale = sweep->scale;
    for (int move = 0; sink && move < moves.count && status == KW_OK; move++) {
        int64_t k = sweep->k + move + 1;
        double cell = sweep->start_weights ? kw_sweep_observe(sweep, grid->now) : trace[move];
        scale = kw_real_multiply(scale, shrink);
        status = sink(context, k, chance(sweep, cell, scale, error_after(sweep, k)));
    }
    sweep->scale = kw_real_multiply(sweep->scale, kw_real_power(shrink, moves.count));
    sweep->k += moves.count;
    return status;
}

kw_status kw_sweep_to(kw_sweep *sweep, int64_t first, int64_t last, double share,
                      kw_value_sink *sink, void *context) {
    double squares = kw_problem_folded_area(&sweep->grid.problem);
    kw_status status = KW_OK;
    for (bool reported = !sink; status == KW_OK && (sweep->k < last || !reported);) {
        int64_t before = sweep->k;
        if (sweep->k >= first && !reported) {
            double cell = kw_sweep_observe(sweep, sweep->grid.now);
            status =
                sink(context, sweep->k, chance(sweep, cell, sweep->scale, kw_sweep_error(sweep)));
            reported = true;
        } else {
            status = advance(sweep, reported ? last : first, reported ? sink : NULL, context);
        }
        if (status == KW_OK && sweep->k > before) {
            double done = (double)sweep->k / (double)last;
            status = kw_run_tick(sweep->run, squares * (double)(sweep->k - before), share * done);
        }
    }
    return status;
}

static kw_status report_value(void *run, int64_t k, kw_approx value) {
    return kw_report_value(run, k, value);
}

typedef struct {
    const kw_sweep *sweep;
    double error;
} board_view;

static kw_approx chance_at(void *context, kw_square square) {
    const board_view *view = context;
    const kw_grid *grid = &view->sweep->grid;
    kw_probe probe = kw_grid_probe(grid, square);
    return chance(view->sweep, grid->now[probe.cell] * probe.factor, view->sweep->scale,
                  view->error);
}

kw_status kw_sweep_run(kw_run *run) {
    const kw_problem *problem = run->problem;
    int64_t last = problem->last_step;
    kw_sweep sweep;
    kw_status status = kw_sweep_open(&sweep, run, kw_task_has(problem->task, KW_LAST_MOVE));
    if (status == KW_OK && !kw_task_wants_board(problem->task)) {
        sweep.one_value = problem->task->from == KW_FROM_SQUARE && problem->first_step == last;
        status = kw_sweep_to(&sweep, problem->first_step, last, 1, report_value, run);
    } else {
        for (int64_t k = problem->first_step; k <= last && status == KW_OK; k++) {
            status = kw_sweep_to(&sweep, k, k, ((double)k + 1) / ((double)last + 1), NULL, NULL);
            board_view view = {&sweep, kw_sweep_error(&sweep)};
            status = status == KW_OK ? kw_report_board(run, k, chance_at, &view) : status;
        }
    }
    kw_sweep_close(&sweep);
    return status;
}

const char *kw_sweep_estimate(const kw_problem *problem, kw_cost *cost) {
    kw_grid_size size;
    const char *objection = kw_grid_measure(problem, &size);
    if (objection) {
        return objection;
    }
    bool random_start = problem->task->from == KW_FROM_ANY;
    double reading = random_start ? 0.3e-9 * size.cells : 40e-9;
    if (kw_task_wants_board(problem->task) && kw_task_has(problem->task, KW_TOTAL)) {
        reading = 80e-9 * kw_output_count(problem);
    }
    cost->seconds = size.setup_seconds + (double)problem->last_step * size.move_seconds +
                    kw_problem_span(problem) * reading;
    cost->bytes = size.bytes + (random_start ? size.cells * sizeof(float) : 0);
    return NULL;
}
