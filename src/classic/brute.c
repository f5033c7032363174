/* Brute force: follow every path. The knight has up to 8^k of them. */
#include "classic/classic.h"

enum { DEEPEST = 1000 }; /* each move left is a frame on the stack */

typedef struct {
    kw_classic board;
    double expected_calls;
} search;

// NOLINTNEXTLINE(misc-no-recursion): the recursion is the lesson, and DEEPEST bounds it.
static long double chance_from(void *context, uint32_t square, int64_t moves_left) {
    search *self = context;
    kw_classic *board = &self->board;
    kw_classic_tick(board, 1, board->run->answer.states / self->expected_calls);
    if (moves_left == 0 || board->status != KW_OK) {
        return kw_at_rest(board, square);
    }
    long double sum = 0;
    for (const kw_hop *hop = kw_hops(board, square); hop < kw_hops(board, square + 1); hop++) {
        sum += hop->chance * chance_from(self, hop->to, moves_left - 1);
    }
    return kw_kept(sum);
}

/* Paths multiply by the mean number of moves that land, or a little more: they crowd the middle. */
static double expected_calls(const kw_problem *problem) {
    double most = kw_problem_branching(problem);
    double growth = fmax(fmin(problem->links / problem->states * 1.13, most), 1.01);
    double starts = problem->task->from == KW_FROM_SQUARE && !kw_task_wants_board(problem->task)
                        ? 1
                        : problem->states;
    return starts * (pow(growth, (double)problem->last_step + 1) - 1) / (growth - 1);
}

const char *kw_brute_estimate(const kw_problem *problem, kw_cost *cost) {
    *cost = kw_classic_cost(problem->states, problem->links);
    cost->seconds += 6e-9 * expected_calls(problem);
    return problem->last_step > DEEPEST ? "it recurses once a move, to a depth of 1000 at most"
                                        : NULL;
}

kw_status kw_brute_run(kw_run *run) {
    const kw_problem *problem = run->problem;
    search self = {.expected_calls = expected_calls(problem)};
    kw_classic_open(&self.board, run, KW_PULL);
    for (int64_t k = problem->first_step; k <= problem->last_step && self.board.status == KW_OK;
         k++) {
        kw_classic_report(&self.board, k, chance_from, &self);
    }
    return kw_classic_close(&self.board);
}
