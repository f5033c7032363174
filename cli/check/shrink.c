/* Makes a failing input smaller, one number at a time, for as long as it still fails. */
#include "judge.h"

enum { MOST_RUNS = 200 };
/* Each run that hits the time limit takes all of it, so only a short limit allows for any. */
#define MOST_WAITING_SECONDS 2.0

/* A unit of each way to shrink. A smaller board keeps the start's distance from either corner. */
static const test_case DIRECTIONS[] = {
    {.k = 1}, {.n = 1}, {.n = 1, .row = 1, .col = 1}, {.row = 1}, {.col = 1}};

typedef struct {
    const judge *rules;
    attempt *smallest;
    test_case tried[MOST_RUNS];
    size_t runs;
    double waited;
} search;

static bool may_run(const search *self) {
    double at_stake =
        self->smallest->run.seconds >= self->rules->timeout ? self->rules->timeout : 0;
    return self->runs < MOST_RUNS && self->waited + at_stake <= MOST_WAITING_SECONDS;
}

static bool is_new(const search *self, test_case input) {
    for (size_t i = 0; i < self->runs; i++) {
        if (case_compare(&self->tried[i], &input) == 0) {
            return false;
        }
    }
    return true;
}

static bool try_case(search *self, test_case input, failure *why) {
    failure unfit;
    if (!may_run(self) || !variant_fit(self->rules->problem, &input, &unfit) ||
        !is_new(self, input)) {
        return true;
    }
    self->tried[self->runs++] = input;
    attempt next;
    bool ok = judge_case(self->rules, input, &next, why);
    self->waited += next.run.seconds >= self->rules->timeout ? self->rules->timeout : 0;
    if (ok && next.result == self->smallest->result) {
        attempt larger = *self->smallest;
        *self->smallest = next;
        next = larger;
    }
    attempt_clear(&next);
    return ok;
}

/* How far the leading number of a direction is from its least value; negative left of column 0. */
static int64_t room(const search *self, test_case way) {
    test_case from = self->smallest->input;
    const variant *problem = self->rules->problem;
    if (way.k || way.n) {
        return way.k ? from.k - problem->least_k : from.n - problem->least_n;
    }
    return way.row ? from.row : from.col;
}

/* Tries the whole way, then half of what is left, and so on down to a single step. */
static bool descend(search *self, test_case way, failure *why) {
    bool ok = true;
    for (int64_t stride = room(self, way); stride != 0 && ok;) {
        test_case from = self->smallest->input;
        ok = try_case(self,
                      (test_case){from.n - stride * way.n, from.k - stride * way.k,
                                  from.row - stride * way.row, from.col - stride * way.col},
                      why);
        stride = room(self, way) == 0 ? 0 : stride / 2;
    }
    return ok;
}

bool shrink(const judge *self, attempt *failed, failure *why) {
    search state = {.rules = self, .smallest = failed, .tried = {failed->input}, .runs = 1};
    bool ok = true;
    for (size_t before = 0; ok && before < state.runs;) {
        before = state.runs;
        for (size_t i = 0; i < sizeof DIRECTIONS / sizeof *DIRECTIONS && ok; i++) {
            ok = descend(&state, DIRECTIONS[i], why);
        }
    }
    return ok;
}
