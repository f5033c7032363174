/* Names the mistake behind a failure, where the evidence points to one. */
#ifndef CLI_CHECK_DIAGNOSE_H
#define CLI_CHECK_DIAGNOSE_H

#include "judge.h"

enum { MOST_PROBES = 5 };

/* Values this close count as the same. It is loose, as a wrong program may also print few digits.
 */
#define LIKENESS 1e-3

/* Lines of advice; empty if the mistake is not a known one. */
typedef struct {
    char text[1024];
} diagnosis;

/* The smallest failure rarely tells two mistakes apart, so the program also gets a few probes:
 * short walks from inner squares, on which the known mistakes all give different values. */
typedef struct {
    const judge *rules;
    const attempt *failed;
    attempt probes[MOST_PROBES];
    size_t probe_count;
} evidence;

bool diagnose(const judge *rules, const attempt *failed, diagnosis *found, failure *why);

/* Appends to the diagnosis, and yields true so that a rule can end with it. */
__attribute__((format(printf, 2, 3))) bool conclude(diagnosis *found, const char *format, ...);

/* misreadings.c: whether the program answers a slightly different problem. */
bool find_misreading(const evidence *facts, diagnosis *found);
/* The number of move sequences that the answer stands for; NaN if there is no such thing. */
double count_paths(const variant *problem, test_case input);

/* arithmetic.c: whether its method is right, and its numbers are too narrow or cut short. */
bool find_overflow(const evidence *facts, diagnosis *found);
bool find_lost_digits(const evidence *facts, diagnosis *found);

/* A double's view of an answer. */
double rough_value(const kw_answer *answer);

#endif
