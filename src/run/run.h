/* What a method sees while it works: its problem, and where progress and answers go. */
#ifndef KW_RUN_RUN_H
#define KW_RUN_RUN_H

#include "model/problem.h"
#include "number/real.h"
#include "run/answer.h"

typedef struct {
    double seconds, bytes;
    double digits; /* the length of an exact value, where the method knows it */
} kw_cost;

typedef struct {
    kw_problem *problem; /* its first_step moves on as answers are delivered */
    int threads;         /* 0 for as many as pay off */
    int least_digits;    /* under KW_FLOAT, a value that earns fewer is KW_UNCERTAIN */
    int attempt;         /* from 0; a method of any precision doubles its guard digits each time */
    double max_seconds;  /* a method that finds it needs longer should leave the job to the next */
    kw_message *message;
    kw_progress progress;
    void *progress_context;
    kw_receiver receive;
    void *receive_context;

    kw_answer answer;
    size_t outputs;    /* the distinct values in an answer */
    kw_approx *values; /* for a board or a total: `outputs` values, then their totals */
    double unreported; /* work since the last progress call */
} kw_run;

/* A method is a pair of functions. The estimate returns NULL, or why the method does not apply. A
 * run that ends in KW_UNCERTAIN leaves the remaining k to the next method. */
typedef const char *kw_estimator(const kw_problem *problem, kw_cost *cost);
typedef kw_status kw_runner(kw_run *run);

/* run.c */
kw_status kw_run_open(kw_run *run, const char *method);
void kw_run_close(kw_run *run);
/* What the answers themselves cost, whichever method finds them. */
kw_cost kw_output_cost(const kw_problem *problem);
/* The number of distinct values in an answer, at most. */
double kw_output_count(const kw_problem *problem);
/* Counts computed states, and now and then reports progress. */
kw_status kw_run_tick(kw_run *run, double states, double done);
/* An answer is started, given a value for each square of kw_problem_next() or just one, and
 * delivered. */
void kw_run_start_answer(kw_run *run);
kw_status kw_run_deliver(kw_run *run, int64_t k);

/* report.c: all three steps at once, for values in floating point. Under KW_TOTAL the first two
 * add up, and deliver at the last k; the third takes the finished total. */
typedef kw_approx kw_approx_at(void *context, kw_square square);
kw_status kw_report_board(kw_run *run, int64_t k, kw_approx_at *at, void *context);
kw_status kw_report_value(kw_run *run, int64_t k, kw_approx value);
kw_status kw_report_total(kw_run *run, kw_approx total);
/* The refusal of a board given stay when no walk stays. */
kw_status kw_refuse_given_stay(kw_run *run, int64_t k);

/* threads.c: calls work(context, index) on up to `threads` threads, with index 0 on this one. The
 * workers share out the job among themselves, because fewer may start. */
typedef void kw_worker(void *context, int index);
void kw_run_workers(int threads, kw_worker *work, void *context);
/* How many threads to use, where `most` would pay off. */
int kw_run_threads(const kw_run *run, double most);
void kw_yield(void);

#endif
