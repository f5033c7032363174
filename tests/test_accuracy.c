/* The methods that work in doubles, against those that work to 30 digits with a rigorous bound and
 * that test_oracle.c checks. The error estimates must be true, and not needlessly large. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "digits.h"
#include "testing.h"
#include "walks.h"

enum { MOST_ANSWERS = 5 };

typedef struct {
    const walk *spec;
    char **truths;
    size_t count, next;
    double worst_share; /* of its estimate that any error took */
    bool any_kernel;    /* or only the vector kernels count as having answered */
    int asked, answered, in_full;
} trial;

static bool keep_truths(void *context, const kw_answer *answer) {
    trial *self = context;
    for (size_t i = 0; i < kw_answer_count(answer); i++) {
        const char *text = kw_answer_text(answer, i);
        self->truths[self->count++] = text ? strdup(text) : NULL;
    }
    return true;
}

static bool check_answer(void *context, const kw_answer *answer) {
    trial *self = context;
    for (size_t i = 0; i < kw_answer_count(answer); i++) {
        const char *text = kw_answer_text(answer, i);
        const char *truth = self->truths[self->next++];
        assert_int_equal(!text, !truth);
        kw_number number = kw_answer_number(answer, i);
        double share = text ? error_of(number, truth) / (number.relative_error + 1e-28) : 0;
        if (text && (share > 1.001 || units_off(text, kw_answer_digits(answer), truth) > 1)) {
            fail_msg(
                "%s\nmethod %s, k %lld, value %zu: %s (error %g, %g times the estimate), not %s",
                command_of(self->spec), kw_answer_method(answer),
                (long long)kw_answer_steps(answer), i, text, error_of(number, truth), share, truth);
        }
        if (number.relative_error >
            2e-15) { /* below that, it is the last rounding, known exactly */
            if (share > 0.4 && share > self->worst_share &&
                strcmp(kw_answer_method(answer), "gradients") != 0) {
                print_message("close, at %.2g: %s\n", share, command_of(self->spec));
            }
            self->worst_share = fmax(self->worst_share, share);
        }
    }
    self->in_full += self->next == self->count && kw_answer_digits(answer) == 12;
    self->answered += self->next == self->count &&
                      (self->any_kernel || strcmp(kw_answer_kernel(answer), "sparse") != 0);
    return true;
}

static void compare(trial *self, const walk *spec, const char *method) {
    static char *truths[MOST_ANSWERS * MOST_SIDE * MOST_SIDE];
    kw_query *query = query_of(spec);
    self->spec = spec;
    self->truths = truths;
    self->count = self->next = 0;
    assert_int_equal(kw_set_form(query, KW_DIGITS, 30), KW_OK);
    assert_int_equal(kw_set_max_time(query, 3), KW_OK);
    if (kw_stream(query, keep_truths, self) == KW_OK) {
        assert_int_equal(kw_set_form(query, KW_FLOAT, 0), KW_OK);
        assert_int_equal(kw_set_method(query, method), KW_OK);
        /* Too little for the slow fallback of `sweep` to matter much. */
        assert_int_equal(kw_set_max_time(query, 0.3), KW_OK);
        self->asked++;
        kw_stream(query, check_answer, self);
    }
    for (size_t i = 0; i < self->count; i++) {
        free(truths[i]);
    }
    kw_query_free(query);
}

static void conclude(const trial *self, double least_answered, double least_share) {
    print_message("%d asked, %d answered, %d in full; the worst error is %.3g of its estimate\n",
                  self->asked, self->answered, self->in_full, self->worst_share);
    assert_true(self->asked > 0 && self->answered >= least_answered * self->asked);
    assert_true(self->worst_share >= least_share);
}

static void run_trials(uint64_t seed, int count, const char *method, int most_side,
                       int64_t most_steps, double least_answered) {
    trial self = {0};
    for (int i = 0; i < count; i++) {
        walk spec = random_walk(&seed, most_side / 3, most_side, strcmp(method, "sweep") != 0);
        if (most_steps == 0) {
            spec.question = KW_DECAY;
        } else {
            random_question(&seed, &spec, most_steps);
        }
        compare(&self, &spec, method);
    }
    conclude(&self, least_answered, 0.01);
}

TEST(sweep_on_wide_boards) {
    run_trials(11, trials(60), "sweep", MOST_SIDE, 300, 0.6);
}

TEST(sweep_over_many_moves) {
    run_trials(12, trials(60), "sweep", 9, 100000, 0.5);
}

TEST(spectral_on_wide_boards) {
    run_trials(13, trials(30), "spectral", 36, 3000, 0.5);
}

TEST(spectral_far_past_mixing) {
    run_trials(14, trials(40), "spectral", 9, 1000000000000, 0.4);
    run_trials(15, trials(40), "spectral", 9, KW_MAX_STEPS, 0.4);
}

TEST(spectral_decay) {
    run_trials(16, trials(40), "spectral", 12, 0, 0.6);
}

TEST(gradients) {
    run_trials(17, trials(50), "gradients", 24, KW_INFINITE, 0.5);
}

TEST(the_knight_keeps_its_digits) {
    static const int64_t STEPS[] = {100, 5001, 1000000, 1000000000001, KW_MAX_STEPS};
    uint64_t seed = 18;
    trial self = {.any_kernel = true};
    for (int n = 3; n <= 14; n++) {
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            walk spec = {
                .rows = n, .cols = n, .name = "knight", .first = STEPS[i], .last = STEPS[i]};
            spec.row = pick(&seed, n);
            spec.col = pick(&seed, 2);
            compare(&self, &spec, "auto");
        }
    }
    conclude(&self, 1, 0.01);
    assert_int_equal(self.in_full, self.asked);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sweep_on_wide_boards),
                                       cmocka_unit_test(sweep_over_many_moves),
                                       cmocka_unit_test(spectral_on_wide_boards),
                                       cmocka_unit_test(spectral_far_past_mixing),
                                       cmocka_unit_test(spectral_decay),
                                       cmocka_unit_test(gradients),
                                       cmocka_unit_test(the_knight_keeps_its_digits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
