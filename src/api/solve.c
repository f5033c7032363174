/* The calls that answer a query. */
#include <stdlib.h>

#include "api/query.h"

kw_status kw_stream(kw_query *query, kw_receiver receive, void *context) {
    kw_status status = kw_validate_task(&query->task, &query->message);
    if (status == KW_OK) {
        status = kw_plan_run(&query->task, &query->settings, &query->message, receive, context);
    }
    return kw_query_result(query, status);
}

/* The one answer is also the run's last, so its storage can be taken over. */
static bool take_answer(void *kept, const kw_answer *answer) {
    *(kw_answer *)kept = *answer;
    *(kw_answer *)answer = (kw_answer){0};
    return true;
}

kw_status kw_solve(kw_query *query, kw_answer **answer) {
    const kw_task *task = &query->task;
    *answer = NULL;
    if (task->first_step != task->last_step && !kw_task_has(task, KW_TOTAL)) {
        return KW_REFUSE(&query->message, "a range of k has several answers: use kw_stream()");
    }
    kw_answer *kept = calloc(1, sizeof *kept);
    kw_status status = kept ? kw_stream(query, take_answer, kept) : KW_NO_MEMORY;
    if (status == KW_OK) {
        *answer = kept;
    } else {
        kw_answer_free(kept);
    }
    return kw_query_result(query, status);
}

kw_status kw_estimate(kw_query *query, const char **method, double *seconds, double *bytes) {
    kw_cost cost = {0};
    *method = NULL;
    kw_status status = kw_validate_task(&query->task, &query->message);
    if (status == KW_OK) {
        status = kw_plan_estimate(&query->task, &query->settings, &query->message, method, &cost);
    }
    *seconds = cost.seconds;
    *bytes = cost.bytes;
    return kw_query_result(query, status);
}

kw_status kw_list_moves(kw_query *query, int64_t row, int64_t col, kw_move_visitor visit,
                        void *context) {
    kw_square square = {row, col};
    kw_status status = kw_validate_walk(&query->task, &query->message);
    status = status == KW_OK ? kw_validate_start(&query->task, square, &query->message) : status;
    if (status == KW_OK) {
        kw_problem problem = kw_problem_whole(&query->task);
        kw_problem_moves(&problem, square, visit, context);
    }
    return status;
}

static bool take_number(void *chance, const kw_answer *answer) {
    *(kw_number *)chance = kw_answer_number(answer, 0);
    return true;
}

kw_status kw_stay(int64_t n, int64_t k, int64_t row, int64_t col, kw_number *chance) {
    kw_query query;
    kw_query_init(&query);
    kw_status status = kw_set_board(&query, n, n);
    status = status == KW_OK ? kw_set_steps(&query, k, k) : status;
    status = status == KW_OK ? kw_set_start(&query, row, col) : status;
    return status == KW_OK ? kw_stream(&query, take_number, chance) : status;
}
