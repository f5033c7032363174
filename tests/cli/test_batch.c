/* The batch tool as a command: its input, its output, and the work that rows share. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <knightwalk.h>

#include "testing.h"

TEST(takes_a_pasted_query) {
    assert_prints("knightwalk 'n = 3, k = 2, row = 0, column = 0'", "0.0625\n");
    assert_prints("knightwalk n = 3, k = 2, row = 0, column = 0", "0.0625\n");
    assert_prints("knightwalk leave 'f(3, 2, 0, 0)' --decimals 2", "0.94\n");
    assert_prints("knightwalk '输入：3，2，0，0' --format csv", "value\n0.0625\n");
    assert_prints("knightwalk 2,0,0 --board 3", "0.0625\n");
    assert_prints("knightwalk 0,0 --board 3 -k 2", "0.0625\n");
    assert_prints("knightwalk batch '[[3,2,0,0],[3,1,0,0]]' --decimals 4", "0.0625\n0.2500\n");
    assert_refused("knightwalk 'n = 3, k = 2, row = 0'", 2, "column is missing");
    assert_refused("knightwalk '[[3,2,0,0],[3,1,0,0]]'", 2, "several queries");
}

TEST(reads_standard_input) {
    assert_prints("echo 3 2 0 0 | knightwalk", "0.0625\n");
    assert_prints("echo 3 2 0 0 | knightwalk batch -", "0.0625\n");
    assert_refused("knightwalk", 0, "holds no query");
    assert_prints("printf '2 0 0\\n1 0 0\\n' >q && printf '...\\n...\\n...\\n' | "
                  "knightwalk batch q --map /dev/stdin",
                  "0.0625\n0.25\n");
}

TEST(faults_of_the_command_line_are_refused_once) {
    assert_refused("knightwalk batch 'week 2.csv'", 2, "cannot open 'week 2.csv'");
    assert_refused("knightwalk batch .", 2, "cannot read");
    assert_refused("knightwalk batch a b", 2, "extra argument 'b'");
    assert_refused("knightwalk batch reach '3 2 0 0'", 2, "needs a goal");
    assert_refused("knightwalk batch '2 0 0' --board 0", 2, "board size");
    assert_refused("knightwalk batch '2 0 0' --board 3 --hole 5,5", 2, "off the board");
    assert_refused("knightwalk batch --board 3 -k 1 --from a1", 2, "nothing to read");
    assert_prints("knightwalk batch '1 0 2' --board 1xinf --hole 0,0 --piece wazir", "0.5\n");
}

TEST(a_failed_write_stops_the_batch) {
    assert_refused("yes 3 2 0 0 2>/dev/null | knightwalk >/dev/full", 4, "cannot write");
}

/* The writer sends nothing more until it has the answer, so a late answer would hang. */
TEST(answers_each_query_before_reading_on) {
    assert_prints("mkfifo back && { { printf '%s\\n' '3 2 0 0'; read a <&3; "
                  "echo '{\"n\":3,\"k\":1,\"r\":0,\"c\":0}'; read b <&3; "
                  "printf 'n,k,r,c\\r3,0,0,0\\r'; read c <&3; echo $a $b $c >&4; } 3<back | "
                  "timeout 20 knightwalk >back; } 4>&1",
                  "0.0625 0.25 1\n");
}

TEST(a_row_with_several_values_keeps_to_one_line) {
    assert_prints("knightwalk batch '3 0..2 0 0'", "1 0.25 0.0625\n");
    assert_prints("knightwalk batch '2 0..1 each' --hole 0,1", "1 # | 1 1 || 0 # | 0 0\n");
    assert_prints("knightwalk batch where '2 0 0 1' --format csv",
                  "n,k,row,col,value\n2,0,0,1,0 1 | 0 0\n");
}

TEST(json_output_is_that_of_a_single_query) {
    outcome result =
        shell("yes 3 2 0 1 | head -n 5000 | knightwalk batch --format json | "
              "sed -n '1p;$p' >both; knightwalk 3 2 0 1 --format json >one; "
              "cat both one | sed 's/d\": \"[a-z]*\"//; s/: [0-9.e-]*}$/}/' | uniq -c");
    assert_contains(result.out, " 3 {\"question\": \"stay\"");
    result = shell("knightwalk batch '3 2 0 \\x' --format json");
    assert_string_equal(result.out, "{\"line\": 1, \"value\": \"error\", \"error\": \"column "
                                    "'\\\\x' is not a whole number\"}\n");
}

static unsigned long shared_rows(const char *summary) {
    const char *rows = strstr(summary, " rows, ");
    return rows ? strtoul(rows + strlen(" rows, "), NULL, 10) : ULONG_MAX;
}

TEST(shared_answers_agree_with_single_ones) {
    enum { ROWS = 12000 };
    outcome result = shell("awk 'BEGIN { for (i = 0; i < %d; i++) { n = 3 + i %% 5; "
                           "print n, i * 7 %% 151, i %% 11 %% n, i %% 13 %% n } }' | "
                           "knightwalk batch --verbose",
                           ROWS);
    assert_int_equal(result.code, 0);
    assert_in_range(shared_rows(result.err), ROWS / 2, ROWS);
    const char *line = result.out;
    for (int i = 0; i < ROWS; i++, line = strchr(line, '\n') + 1) {
        int n = 3 + i % 5;
        kw_number chance;
        char text[KW_NUMBER_TEXT_SIZE];
        if (i % 7 == 0) {
            assert_int_equal(kw_stay(n, i * 7 % 151, i % 11 % n, i % 13 % n, &chance), KW_OK);
            assert_close(line, kw_number_text(chance, text), 1.1e-11);
        }
    }
    assert_string_equal(line, "");
}

/* Rows are repeated until they share, and the last round must say what the command says alone. */
static void assert_shared_like_single(const char *rows, const char *options) {
    outcome result =
        shell("printf '%s' >rows; while read row; do knightwalk $row %s 2>/dev/null || "
              "echo error; done <rows >single; "
              "yes \"$(cat rows)\" | head -n $((1500 * $(wc -l <rows))) | "
              "knightwalk batch %s --verbose 2>log | tail -n $(wc -l <rows) | "
              "diff single - && tail -n 1 log",
              rows, options, options);
    if (result.code != 0) {
        fail_msg("%s\n%s", options, result.out);
    }
    assert_in_range(shared_rows(result.out), 1000, 10000);
}

TEST(sharing_holds_for_any_walk) {
    assert_shared_like_single("4x5 3 0 4\\n5x4 3 4 0\\n4x5 3 1 1\\n4x5 3 4 0\\n4x5 2 b1\\n",
                              "--hole 1,1 --moves '0,1:3 1,0 -1,-1' --decimals 6");
    assert_shared_like_single("5 4 0 0\\n5 4 2 2\\n5 0 2 2\\n5 3 any\\n", "--goal 2,2 --digits 7");
    assert_shared_like_single("plane 3 -1 0\\ninf 3 1 0\\n1e18 3 1 1\\n", "--hole 0,2 --digits 4");
    assert_shared_like_single("3\\n4\\n", "--board 6 --from b2");
}

TEST(one_query_does_not_compute_a_board) {
    outcome result = shell("knightwalk batch '[[1000,2,500,500],[1000,3,0,0]]' --verbose");
    assert_int_equal(shared_rows(result.err), 0);
}

TEST(a_full_cache_starts_again) {
    assert_prints("awk 'BEGIN { for (i = 0; i < 18000; i++) print 5 + int(i / 2), 1, 0, 0 }' | "
                  "knightwalk batch --max-memory 1M | uniq -c | tr -d ' '",
                  "180000.25\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_a_pasted_query),
        cmocka_unit_test(reads_standard_input),
        cmocka_unit_test(faults_of_the_command_line_are_refused_once),
        cmocka_unit_test(a_failed_write_stops_the_batch),
        cmocka_unit_test(answers_each_query_before_reading_on),
        cmocka_unit_test(a_row_with_several_values_keeps_to_one_line),
        cmocka_unit_test(json_output_is_that_of_a_single_query),
        cmocka_unit_test(shared_answers_agree_with_single_ones),
        cmocka_unit_test(sharing_holds_for_any_walk),
        cmocka_unit_test(one_query_does_not_compute_a_board),
        cmocka_unit_test(a_full_cache_starts_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
