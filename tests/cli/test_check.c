/* `check` on right and wrong solutions, its cases, its variants and its refusals. */
#include <stdio.h>
#include <string.h>

#include "testing.h"

static int build_solutions(__attribute__((unused)) void **state) {
    return shell("cc -O2 \"$SOURCE\"/tests/solutions/learner.c -o learner -lm && "
                 "cc -O2 \"$SOURCE\"/examples/c/*.c -o solution -lm")
        .code;
}

static void assert_passes(const char *arguments) {
    outcome result = shell("knightwalk check %s", arguments);
    assert_contains(result.out, "Passed ");
    assert_int_equal(result.code, 0);
}

static const char *failure_of(const char *arguments) {
    outcome result = shell("knightwalk check %s", arguments);
    assert_contains(result.out, "Failed case ");
    assert_int_equal(result.code, 1);
    return result.out;
}

TEST(right_solutions_pass) {
    assert_prints("knightwalk check -- ./solution",
                  "Passed 40 of 40 cases: 20 fixed, 20 drawn with seed 1\n"
                  "  allowed:  a relative error of 1e-06\n");
    assert_passes("--cases 200 --seed 7 --tolerance 1e-13 -- ./learner");
}

TEST(a_failure_shows_a_small_input_and_both_values) {
    assert_string_equal(failure_of("-- ./learner re-enter"),
                        "Failed case 2 of 40: wrong answer\n"
                        "  input:    1 2 0 0  (n k row col; shrunk from 3 2 0 0)\n"
                        "  expected: 0\n"
                        "  printed:  0.125\n"
                        "  allowed:  a relative error of 1e-06\n"
                        "  repeat:   echo 1 2 0 0 | ./learner re-enter\n"
                        "\n"
                        "Likely mistake: re-entering the board.\n"
                        "A walk ends with its first move off the board; it cannot come back.\n"
                        "That is why 5 2 1 1 gives 0.46875 instead of 0.28125.\n");
}

TEST(known_mistakes_are_named) {
    static const char *const NAMES[][2] = {
        {"-- ./learner padded", "re-entering the board"},
        {"-- ./learner re-enter five-decimals", "re-entering the board"},
        {"-- ./learner extra-move", "k is off by one.\nThe program makes k + 1"},
        {"-- ./learner missing-move", "k is off by one.\nThe program makes k - 1"},
        {"-- ./learner one-based", "1-based squares"},
        {"-- ./learner equally-likely", "all stopped paths are taken as equally likely"},
        {"-- ./learner int-count", "overflow"},
        {"-- ./learner long-count", "overflow"},
        {"-- ./learner int-power", "overflow.\nThe divisor 8^11"},
        {"-- ./learner long-power", "overflow.\nThe divisor 8^2"},
        {"-- ./learner int-power checked", "overflow.\nThe divisor 8^11"},
        {"-- ./learner up-to-n", "the board is one square too large"},
        {"-- ./learner above-zero", "the first row and column are left out"},
        {"-- ./learner typo", "a slip in the list of moves"},
        {"-- ./learner undivided", "the number of paths in place of their chance"},
        {"-- ./learner leave", "the chance of the opposite event"},
        {"-- ./learner whole-division", "it prints 0 for every walk"},
        {"-- ./learner float", "underflow"},
        {"-- ./learner five-decimals", "the output is rounded to 5 decimals"},
        {"-- ./learner six-digits", "the output is rounded to 6 digits"},
        {"--decimals 5 -- ./learner one-based five-decimals", "1-based squares"},
        {"--piece king -- ./learner king equally-likely", "all stopped paths"},
        {"--count -- ./learner count", "overflow"},
        {"--count --mod 1e9+7 -- ./learner modulo int-sum", "overflow"},
        {"--count --mod 1e9+7 -- ./learner modulo extra-move", "k is off by one"},
        {"3 2 0 0 --exact -- echo 4/64", "the fraction is not in lowest terms"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "Likely mistake: %s", NAMES[i][1]);
        assert_contains(failure_of(NAMES[i][0]), line);
    }
}

TEST(an_unknown_mistake_is_shrunk_but_gets_no_name) {
    const char *report = failure_of("-- ./learner large-boards");
    assert_contains(report, "input:    17 21 0 0 ");
    assert_null(strstr(report, "Likely mistake"));
    assert_null(strstr(failure_of("-- ./learner king"), "Likely mistake"));
}

TEST(the_tolerance_is_relative) {
    failure_of("3 100 0 0 -- echo 0");
    failure_of("3 1 1 1 -- echo 1e-300");
    failure_of("8 10000 0 0 -- echo 0");
    assert_passes("8 10000 0 0 -- echo 6.367296e-1243");
    failure_of("3 2 0 0 -- echo 0.0625001");
    assert_passes("3 2 0 0 --tolerance 1e-5 -- echo 0.0625001");
}

TEST(rounding_is_allowed_on_request) {
    assert_passes("--decimals 5 -- ./learner five-decimals");
    assert_passes("--decimals 5 -- ./learner");
    assert_passes("3 3 0 0 --decimals 5 -- echo 0.01562");
    assert_passes("3 3 0 0 --decimals 5 -- echo 0.01563");
    failure_of("4 3 0 0 --decimals 5 -- echo 0.03907");
    assert_passes("--digits 6 -- ./learner six-digits");
    failure_of("--digits 30 -- ./learner");
}

TEST(options_make_a_variant) {
    assert_passes("--piece king -- ./learner king");
    failure_of("--piece king -- ./learner");
    assert_passes("--count --mod 1e9+7 -- ./learner modulo");
    assert_passes("--count --steps 0..20 -- ./learner count");
    assert_passes("leave -- ./learner leave");
    assert_passes("--edge wrap -- echo 1");
    assert_passes("3 2 0 0 --exact -- echo 1/16");
    assert_passes("duration 8 0 0 --exact -- echo 101338/51901");
    assert_passes("duration --edge wait -- echo Infinity");
    assert_passes("3 0..2 0 0 --total -- awk '{print $2 == 0 ? 1 : $2 == 1 ? 1.25 : 1.3125}'");
    assert_passes("--cases 8 --hole 2,1 --goal a1 --exact -- "
                  "xargs knightwalk --hole 2,1 --goal a1 --exact");
}

TEST(fixed_parts_still_fill_the_four_numbers) {
    assert_prints("knightwalk check 2x3 5 --write a >log && cat a/*.in | sort",
                  "2 5 0 0\n2 5 0 1\n2 5 0 2\n2 5 1 0\n2 5 1 1\n2 5 1 2\n");
    assert_prints("printf '.#\\n#.\\n' | knightwalk check --map /dev/stdin -k 1 --write b >log && "
                  "cat b/*.in | sort",
                  "2 1 0 0\n2 1 1 1\n");
    assert_prints("knightwalk check duration 8 any --write c >log && cat c/*.in", "8 0 0 0\n");
    assert_prints("knightwalk check --from a1 --write d >log && cat d/*.in | "
                  "awk '$3 != $1 - 1 || $4 != 0'",
                  "");
}

TEST(written_cases_are_right_distinct_and_repeatable) {
    assert_prints("knightwalk check --write new/one", "Wrote 40 cases to new/one\n");
    assert_prints("cat new/one/02-n3-k2-r0-c0.in new/one/02-n3-k2-r0-c0.out", "3 2 0 0\n0.0625\n");
    assert_prints("for f in new/one/*.in; do xargs knightwalk <$f | cmp - ${f%.in}.out; done", "");
    assert_prints("cat new/one/*.in | sort -u | "
                  "awk '$1 <= 25 && $2 <= 100 && $3 < $1 && $4 < $1 {n++} END {print n}'",
                  "40\n");
    assert_int_equal(shell("knightwalk check --write two && diff -r new/one two").code, 0);
    assert_int_equal(shell("knightwalk check --seed 2 --write three; diff -r two three").code, 1);
    assert_passes("--cases 3 --write four -- ./learner");
    assert_prints("ls four | grep -c .", "6\n");
}

TEST(bad_input_is_refused) {
    assert_refused("knightwalk check", 2, "after --");
    assert_refused("knightwalk check ./learner", 2, "after --");
    assert_refused("knightwalk check --cases 0 -- true", 2, "1 to 100000");
    assert_refused("knightwalk check --seed x -- true", 2, "--seed 'x'");
    assert_refused("knightwalk check --timeout 0 -- true", 2, "--timeout '0'");
    assert_refused("knightwalk check --tolerance 1 -- true", 2, "below 1");
    assert_refused("knightwalk check --tolerance 1e-3 --exact -- true", 2, "no meaning");
    assert_refused("knightwalk check --timeout 1 --write x", 2, "no meaning");
    assert_refused("knightwalk check where -- true", 2, "one number");
    assert_refused("knightwalk check --from each -- true", 2, "one number");
    assert_refused("knightwalk check reach -- true", 2, "needs a goal");
    assert_refused("knightwalk check --hole 30,0 -- true", 2, "from 0 to 24");
    assert_refused("knightwalk check --mod 10 -- true", 2, "factor");
    assert_refused("knightwalk check 8 1 0 0 9 -- true", 2, "extra argument");
    assert_refused("knightwalk check 1e6 1e18 --exact -- true", 3, "case ");
    assert_refused("touch file && knightwalk check --write file", 4, "cannot write");
    assert_refused("knightwalk check --write full >/dev/full", 4, "cannot write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_solutions_pass),
        cmocka_unit_test(a_failure_shows_a_small_input_and_both_values),
        cmocka_unit_test(known_mistakes_are_named),
        cmocka_unit_test(an_unknown_mistake_is_shrunk_but_gets_no_name),
        cmocka_unit_test(the_tolerance_is_relative),
        cmocka_unit_test(rounding_is_allowed_on_request),
        cmocka_unit_test(options_make_a_variant),
        cmocka_unit_test(fixed_parts_still_fill_the_four_numbers),
        cmocka_unit_test(written_cases_are_right_distinct_and_repeatable),
        cmocka_unit_test(bad_input_is_refused)};
    return cmocka_run_group_tests(tests, build_solutions, NULL);
}
