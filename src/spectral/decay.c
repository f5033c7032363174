/* `decay` on a large board: the largest eigenvalue, straight from Lanczos's iteration. */
#include <stdlib.h>

#include "spectral/space.h"
#include "spectral/spectral.h"

#define SETTLED_RESIDUAL 2e-14

static bool settled(const void *context, const kw_spectrum *now, const kw_spectrum *before) {
    (void)context;
    (void)before;
    return now->residual < SETTLED_RESIDUAL;
}

static bool needs_flood(const kw_task *task, const kw_outlook *outlook) {
    return !outlook->plain && (task->from == KW_FROM_SQUARE || task->from == KW_FROM_EACH);
}

/* Leaves a positive value on the squares that matter, and so a share of each top eigenvector. */
static kw_status keep_what_matters(const kw_space *space) {
    const kw_task *task = space->run->problem->task;
    double *ones = space->grid->now;
    uint8_t *reached = task->from == KW_FROM_SQUARE ? kw_flood_from_square(space, task->start)
                                                    : kw_flood_from_board(space, ones);
    if (!reached) {
        return KW_NO_MEMORY;
    }
    kw_flood_mask(space, reached, ones);
    kw_status status = KW_OK;
    if (task->from == KW_FROM_EACH) {
        /* One value serves all squares only if they all lead to the same ones. */
        bool connected = false;
        uint8_t *part = kw_flood_from_within(space, reached, &connected);
        status = !part                                   ? KW_NO_MEMORY
                 : connected && !(task->marks & KW_GOAL) ? KW_OK
                                                         : KW_UNCERTAIN;
        free(part);
    }
    free(reached);
    return status;
}

static kw_approx everywhere(void *value, kw_square square) {
    (void)square;
    return *(const kw_approx *)value;
}

static double expected_steps(const kw_outlook *outlook) {
    return 10 + 16 / sqrt(outlook->gap);
}

static double step_seconds(const kw_outlook *outlook) {
    return outlook->size.move_seconds + 0.4e-9 * outlook->size.cells + 5e-6;
}

static kw_status find_decay(kw_space *space) {
    kw_run *run = space->run;
    kw_outlook outlook;
    kw_outlook_of(run->problem, &outlook);
    space->planned = expected_steps(&outlook);
    kw_lanczos_goal goal = {
        .most_steps = (int)fmin(50 * space->planned, 1e8), .check_ratio = 0.02, .settled = settled};
    kw_spectrum spectrum;
    kw_status status = needs_flood(run->problem->task, &outlook) ? keep_what_matters(space) : KW_OK;
    status = status == KW_OK ? kw_lanczos(space, &goal, &spectrum) : status;
    if (status != KW_OK || spectrum.top < 1e-7) {
        return status == KW_OK ? KW_UNCERTAIN : status;
    }
    double error = 2 * spectrum.residual + 8 * KW_ROUNDOFF * (4 + sqrt(spectrum.steps));
    kw_approx decay = {kw_real_of(fmin(spectrum.top, 1)), kw_real_of(error)};
    return kw_task_wants_board(run->problem->task)
               ? kw_report_board(run, KW_INFINITE, everywhere, &decay)
               : kw_report_value(run, KW_INFINITE, decay);
}

kw_status kw_decay_run(kw_run *run) {
    kw_grid grid;
    kw_space space = {0};
    kw_status status = kw_grid_open(&grid, run);
    status = status == KW_OK ? kw_space_open(&space, run, &grid, 0) : status;
    status = status == KW_OK ? find_decay(&space) : status;
    kw_space_close(&space);
    kw_grid_close(&grid);
    return status;
}

const char *kw_decay_estimate(const kw_problem *problem, kw_cost *cost) {
    kw_outlook outlook;
    const char *objection = kw_outlook_of(problem, &outlook);
    if (!objection) {
        bool floods = needs_flood(problem->task, &outlook);
        cost->seconds = outlook.size.setup_seconds +
                        expected_steps(&outlook) * step_seconds(&outlook) +
                        (floods ? kw_flood_seconds(problem) : 0);
        cost->bytes = outlook.size.bytes + outlook.size.cells * (floods ? 14 : 4);
    }
    return objection;
}
