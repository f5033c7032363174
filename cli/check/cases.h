/* The cases of a check: edge cases, then a seeded sample, none of them twice. */
#ifndef CLI_CHECK_CASES_H
#define CLI_CHECK_CASES_H

#include "variant.h"

typedef struct {
    test_case *items;
    size_t count;
    size_t edge_count; /* these come first */
} case_list;

/* Fewer than `wanted` if the variant has no more. Free list->items whatever the result. */
bool cases_choose(const variant *problem, size_t wanted, uint64_t seed, case_list *list,
                  failure *why);

/* Answers every case, so that a refusal comes before the program runs. Unless directory is NULL,
 * saves them there as NAME.in and NAME.out. */
bool cases_prepare(const variant *problem, const case_list *list, const char *directory,
                   failure *why);

#endif
