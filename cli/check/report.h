/* What `check` prints on standard output. */
#ifndef CLI_CHECK_REPORT_H
#define CLI_CHECK_REPORT_H

#include "cases.h"
#include "diagnose.h"

extern const char *const VERDICT_NAMES[];

void report_pass(const judge *rules, const case_list *cases, uint64_t seed, test_case slowest,
                 double seconds);
/* `failed` is what the case at `index` shrank to. */
void report_failure(const judge *rules, const case_list *cases, size_t index, const attempt *failed,
                    const diagnosis *found);

#endif
