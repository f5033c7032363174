/* Brute force: follow every path. The knight has up to 8^k of them. */
#include <stdlib.h>
#include <string.h>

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

/* Counts the calls without making them: those from a square are one, and those from where it leads.
 */
static double count_calls(const kw_chain *chain, double *calls, double *fewer) {
    const kw_problem *problem = chain->problem;
    double total = 0;
    for (int64_t left = 0; left <= problem->last_step && total < INFINITY; left++) {
        for (size_t square = 0; square < chain->count; square++) {
            calls[square] = 1;
            for (const kw_link *link = kw_chain_links(chain, square);
                 link < kw_chain_links(chain, square + 1); link++) {
                calls[square] += fewer[link->to];
            }
            bool asked = chain->states[square].observed && left >= problem->first_step;
            total += asked ? calls[square] : 0;
        }
        memcpy(fewer, calls, chain->count * sizeof *calls);
    }
    return total;
}

static double expected_calls(const kw_problem *problem) {
    double moves = (double)problem->last_step;
    double starts = kw_task_wants_board(problem->task) || problem->task->from == KW_FROM_ANY
                        ? problem->states
                        : 1;
    double calls = starts * 2 * pow(kw_problem_branching(problem) + 0.01, moves);
    if (problem->links * (moves + 10) < 2e6) {
        kw_chain chain;
        double *counts = kw_chain_for_answer(&chain, problem, false) == KW_OK
                             ? calloc(2 * chain.count, sizeof *counts)
                             : NULL;
        calls = counts ? count_calls(&chain, counts, counts + chain.count) : calls;
        free(counts);
        kw_chain_clear(&chain);
    }
    return calls;
}

const char *kw_brute_estimate(const kw_problem *problem, kw_cost *cost) {
    *cost = kw_classic_cost(problem->states, problem->links);
    cost->seconds += 11e-9 * expected_calls(problem);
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
