#ifndef KW_MODEL_OBVIOUS_H
#define KW_MODEL_OBVIOUS_H

#include "model/problem.h"

#define KW_NOT_OBVIOUS "the answer is not plainly 0, 1 or inf"

/* 0, 1 or INFINITY; or NAN if it takes work. */
double kw_obvious_answer(const kw_problem *problem);
/* A k by which every walk is over, because each move gains in one direction; or KW_MAX_STEPS. */
int64_t kw_longest_walk(const kw_problem *problem);

#endif
