/* `duration` and k = inf on a large board: conjugate gradients on (I - A) x = b.
 *
 * The iteration is not trusted. Its result is kept in double-double, and so is the residual r that
 * checks it. With t the durations, (I - A)^-1 is non-negative and maps 1 to t, so the error of x on
 * each square is at most max|r| t. A residual below 1 for t itself proves that every walk ends. */
#include <stdlib.h>
#include <string.h>

#include "spectral/space.h"
#include "spectral/spectral.h"

/* ZEROS and the board after it are never written, and so take no memory. */
enum { ONES, ZEROS, ZEROS_LOW, RESIDUAL, STEP, DURATION, DURATION_LOW, SECOND, SECOND_LOW, BOARDS };
enum { MOST_ROUNDS = 8 };

typedef struct {
    kw_space space;
    uint8_t *reached; /* or NULL if every square matters */
    double most_steps;
    double duration_residual, second_residual;
} solver;

/* Solves (I - A) STEP = RESIDUAL, until the residual has shrunk by `reduction`. */
static kw_status iterate(solver *self, double reduction) {
    kw_space *space = &self->space;
    const kw_grid *grid = space->grid;
    double *step = kw_spare(space, STEP);
    double *residual = kw_spare(space, RESIDUAL);
    double *direction = grid->now;
    double *image = grid->before;
    memset(step, 0, grid->cells * sizeof *step);
    kw_space_copy(space, direction, residual);
    double size = kw_space_dot(space, residual, residual);
    double goal = size * reduction * reduction;
    kw_status status = KW_OK;
    while (size > goal && status == KW_OK) {
        kw_space_copy(space, image, direction);
        kw_space_move(space, image, direction, -1 / grid->weight, -1, 0);
        double curvature = kw_space_dot(space, direction, image);
        if (!(curvature > 1e-15 * size) || space->sweeps > self->most_steps) {
            return KW_UNCERTAIN; /* some walk may never end */
        }
        grid->kernel->blend(step, size / curvature, direction, 1, grid->row_cells);
        grid->kernel->blend(residual, -size / curvature, image, 1, grid->row_cells);
        double smaller = kw_space_dot(space, residual, residual);
        grid->kernel->blend(direction, 1, residual, smaller / size, grid->row_cells);
        size = smaller;
        status = kw_space_tick(space, 1);
    }
    return status;
}

/* Sets RESIDUAL to b + A x - x and returns its largest size. The boards b and x have their low
 * parts after them. A goal's slot feeds no square, so it is simply set to what it should be. */
static double check(solver *self, size_t board, size_t constants, double unit) {
    const kw_space *space = &self->space;
    const kw_grid *grid = space->grid;
    double *x = kw_spare(space, board);
    double *x_low = kw_spare(space, board + 1);
    const double *b = kw_spare(space, constants);
    const double *b_low = kw_spare(space, constants + 1);
    double *residual = kw_spare(space, RESIDUAL);
    kw_space_move_precisely(space, grid->now, grid->before, x, x_low, unit);
    for (size_t cell = 0; cell < grid->cells; cell++) {
        kw_pair right = kw_pair_add((kw_pair){grid->now[cell], grid->before[cell]},
                                    (kw_pair){b[cell], b_low[cell]});
        if (cell >= grid->row_cells) {
            x[cell] = right.high;
            x_low[cell] = right.low;
        }
        residual[cell] = kw_pair_subtract(right, (kw_pair){x[cell], x_low[cell]}).high;
    }
    if (self->reached) {
        kw_flood_mask(space, self->reached, residual);
    }
    double size = grid->kernel->largest(x, grid->cells);
    return grid->kernel->largest(residual, grid->cells) + 32 * KW_PAIR_ROUNDOFF * size;
}

static kw_status solve(solver *self, size_t board, size_t constants, double unit, double wanted,
                       double *residual) {
    const kw_grid *grid = self->space.grid;
    double *x = kw_spare(&self->space, board);
    double *x_low = x + grid->cells;
    const double *step = kw_spare(&self->space, STEP);
    kw_status status = KW_OK;
    for (int round = 0; status == KW_OK; round++) {
        *residual = check(self, board, constants, unit);
        if (*residual <= wanted || round == MOST_ROUNDS) {
            return *residual < 0.5 ? KW_OK : KW_UNCERTAIN;
        }
        /* Doubles carry one round some nine digits; more are spread evenly over rounds. */
        double digits = log10(*residual / wanted) + 1;
        status = iterate(self, pow(10, -digits / ceil(digits / 9)));
        for (size_t cell = 0; cell < grid->row_cells; cell++) {
            kw_pair sum = kw_pair_add((kw_pair){x[cell], x_low[cell]}, kw_pair_of(step[cell]));
            x[cell] = sum.high;
            x_low[cell] = sum.low;
        }
    }
    return status;
}

static kw_pair read_cell(const solver *self, size_t board, kw_square square) {
    size_t cell = kw_grid_probe(self->space.grid, square).cell;
    return (kw_pair){kw_spare(&self->space, board)[cell], kw_spare(&self->space, board + 1)[cell]};
}

static kw_approx conclude(const solver *self, kw_pair duration, kw_pair second) {
    const kw_task *task = self->space.run->problem->task;
    double doubt = self->duration_residual / (1 - self->duration_residual);
    double second_error = self->second_residual * duration.high * (1 + doubt);
    kw_pair value = second;
    double error = second_error;
    if (task->question == KW_STAY) {
        return (kw_approx){0};
    }
    if (kw_task_has(task, KW_VARIANCE)) {
        /* The second solution is the mean of T (T + 1) / 2. */
        value = kw_pair_subtract(kw_pair_add(second, second),
                                 kw_pair_add(duration, kw_pair_multiply(duration, duration)));
        error = 2 * (second_error + doubt * second.high) +
                (doubt + 4 * KW_PAIR_ROUNDOFF) * duration.high * (1 + 3 * duration.high);
    } else if (task->question == KW_DURATION) {
        value = duration;
        error = doubt * duration.high;
    }
    return (kw_approx){kw_real_of_pair(value.high > 0 ? value : kw_pair_of(0)), kw_real_of(error)};
}

static kw_approx value_at(void *context, kw_square square) {
    return conclude(context, read_cell(context, DURATION, square),
                    read_cell(context, SECOND, square));
}

static kw_status report(solver *self) {
    kw_run *run = self->space.run;
    const kw_task *task = run->problem->task;
    if (task->from == KW_FROM_EACH) {
        return kw_report_board(run, KW_INFINITE, value_at, self);
    }
    if (task->from == KW_FROM_SQUARE) {
        return kw_report_value(run, KW_INFINITE, value_at(self, task->start));
    }
    kw_pair duration = {0, 0};
    kw_pair second = {0, 0};
    kw_pair squares = {0, 0};
    for (kw_square square = KW_BEFORE_SQUARES; kw_problem_next(run->problem, &square);) {
        kw_pair alike = kw_pair_of(kw_problem_orbit(run->problem, square));
        duration =
            kw_pair_add(duration, kw_pair_multiply(alike, read_cell(self, DURATION, square)));
        second = kw_pair_add(second, kw_pair_multiply(alike, read_cell(self, SECOND, square)));
        squares = kw_pair_add(squares, alike);
    }
    return kw_report_value(
        run, KW_INFINITE,
        conclude(self, kw_pair_divide(duration, squares), kw_pair_divide(second, squares)));
}

static double expected_steps(const kw_problem *problem, const kw_outlook *outlook) {
    double digits = problem->task->question == KW_STAY        ? 3
                    : problem->task->question != KW_DURATION  ? 30
                    : kw_task_has(problem->task, KW_VARIANCE) ? 36
                                                              : 15;
    return 10 + 0.65 * digits / sqrt(fmin(outlook->gap / 3, 0.5));
}

static kw_status answer(solver *self) {
    kw_space *space = &self->space;
    const kw_problem *problem = space->run->problem;
    const kw_task *task = problem->task;
    kw_outlook outlook;
    kw_outlook_of(problem, &outlook);
    space->planned = expected_steps(problem, &outlook);
    self->most_steps = 30 * space->planned;
    if (task->from == KW_FROM_SQUARE && !kw_block_is_empty(problem->marked)) {
        self->reached = kw_flood_from_square(space, task->start);
        if (!self->reached) {
            return KW_NO_MEMORY;
        }
    }
    double *ones = kw_spare(space, ONES);
    for (kw_square square = KW_BEFORE_SQUARES; kw_problem_next(&space->grid->problem, &square);) {
        ones[kw_grid_probe(space->grid, square).cell] = 1;
    }
    kw_grid_mirror(space->grid, ones);

    bool variance = kw_task_has(task, KW_VARIANCE);
    double wanted = variance ? 1e-17 : task->question == KW_DURATION ? 1e-13 : 0.1;
    kw_status status = solve(self, DURATION, ONES, 0, wanted, &self->duration_residual);
    if (status == KW_OK && variance) {
        status = solve(self, SECOND, DURATION, 0, 1e-15, &self->second_residual);
    } else if (status == KW_OK && kw_task_wants_endings(task)) {
        status = solve(self, SECOND, ZEROS, 1, 1e-28, &self->second_residual);
    }
    return status == KW_OK ? report(self) : status;
}

kw_status kw_gradients_run(kw_run *run) {
    kw_grid grid;
    solver self = {0};
    kw_status status = kw_grid_open(&grid, run);
    status = status == KW_OK ? kw_space_open(&self.space, run, &grid, BOARDS) : status;
    status = status == KW_OK ? answer(&self) : status;
    free(self.reached);
    kw_space_close(&self.space);
    kw_grid_close(&grid);
    return status;
}

const char *kw_gradients_estimate(const kw_problem *problem, kw_cost *cost) {
    kw_outlook outlook;
    const char *objection = kw_outlook_of(problem, &outlook);
    if (!objection) {
        kw_grid_size size = outlook.size;
        bool one_solution =
            problem->task->question == KW_DURATION && !kw_task_has(problem->task, KW_VARIANCE);
        /* Each step passes over four boards, which soon outgrow the cache. */
        double cell_seconds = size.cells > 3e4 ? 2.6e-9 : 0.9e-9;
        cost->seconds =
            20e-6 + size.setup_seconds + 100e-9 * size.cells +
            expected_steps(problem, &outlook) * (size.move_seconds + cell_seconds * size.cells);
        cost->bytes =
            size.bytes + size.cells * (4 + 8.0 * (one_solution ? BOARDS - 4 : BOARDS - 2));
    }
    return objection;
}
