/* Gives the program one case, and says what became of it. */
#ifndef CLI_CHECK_JUDGE_H
#define CLI_CHECK_JUDGE_H

#include "process.h"
#include "value.h"
#include "variant.h"

typedef struct {
    const variant *problem;
    double timeout;
    double tolerance; /* 0 where the form is exact */
    int64_t digits;   /* from --digits, or 0 */
    int64_t decimals; /* from --decimals, or -1 */
} judge;

typedef enum {
    VERDICT_RIGHT,
    VERDICT_WRONG,
    VERDICT_NO_NUMBER,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_FLOOD
} verdict;

typedef struct {
    test_case input;
    verdict result;
    kw_answer *expected; /* as the command prints it */
    kw_answer *finer;    /* with more digits, where that is too coarse to judge by; else NULL */
    program_run run;
    const char *printed; /* standard output, without the white space around it */
    printed_value value; /* NaN unless the verdict is right or wrong */
} attempt;

bool judge_open(judge *self, const variant *problem, failure *why);

/* False only if there is no verdict. Clear the attempt whatever the result. */
bool judge_case(const judge *self, test_case input, attempt *tried, failure *why);
void attempt_clear(attempt *tried);

/* The most precise answer at hand. */
const kw_answer *attempt_truth(const attempt *tried);
/* Whether this text would have passed. */
bool judge_accepts(const judge *self, const attempt *tried, const char *text);

/* shrink.c: replaces a failed attempt by the smallest found that has the same verdict. */
bool shrink(const judge *self, attempt *failed, failure *why);

#endif
