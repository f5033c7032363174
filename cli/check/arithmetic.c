/* Faults of a program whose method is right: overflow, underflow and rounding. The failure has been
 * shrunk, so it lies just past the point where the numbers give out. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>

#include "diagnose.h"

enum { MOST_WRAPS = 1000 }; /* one for each square of a classic board, and some more */
#define WRAP_LIKENESS 1e-3
#define NEARLY_RIGHT 1e-4

/* The first power of two that each kind of number cannot hold. */
static const struct {
    int power;
    const char *name;
} WIDTHS[] = {{31, "a 32-bit integer"}, {32, "a 32-bit integer"}, {63, "a 64-bit integer"},
              {64, "a 64-bit integer"}, {128, "a float"},         {1024, "a double"}};

static bool probes_pass(const evidence *facts) {
    size_t passed = 0;
    for (size_t i = 0; i < facts->probe_count; i++) {
        passed += facts->probes[i].result == VERDICT_RIGHT;
    }
    return passed == facts->probe_count;
}

static void add_weight(void *sum, int64_t row, int64_t col, int64_t weight, kw_outcome outcome) {
    (void)row, (void)col, (void)outcome;
    *(double *)sum += (double)weight;
}

/* The number of moves to pick from at the start; 0 if that is not known. */
static double count_moves(const variant *problem, test_case input) {
    double sum = 0;
    kw_query *query = NULL;
    failure unknown;
    if (variant_pose(problem, input, &query, &unknown)) {
        kw_list_moves(query, input.row, input.col, add_weight, &sum);
    }
    kw_query_free(query);
    return sum;
}

/* A count that wrapped around is short by a whole multiple of 2^bits. */
static bool has_wrapped(double paths, double counted, int bits) {
    double wraps = ldexp(paths - counted, -bits);
    return wraps > 0.5 && wraps < MOST_WRAPS && fabs(wraps - round(wraps)) < WRAP_LIKENESS;
}

/* A divisor that overflowed is 0, negative, infinite, or at most half of what it should be. */
static bool suits_a_bad_divisor(const attempt *failed, int power) {
    double printed = failed->value.rough;
    if (failed->result == VERDICT_CRASH) {
        const program_run *run = &failed->run;
        return (run->ending == RUN_KILLED && run->code == SIGFPE) ||
               strstr(run->err.text, "by zero") || strstr(run->err.text, "overflow");
    }
    return !isfinite(printed) || printed < 0 || (printed == 0 && power > 64) ||
           printed > 1.9 * rough_value(attempt_truth(failed));
}

bool find_overflow(const evidence *facts, diagnosis *found) {
    const attempt *failed = facts->failed;
    const variant *problem = facts->rules->problem;
    const char *const *given = problem->line->value;
    bool is_chance = !given[OPT_COUNT] && !given[OPT_MOD];
    const char *cure = given[OPT_MOD] ? "Use 64 bits or more, and reduce after every step."
                       : given[OPT_COUNT] || given[OPT_EXACT]
                           ? "Use integers of any size."
                           : "Keep chances in doubles, and divide at every move.";
    double printed = failed->value.rough;
    double paths = count_paths(problem, failed->input);
    double moves = count_moves(problem, failed->input);
    double k = (double)failed->input.k;
    if (problem->least_k < problem->most_k && !probes_pass(facts)) {
        return false;
    }
    for (size_t i = 0; i < sizeof WIDTHS / sizeof *WIDTHS; i++) {
        int power = WIDTHS[i].power;
        if (power % 32 == 0 &&
            has_wrapped(paths, printed * (is_chance ? pow(moves, k) : 1), power)) {
            return conclude(found, "overflow.\nThe %.3g paths of this input do not fit in %s.\n%s",
                            paths, WIDTHS[i].name, cure);
        }
        if (is_chance && (k - 1) * log2(moves) < power && power <= k * log2(moves) &&
            suits_a_bad_divisor(failed, power)) {
            return conclude(found, "overflow.\nThe divisor %.0f^%.0f does not fit in %s.\n%s",
                            moves, k, WIDTHS[i].name, cure);
        }
    }
    bool impossible = !isfinite(printed) || printed < 0;
    return failed->result == VERDICT_WRONG && paths >= 0x1p31 && (impossible || given[OPT_MOD]) &&
           conclude(found, "overflow.\nThis input has %.3g paths, more than 32 bits hold.\n%s",
                    paths, cure);
}

static bool is_rounded(const attempt *tried) {
    margin own = {1e-9, 1, tried->value.last_place};
    return tried->result == VERDICT_RIGHT ||
           (tried->result == VERDICT_WRONG &&
            value_agrees(tried->printed, kw_answer_text(attempt_truth(tried), 0), own));
}

/* A small answer shows whether the program keeps so many decimals or so many digits. */
static bool prints_past(const judge *rules, int64_t place) {
    test_case input = {3, 12, 0, 0};
    attempt small = {0};
    failure unknown;
    bool past = variant_fit(rules->problem, &input, &unknown) &&
                judge_case(rules, input, &small, &unknown) && small.value.last_place < place;
    attempt_clear(&small);
    return past;
}

static bool find_rounding(const evidence *facts, diagnosis *found) {
    int64_t place = 0;
    int64_t digits = 0;
    for (size_t i = 0; i <= facts->probe_count; i++) {
        const attempt *tried = i < facts->probe_count ? &facts->probes[i] : facts->failed;
        if (!is_rounded(tried)) {
            return false;
        }
        place = tried->value.last_place < place ? tried->value.last_place : place;
        digits = tried->value.digits > digits ? tried->value.digits : digits;
    }
    /* Trailing zeros may be left out, but "0" is no rounding of a program that shows 12 digits. */
    const printed_value *value = &facts->failed->value;
    if (value->last_place > place + 2 && value->digits < digits - 2) {
        return false;
    }
    bool by_digits = facts->failed->value.last_place > 0 || prints_past(facts->rules, place);
    const char *unit = by_digits ? "digits" : "decimals";
    int64_t kept = by_digits ? digits : -place;
    return conclude(found,
                    "the output is rounded to %" PRId64 " %s.\n"
                    "Print more digits, or check with --%s %" PRId64 " if that is intended.",
                    kept, unit, unit, kept);
}

bool find_lost_digits(const evidence *facts, diagnosis *found) {
    const attempt *failed = facts->failed;
    const char *const *given = facts->rules->problem->line->value;
    if (failed->result != VERDICT_WRONG || given[OPT_MOD] || given[OPT_EXACT]) {
        return false;
    }
    if (!given[OPT_COUNT] && find_rounding(facts, found)) {
        return true;
    }
    const kw_answer *truth = attempt_truth(failed);
    double size = rough_value(truth);
    if (probes_pass(facts) && kw_answer_number(truth, 0).mantissa != 0 && size < FLT_MIN &&
        fabs(failed->value.rough) < FLT_MIN) {
        return conclude(found, "underflow.\nThe answer is too small for a %s.",
                        size < DBL_MIN ? "double: keep its exponent apart" : "float: use a double");
    }
    double error = fabs(failed->value.rough / size - 1);
    return error < NEARLY_RIGHT &&
           conclude(found, "too little precision.\nThe value is nearly right. A float holds about "
                           "7 digits, and a double about 16.");
}
