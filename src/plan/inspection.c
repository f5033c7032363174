/* The method `inspection`, which only writes down what the model finds obvious. */
#include "model/obvious.h"
#include "number/text.h"
#include "plan/methods.h"

const char *kw_inspection_estimate(const kw_problem *problem, kw_cost *cost) {
    cost->seconds = 1e-6;
    return isnan(kw_obvious_answer(problem)) ? KW_NOT_OBVIOUS : NULL;
}

kw_status kw_inspection_run(kw_run *run) {
    const kw_task *task = run->problem->task;
    kw_number value = {kw_obvious_answer(run->problem), 0, 0};
    size_t decimals = task->form == KW_DECIMALS ? (size_t)task->form_size : 0;
    kw_run_start_answer(run);
    char *text = kw_answer_reserve(&run->answer, decimals + KW_NUMBER_TEXT_SIZE);
    if (!text) {
        return KW_NO_MEMORY;
    }
    if (isinf(value.mantissa)) {
        kw_write_digits(text, value, 1);
    } else {
        kw_layout_fixed(text, "0", decimals);
        text[0] = value.mantissa == 1 ? '1' : '0';
    }
    run->answer.kernel = "none";
    kw_answer_commit(&run->answer, value, 0);
    return kw_run_deliver(run, run->problem->last_step);
}
