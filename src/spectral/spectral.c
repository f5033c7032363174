/* The method `spectral`: a few plain moves, then polynomials, then the largest eigenvalue. */
#include "spectral/spectral.h"

#include "spectral/filter.h"
#include "spectral/tail.h"

typedef struct {
    kw_run *run;
    kw_filter filter;
    kw_tail tail; /* its sums are kept from the first move on */
    bool total;
} method;

static bool is_cumulative(const kw_task *task) {
    return kw_task_wants_endings(task) && !kw_task_has(task, KW_LAST_MOVE);
}

/* Plain moves take the sharp edges off the board. The polynomials would ring on those, and a small
 * value in a corner would be the difference of large terms. */
static int64_t plain_moves(const kw_problem *problem) {
    double side = (double)kw_max(kw_block_rows(problem->region), kw_block_cols(problem->region));
    return kw_min(problem->last_step,
                  8 + (int64_t)fmin(side, 2 * sqrt((double)problem->last_step)));
}

/* The first k whose term is needed. */
static int64_t first_term(const kw_problem *problem) {
    return is_cumulative(problem->task) ? 0 : problem->first_step;
}

static kw_status deliver(method *self, int64_t k) {
    const kw_problem *problem = self->run->problem;
    kw_approx value = self->tail.parts[self->total             ? KW_TOTAL_SO_FAR
                                       : self->tail.cumulative ? KW_RUNNING_SUM
                                                               : KW_TERM];
    value.error = kw_real_add(
        value.error, kw_real_of(problem->lost * (self->total ? kw_problem_span(problem) : 1)));
    if (self->total) {
        return k == problem->last_step ? kw_report_total(self->run, value) : KW_OK;
    }
    return kw_report_value(self->run, k, value);
}

/* Takes the chance of staying for k moves, or of ending on move k itself. */
static kw_status take_term(void *context, int64_t k, kw_approx term) {
    method *self = context;
    kw_approx *parts = self->tail.parts;
    parts[KW_TERM] = term;
    parts[KW_RUNNING_SUM] = kw_approx_add(parts[KW_RUNNING_SUM], term);
    if (k < self->run->problem->first_step) {
        return KW_OK;
    }
    parts[KW_TOTAL_SO_FAR] = kw_approx_add(parts[KW_TOTAL_SO_FAR],
                                           parts[self->tail.cumulative ? KW_RUNNING_SUM : KW_TERM]);
    return deliver(self, k);
}

/* Turns a value in cells into a chance, with the errors that the seed already had. */
static kw_approx as_chance(const kw_filter *filter, kw_approx cells, kw_real growth) {
    const kw_sweep *sweep = &filter->sweep;
    kw_approx chance = kw_approx_scale(cells, kw_real_multiply(sweep->scale, growth));
    kw_real lost = kw_real_multiply(sweep->lost, kw_real_times(growth, 1e4));
    chance.error = kw_real_add(
        chance.error, kw_real_add(kw_real_times(chance.value, kw_sweep_error(sweep)), lost));
    return chance;
}

static kw_approx term_at(const kw_filter *filter, int64_t power) {
    return as_chance(filter, kw_filter_value(filter, power), kw_real_power(filter->ceiling, power));
}

static kw_status follow_tail(method *self) {
    const kw_filter *filter = &self->filter;
    const kw_problem *problem = self->run->problem;
    kw_tail *tail = &self->tail;
    int64_t k = filter->sweep.k + filter->horizon - 1;
    tail->parts[KW_TERM] = term_at(filter, filter->horizon - 1);
    tail->parts[KW_NEXT_TERM] = term_at(filter, filter->horizon);
    tail->ratio = filter->decay_squared;
    tail->ratio_error = filter->decay_error;
    int64_t skipped = kw_max(problem->first_step - 1 - k, 0);
    kw_tail_advance(tail, skipped, false);
    k += skipped;
    kw_status status = KW_OK;
    while (k < problem->last_step && status == KW_OK) {
        int64_t moves = self->total ? problem->last_step - k : 1;
        kw_tail_advance(tail, moves, true);
        k += moves;
        status = deliver(self, k);
        status = status == KW_OK ? kw_run_tick(self->run, 64, 1) : status;
    }
    return status;
}

static double term_seconds(double degree) {
    return 500e-9 + 0.5e-9 * degree;
}

static kw_status answer_values(method *self) {
    kw_filter *filter = &self->filter;
    const kw_problem *problem = self->run->problem;
    int64_t seed_k = filter->sweep.k;
    int64_t last_power = filter->far ? filter->horizon - 1 : filter->horizon;
    int64_t first_power = kw_max(first_term(problem) - seed_k, 1);
    /* The plan could only guess the horizon. */
    double seconds = (double)(last_power - first_power) * term_seconds((double)filter->degree);
    kw_status status = seconds <= self->run->max_seconds ? KW_OK : KW_UNCERTAIN;
    for (int64_t power = first_power; power <= last_power && status == KW_OK; power++) {
        status = take_term(self, seed_k + power, term_at(filter, power));
        status = status == KW_OK ? kw_run_tick(self->run, 64, (double)power / (double)last_power)
                                 : status;
    }
    return status == KW_OK && filter->far ? follow_tail(self) : status;
}

typedef struct {
    const kw_filter *filter;
    kw_real growth;
    double growth_error;
} board_view;

static kw_approx chance_at(void *context, kw_square square) {
    const board_view *view = context;
    kw_approx chance =
        as_chance(view->filter, kw_filter_square(view->filter, square), view->growth);
    chance.error = kw_real_add(chance.error, kw_real_times(chance.value, view->growth_error));
    return chance;
}

static kw_status answer_board(method *self) {
    const kw_filter *filter = &self->filter;
    int64_t k = self->run->problem->last_step;
    int64_t double_moves = (k - filter->sweep.k - filter->horizon) / 2;
    board_view view = {filter,
                       kw_real_multiply(kw_real_power(filter->ceiling, filter->horizon),
                                        kw_real_power(filter->decay_squared, double_moves)),
                       expm1((double)double_moves * filter->decay_error)};
    return kw_report_board(self->run, k, chance_at, &view);
}

static double expected_horizon(const kw_problem *problem, const kw_outlook *outlook) {
    return fmin((double)problem->last_step, KW_HORIZON_GAPS / outlook->gap);
}

static kw_status answer(method *self) {
    kw_filter *filter = &self->filter;
    const kw_problem *problem = self->run->problem;
    bool board = kw_task_wants_board(problem->task);
    int64_t seed_k = plain_moves(problem);
    bool reports = !board && first_term(problem) <= seed_k;
    kw_outlook_of(problem, &filter->outlook);
    kw_status status = kw_sweep_to(&filter->sweep, reports ? first_term(problem) : seed_k, seed_k,
                                   0.05, reports ? take_term : NULL, self);
    if (status != KW_OK || (!board && seed_k == problem->last_step)) {
        return status;
    }
    status = kw_space_open(&filter->space, self->run, &filter->sweep.grid, KW_FILTER_BOARDS);
    filter->space.planned = 12 * sqrt(expected_horizon(problem, &filter->outlook));
    status = status == KW_OK ? kw_filter_run(filter, problem->last_step - seed_k) : status;
    if (status == KW_OK) {
        status = board ? answer_board(self) : answer_values(self);
    }
    return status;
}

kw_status kw_spectral_run(kw_run *run) {
    const kw_task *task = run->problem->task;
    method self = {
        .run = run, .tail.cumulative = is_cumulative(task), .total = kw_task_has(task, KW_TOTAL)};
    kw_status status = kw_sweep_open(&self.filter.sweep, run, true);
    status = status == KW_OK ? answer(&self) : status;
    kw_filter_clear(&self.filter);
    kw_space_close(&self.filter.space);
    kw_sweep_close(&self.filter.sweep);
    return status;
}

const char *kw_spectral_estimate(const kw_problem *problem, kw_cost *cost) {
    const kw_task *task = problem->task;
    kw_outlook outlook;
    const char *objection = kw_outlook_of(problem, &outlook);
    if (objection) {
        return objection;
    }
    bool board = kw_task_wants_board(task);
    if (board && (is_cumulative(task) || problem->first_step != problem->last_step)) {
        return "it gives a board for one k only, and none that sums over moves";
    }
    kw_grid_size size = outlook.size;
    double horizon = expected_horizon(problem, &outlook);
    bool far = horizon < (double)problem->last_step;
    double degree = (double)kw_degree_for((int64_t)horizon);
    double sweeps = (double)plain_moves(problem) + degree * (far && !outlook.plain ? 2.4
                                                             : board               ? 2.2
                                                             : far                 ? 1.5
                                                                                   : 1.15);
    double lanczos = 12 + degree / 25 * (outlook.plain ? 1 : 3);
    double terms = fmax(horizon - (double)first_term(problem), 0) + 2;
    cost->seconds =
        40e-6 + size.setup_seconds + size.cells * (far ? 60e-9 : 20e-9) +
        sweeps *
            (size.move_seconds + (task->from == KW_FROM_ANY ? 0.2e-9 * size.cells : 0) + 10e-9) +
        lanczos * (size.move_seconds + 0.4e-9 * size.cells + 4e-6) + terms * term_seconds(degree) +
        (kw_task_has(task, KW_TOTAL) ? 0 : kw_problem_span(problem) * 800e-9) + (far ? 60e-6 : 0) +
        (outlook.plain ? 0 : 3 * kw_flood_seconds(problem));
    cost->bytes = size.bytes + size.cells * (outlook.plain ? 12 : 24) +
                  size.cells * sizeof(double) * ((far ? 3 : 0) + (board ? 2 : 0)) + 16 * degree;
    return NULL;
}
