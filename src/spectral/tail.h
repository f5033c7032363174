/* Past the horizon each value is the one two moves before times the squared decay. This sums such
 * a tail in any of the ways that a question asks, in time that grows like log k. */
#ifndef KW_SPECTRAL_TAIL_H
#define KW_SPECTRAL_TAIL_H

#include "number/real.h"

/* At some k: the term, the next term, the sum of the terms up to k, and the total so far. */
enum { KW_TERM, KW_NEXT_TERM, KW_RUNNING_SUM, KW_TOTAL_SO_FAR, KW_TAIL_PARTS };

typedef struct {
    kw_approx parts[KW_TAIL_PARTS];
    kw_real ratio;
    double ratio_error; /* relative */
    bool cumulative;    /* the answer for one k is the running sum, not the term */
} kw_tail;

/* Moves k on. If `totalling`, each answer passed on the way, the new one too, joins the total. */
void kw_tail_advance(kw_tail *tail, int64_t moves, bool totalling);

#endif
