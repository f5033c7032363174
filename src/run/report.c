/* Turns floating-point values into answers, and holds back any digit that is in doubt. */
#include <inttypes.h>
#include <stdlib.h>

#include "number/text.h"
#include "run/run.h"

static kw_status add_value(kw_run *run, kw_approx value) {
    const kw_task *task = run->problem->task;
    kw_number number = kw_approx_number(value);
    size_t decimals = task->form == KW_DECIMALS ? (size_t)task->form_size : 0;
    char *text = kw_answer_reserve(&run->answer, decimals + KW_NUMBER_TEXT_SIZE);
    if (!text) {
        return KW_NO_MEMORY;
    }
    if (task->form == KW_DECIMALS) {
        if (!kw_write_decimals(text, number, decimals)) {
            return KW_UNCERTAIN;
        }
    } else {
        bool fixed = task->form == KW_DIGITS;
        int wanted = fixed ? (int)task->form_size : KW_FLOAT_DIGITS;
        int digits = (int)kw_min(kw_earned_digits(number), wanted);
        if (digits < (fixed ? wanted : run->least_digits)) {
            return KW_UNCERTAIN;
        }
        kw_write_digits(text, number, digits);
        run->answer.digits = fixed ? KW_FLOAT_DIGITS : (int)kw_min(run->answer.digits, digits);
    }
    kw_answer_commit(&run->answer, number, number.relative_error);
    return KW_OK;
}

static kw_status deliver(kw_run *run, int64_t k, const kw_approx *values) {
    kw_run_start_answer(run);
    kw_status status = KW_OK;
    for (size_t i = 0; i < run->outputs && status == KW_OK; i++) {
        status = add_value(run, values[i]);
    }
    return status == KW_OK ? kw_run_deliver(run, k) : status;
}

static bool has_values(kw_run *run) {
    if (!run->values) {
        run->values = calloc(2 * run->outputs, sizeof *run->values);
    }
    return run->values != NULL;
}

static kw_status report(kw_run *run, int64_t k, const kw_approx *values) {
    if (!kw_task_has(run->problem->task, KW_TOTAL)) {
        return deliver(run, k, values);
    }
    if (!has_values(run)) {
        return KW_NO_MEMORY;
    }
    kw_approx *totals = run->values + run->outputs;
    for (size_t i = 0; i < run->outputs; i++) {
        totals[i] = kw_approx_add(totals[i], values[i]);
    }
    return k == run->problem->last_step ? deliver(run, k, totals) : KW_OK;
}

kw_status kw_refuse_given_stay(kw_run *run, int64_t k) {
    return KW_REFUSE(run->message,
                     "where given stay has no meaning at k = %" PRId64 ": no walk lasts that long",
                     k);
}

static kw_status divide_by_stay(kw_run *run, int64_t k, kw_approx stay) {
    if (kw_real_is_zero(stay.value) && kw_real_is_zero(stay.error)) {
        return kw_refuse_given_stay(run, k);
    }
    double doubt = kw_real_ratio(stay.error, stay.value);
    if (doubt > 0.1) {
        return KW_UNCERTAIN;
    }
    for (kw_approx *value = run->values; value < run->values + run->outputs; value++) {
        kw_real error = kw_real_add(value->error, kw_real_times(value->value, doubt));
        value->value = kw_real_divide(value->value, stay.value);
        value->error = kw_real_times(kw_real_divide(error, stay.value), 1.2);
    }
    return KW_OK;
}

kw_status kw_report_board(kw_run *run, int64_t k, kw_approx_at *at, void *context) {
    const kw_problem *problem = run->problem;
    if (!has_values(run)) {
        return KW_NO_MEMORY;
    }
    bool given_stay = kw_task_has(problem->task, KW_GIVEN_STAY);
    kw_approx stay = {0};
    kw_approx *value = run->values;
    for (kw_square square = KW_BEFORE_SQUARES; kw_problem_next(problem, &square); value++) {
        *value = at(context, square);
        if (given_stay) {
            kw_real alike = kw_real_of(kw_problem_orbit(problem, square));
            stay = kw_approx_add(stay, kw_approx_scale(*value, alike));
        }
    }
    kw_status status = given_stay ? divide_by_stay(run, k, stay) : KW_OK;
    return status == KW_OK ? report(run, k, run->values) : status;
}

kw_status kw_report_value(kw_run *run, int64_t k, kw_approx value) {
    return report(run, k, &value);
}

kw_status kw_report_total(kw_run *run, kw_approx total) {
    return deliver(run, run->problem->last_step, &total);
}
