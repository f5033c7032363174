/* The plainest exact implementation of the rules: a dense matrix of fractions. It shares nothing
 * with the library. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include <gmp.h>

#include "walks.h"

typedef struct {
    int rows, cols;    /* the board as far as it was followed */
    size_t per_answer; /* 1, or rows * cols */
    size_t answers;
    mpq_ptr values; /* negative for infinity */
    bool undefined; /* some board was divided by a stay of 0 */
} truth;

truth truth_of(const walk *spec);
void truth_clear(truth *known);

#endif
