/* Picks the cheapest method that fits the limits, and the next if that one cannot vouch. */
#ifndef KW_PLAN_PLAN_H
#define KW_PLAN_PLAN_H

#include "plan/methods.h"

typedef struct {
    const char *method; /* a name from the table, or NULL for any */
    int threads;
    double max_seconds, max_bytes;
    kw_progress progress;
    void *progress_context;
} kw_settings;

/* Both take a task that has been validated. */
kw_status kw_plan_estimate(const kw_task *task, const kw_settings *settings, kw_message *message,
                           const char **method, kw_cost *cost);
kw_status kw_plan_run(const kw_task *task, const kw_settings *settings, kw_message *message,
                      kw_receiver receive, void *context);

/* refusal.c: says what the method would cost and which limit that passes. */
kw_status kw_refuse_cost(const kw_settings *settings, const char *method, kw_cost cost,
                         const char *preface, kw_message *message);

#endif
