/* The table of methods. It drives `auto`, a method chosen by name, estimates and refusals. */
#ifndef KW_PLAN_METHODS_H
#define KW_PLAN_METHODS_H

#include "run/run.h"

enum {
    /* The questions that a method serves. */
    KW_SERVES_STEPS = 1 << 0, /* those with a finite k */
    KW_SERVES_LIMIT = 1 << 1, /* duration, and k = inf */
    KW_SERVES_DECAY = 1 << 2,
    KW_SERVES_RECURRENCE = 1 << 3,
    /* The forms that it serves. */
    KW_SERVES_FLOAT = 1 << 4,  /* chances to 15 digits at most */
    KW_SERVES_DIGITS = 1 << 5, /* any number of digits */
    KW_SERVES_EXACT = 1 << 6,  /* fractions, counts and residues */
    /* It is there to learn from, and `auto` passes it over. */
    KW_BY_NAME_ONLY = 1 << 7,
    /* It seldom has the answer, so its failure explains nothing. */
    KW_LONG_SHOT = 1 << 8,
};

/* Several entries may share a name: they are one algorithm on different reductions or numbers. */
typedef struct {
    const char *name;
    unsigned traits;
    kw_reduction reduction;
    kw_estimator *estimate;
    kw_runner *run;
} kw_method;

enum { KW_MOST_METHODS = 32 };
extern const kw_method KW_METHODS[];
extern const size_t KW_METHOD_COUNT;

/* inspection.c */
kw_estimator kw_inspection_estimate;
kw_runner kw_inspection_run;

/* NULL, or why the method has no meaning for this question or form. */
const char *kw_method_objection(const kw_method *method, const kw_task *task);

#endif
