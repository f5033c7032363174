/* One move as a sparse matrix over numbered squares. It can express every walk.
 *
 * With v = `initial` for no moves left, one more move gives
 *     v'[s] = sum over the links of s of weight * v[to] / denominator,
 * and the answer is the sum of `observed` * v, over `starts`. */
#ifndef KW_MODEL_CHAIN_H
#define KW_MODEL_CHAIN_H

#include "model/problem.h"

#define KW_NO_STATE UINT32_MAX
#define KW_MAX_STATES 4e9

typedef struct {
    uint32_t to, weight;
} kw_link;

typedef struct {
    kw_square square;
    size_t first_link;    /* its links end where those of the next state begin */
    uint32_t denominator; /* the weight of all its moves; 1 for a count */
    uint32_t ending;      /* the weight of the moves that end the walk */
    uint8_t initial, observed;
} kw_state;

typedef struct {
    const kw_problem *problem;
    kw_state *states; /* and one more, which ends the last state's links */
    size_t count;
    kw_link *links;
    size_t link_count;
    /* For `leave` and `reach`, the state of the walks that ended that way; else KW_NO_STATE. */
    uint32_t sink;
    uint64_t starts; /* how many squares a random start is drawn from; 1 for a count */
    bool reversed;   /* links point to where the mass came from, and that state divides */

    uint32_t *slots; /* a hash table from squares to states */
    size_t slot_count, state_room, link_room;
} kw_chain;

/* Numbers the squares that the start reaches in time, or all squares if `everywhere`. Returns
 * KW_OVER_MEMORY on finding more than `most_states`. Clear the chain whatever the status. */
kw_status kw_chain_build(kw_chain *chain, const kw_problem *problem, bool everywhere,
                         double most_states);
/* Turns the chain round, so that v is where the piece stands instead of what lies ahead of it. */
kw_status kw_chain_reverse(kw_chain *chain);
/* Builds the chain whose v holds the answer: reversed for `where`. */
kw_status kw_chain_for_answer(kw_chain *chain, const kw_problem *problem, bool everywhere);
void kw_chain_clear(kw_chain *chain);

/* The state of a folded square, or KW_NO_STATE. */
uint32_t kw_chain_find(const kw_chain *chain, kw_square square);

static inline const kw_link *kw_chain_links(const kw_chain *chain, size_t state) {
    return chain->links + chain->states[state].first_link;
}

/* Replaces the problem's bound on its chain by a count, if it has about `most_links` at most. */
kw_status kw_problem_survey(kw_problem *problem, double most_links);
/* NULL, or why no chain can be built. */
const char *kw_chain_objection(const kw_problem *problem);
/* What it takes to build a chain of this size. */
double kw_chain_seconds(double links);
double kw_chain_bytes(double states, double links);

#endif
