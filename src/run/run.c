#include "run/run.h"

#include <stdlib.h>

#include "number/text.h"

enum { STATES_BETWEEN_REPORTS = 4096 };

double kw_output_count(const kw_problem *problem) {
    return kw_task_wants_board(problem->task) ? kw_problem_folded_area(problem) : 1;
}

kw_cost kw_output_cost(const kw_problem *problem) {
    const kw_task *task = problem->task;
    double values = kw_output_count(problem);
    double squares = kw_task_wants_board(task) ? kw_block_area(problem->shown) : 0;
    double length =
        task->form == KW_DIGITS || task->form == KW_DECIMALS ? (double)task->form_size : 20;
    double answers = kw_task_has(task, KW_TOTAL) ? 1 : kw_problem_span(problem);
    kw_cost cost = {answers * (values * (200e-9 + 5e-9 * length) + squares * 40e-9),
                    values * (sizeof(kw_approx) + sizeof(kw_entry) + length) + squares * 5, 0};
    if (squares >= KW_NO_ENTRY) {
        cost.bytes = fmax(cost.bytes, 0x1p64); /* entries are numbered in 32 bits */
    }
    return cost;
}

/* Entry 0 of a board is the zero that all squares out of reach share. */
static kw_status lay_out_board(kw_run *run) {
    const kw_problem *problem = run->problem;
    kw_block area = problem->shown;
    size_t squares = (size_t)kw_block_area(area);
    uint32_t *entry_of = calloc(squares, sizeof *entry_of);
    uint8_t *marks = malloc(squares);
    size_t decimals = problem->task->form == KW_DECIMALS ? (size_t)problem->task->form_size : 0;
    char *zero = kw_answer_reserve(&run->answer, decimals + KW_LAYOUT_ROOM);
    run->answer.entry_of = entry_of;
    run->answer.area = area;
    if (!entry_of || !marks || !zero) {
        free(marks);
        return KW_NO_MEMORY;
    }
    kw_layout_fixed(zero, "0", decimals);
    kw_answer_commit(&run->answer, (kw_number){0}, 0);
    kw_task_paint(problem->task, area, marks);
    run->outputs = 0;
    for (size_t i = 0; i < squares; i++) {
        kw_square square = {area.first_row + (int64_t)i / kw_block_cols(area),
                            area.first_col + (int64_t)i % kw_block_cols(area)};
        if (marks[i] & KW_HOLE) {
            entry_of[i] = KW_NO_ENTRY;
        } else if (kw_block_holds(problem->region, square)) {
            size_t first = kw_block_index(area, kw_problem_fold(problem, square));
            entry_of[i] = first < i ? entry_of[first] : (uint32_t)++run->outputs;
        }
    }
    free(marks);
    return KW_OK;
}

kw_status kw_run_open(kw_run *run, const char *method) {
    run->answer = (kw_answer){.method = method, .kernel = "sparse"};
    run->outputs = 1;
    run->values = NULL;
    return kw_task_wants_board(run->problem->task) ? lay_out_board(run) : KW_OK;
}

void kw_run_close(kw_run *run) {
    kw_answer_clear(&run->answer);
    free(run->values);
    run->values = NULL;
}

kw_status kw_run_tick(kw_run *run, double states, double done) {
    run->answer.states += states;
    run->unreported += states;
    if (!run->progress || (states > 0 && run->unreported < STATES_BETWEEN_REPORTS)) {
        return KW_OK;
    }
    run->unreported = 0;
    return run->progress(run->progress_context, fmin(fmax(done, 0), 1)) ? KW_OK : KW_CANCELLED;
}

void kw_run_start_answer(kw_run *run) {
    kw_answer *answer = &run->answer;
    size_t kept = answer->entry_of ? 1 : 0;
    if (answer->entry_count > kept) {
        answer->text_size = answer->entries[kept].text;
        answer->entry_count = kept;
    }
    answer->digits = KW_FLOAT_DIGITS;
    answer->error = 0;
}

kw_status kw_run_deliver(kw_run *run, int64_t k) {
    const kw_task *task = run->problem->task;
    run->answer.steps = task->has_steps && k == run->problem->last_step
                            ? task->last_step
                            : k; /* it may have been cut short */
    if (k < run->problem->last_step) {
        run->problem->first_step = k + 1;
    }
    return run->receive(run->receive_context, &run->answer) ? KW_OK : KW_CANCELLED;
}
