/* What the four classic methods share: numbering the squares, and reporting with an error bound. */
#include "classic/classic.h"

#include <stdlib.h>

void *kw_classic_allocate(kw_classic *board, double count, size_t size) {
    bool fits = board->status == KW_OK && count * (double)size < (double)(SIZE_MAX / 2);
    void *memory = fits ? calloc((size_t)count + 1, size) : NULL;
    if (!memory && board->status == KW_OK) {
        board->status = KW_NO_MEMORY;
    }
    return memory;
}

void kw_classic_open(kw_classic *board, kw_run *run, kw_classic_layout layout) {
    *board = (kw_classic){.run = run};
    kw_chain *chain = &board->chain;
    board->status = layout == KW_PUSH
                        ? kw_chain_build(chain, run->problem, false, KW_MAX_STATES)
                        : kw_chain_for_answer(chain, run->problem, layout == KW_PULL_EVERYWHERE);
    board->squares = chain->count;
    board->hops = kw_classic_allocate(board, (double)chain->link_count, sizeof *board->hops);
    for (size_t square = 0; board->hops && square < chain->count; square++) {
        for (size_t i = chain->states[square].first_link; i < chain->states[square + 1].first_link;
             i++) {
            kw_link link = chain->links[i];
            uint32_t denominator = chain->states[chain->reversed ? link.to : square].denominator;
            board->hops[i] = (kw_hop){(long double)link.weight / denominator, link.to};
            board->pushed_endings += layout == KW_PUSH && link.to == chain->sink;
        }
    }
}

kw_status kw_classic_close(kw_classic *board) {
    free(board->hops);
    kw_chain_clear(&board->chain);
    return board->status;
}

void kw_classic_tick(kw_classic *board, double states, double done) {
    if (board->status == KW_OK) {
        board->status = kw_run_tick(board->run, states, done);
    }
}

/* Whether all chances are multiples of 2^-53, so that nothing was rounded. */
static bool is_exact(const kw_classic *board, int64_t k) {
    const kw_problem *problem = board->run->problem;
    int64_t weight = problem->task->piece.weight;
    return problem->task->from != KW_FROM_ANY && problem->edge != KW_LEGAL &&
           (weight & (weight - 1)) == 0 && (double)k * log2((double)weight) <= DBL_MANT_DIG;
}

/* The worst case: every rounding on the longest path of sums errs the same way. */
static kw_approx bounded(const kw_classic *board, int64_t k, long double chance, double terms) {
    double per_move = kw_problem_branching(board->run->problem) + board->pushed_endings + 2;
    double roundings = is_exact(board, k) ? 0 : (double)k * per_move + terms;
    kw_approx result =
        kw_approx_relative(kw_real_of_long(chance), roundings * (double)LDBL_EPSILON / 2);
    long double raised = KW_LEAST_CHANCE * (long double)k * (long double)board->squares;
    if (chance > 0 && chance < raised * 0x1p100L) {
        result.error = kw_real_add(result.error, kw_real_of_long(raised));
    }
    kw_real starts = kw_real_of((double)board->chain.starts);
    return (kw_approx){kw_real_divide(result.value, starts), kw_real_divide(result.error, starts)};
}

void kw_classic_report_sum(kw_classic *board, int64_t k, long double sum) {
    if (board->status == KW_OK) {
        board->status =
            kw_report_value(board->run, k, bounded(board, k, sum, (double)board->squares));
    }
}

typedef struct {
    kw_classic *board;
    int64_t k;
    kw_chance_of *chance;
    void *context;
} lookup;

static kw_approx chance_at(void *context, kw_square square) {
    const lookup *look = context;
    uint32_t state = kw_chain_find(&look->board->chain, square);
    long double chance = state == KW_NO_STATE ? 0 : look->chance(look->context, state, look->k);
    kw_approx result = bounded(look->board, look->k, chance, 1);
    if (look->board->status != KW_OK) {
        result.error = kw_real_of(INFINITY); /* the search was stopped half way */
    }
    return result;
}

void kw_classic_report(kw_classic *board, int64_t k, kw_chance_of *chance, void *context) {
    if (kw_task_wants_board(board->run->problem->task)) {
        kw_status status =
            kw_report_board(board->run, k, chance_at, &(lookup){board, k, chance, context});
        board->status = board->status == KW_OK ? status : board->status;
        return;
    }
    long double sum = 0;
    for (uint32_t square = 0; square < board->squares; square++) {
        if (board->chain.states[square].observed) {
            sum += chance(context, square, k);
        }
    }
    kw_classic_report_sum(board, k, sum);
}

kw_cost kw_classic_cost(double states, double links) {
    return (kw_cost){kw_chain_seconds(links),
                     kw_chain_bytes(states, links) + links * sizeof(kw_hop), 0};
}
