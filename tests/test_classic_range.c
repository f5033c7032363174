/* The classic range, n up to 25 and k up to 100, one query at a time against whole numbers. By
 * default it samples the starts; KNIGHTWALK_TEST_SCALE=100 takes all 558,025 queries. */
#include <mpfr.h>

#include "digits.h"
#include "testing.h"
#include "walks.h"

enum { SIDE = 25, STEPS = 100, BORDER = 2 };
static mpz_t counts[2][SIDE + 2 * BORDER][SIDE + 2 * BORDER];

static void check_query(int n, int k, int row, int col, const mpz_t count) {
    char truth[64];
    char text[KW_NUMBER_TEXT_SIZE];
    mpfr_t chance;
    mpfr_init2(chance, 400);
    mpfr_set_z_2exp(chance, count, -3L * k, MPFR_RNDN);
    mpfr_snprintf(truth, sizeof truth, "%.54Re", chance);
    mpfr_clear(chance);
    kw_number number;
    assert_int_equal(kw_stay(n, k, row, col, &number), KW_OK);
    if (units_off(kw_number_text(number, text), 12, truth) > 0.51 ||
        error_of(number, truth) > number.relative_error * 1.001 + 1e-50) {
        fail_msg("%d %d %d %d: %s, not %s", n, k, row, col, text, truth);
    }
}

static void count_paths(int k, int row, int col) {
    mpz_ptr sum = counts[k % 2][row + BORDER][col + BORDER];
    mpz_set_ui(sum, k == 0);
    for (int i = 0; i < 25 && k > 0; i++) {
        int down = i / 5 - 2;
        int across = i % 5 - 2;
        if (down * down + across * across == 5) {
            mpz_add(sum, sum, counts[1 - k % 2][row + down + BORDER][col + across + BORDER]);
        }
    }
}

TEST(every_digit_is_right) {
    enum { ROW = SIDE + 2 * BORDER };
    uint64_t seed = 31;
    int checked = 0;
    for (int i = 0; i < 2 * ROW * ROW; i++) {
        mpz_init(counts[i % 2][i / 2 / ROW][i / 2 % ROW]);
    }
    /* Boards only grow, so what lies beyond one is still zero. */
    for (int n = 1; n <= SIDE; n++) {
        for (int i = 0; i < (STEPS + 1) * n * n; i++) {
            int k = i / (n * n);
            int row = i / n % n;
            int col = i % n;
            count_paths(k, row, col);
            if (n <= 5 || pick(&seed, 100) < trials(1)) {
                check_query(n, k, row, col, counts[k % 2][row + BORDER][col + BORDER]);
                checked++;
            }
        }
    }
    print_message("%d queries checked\n", checked);
    assert_true(checked > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_digit_is_right)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
