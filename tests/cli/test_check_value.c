/* Reading and comparing the numbers that programs print. */
#include "check/value.h"
#include "testing.h"

static const margin EXACTLY = {0};
static const margin ONE_IN_A_MILLION = {.relative = 1e-6};

TEST(spellings_of_one_number_agree) {
    static const char *const TEXTS[] = {"0.0625",       ".0625", "+6.25E-2", "625e-4",
                                        "0.00625e+001", "1/16",  "4/64"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        assert_true(value_agrees(TEXTS[i], "1/16", EXACTLY));
    }
    assert_true(value_agrees("-0.0", "0", EXACTLY));
    assert_true(value_agrees("Infinity", "inf", EXACTLY));
}

TEST(other_text_is_no_number) {
    static const char *const TEXTS[] = {"",    "-",  ".",     "1e",    "e5",   "1 2",
                                        "1/0", "1/", "/2",    "1.5/2", "1/-2", "0x10",
                                        "1,5", "5%", "1.2.3", "info"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        printed_value value;
        assert_false(value_read(TEXTS[i], &value));
        assert_false(value_agrees(TEXTS[i], "1", ONE_IN_A_MILLION));
    }
}

TEST(the_digits_shown_are_noted) {
    printed_value value;
    assert_true(value_read("0.012300e-2", &value));
    assert_int_equal(value.digits, 5);
    assert_int_equal(value.last_place, -8);
    assert_true(value_read("4/64", &value) && value.reducible);
    assert_true(value_read("0/1", &value) && !value.reducible);
}

TEST(no_size_fools_the_comparison) {
    assert_false(value_agrees("18446744073709551617", "18446744073709551616", EXACTLY));
    assert_true(
        value_agrees("9.9999999e-5000000000000000001", "1e-5000000000000000000", ONE_IN_A_MILLION));
    assert_false(value_agrees("0", "1e-5000000000000000000", ONE_IN_A_MILLION));
    assert_false(value_agrees("1e-99999999999999999999", "0", ONE_IN_A_MILLION));
    assert_false(
        value_agrees("1e99999999999999999999", "1e-5000000000000000000", ONE_IN_A_MILLION));
    assert_false(value_agrees("-1", "1", ONE_IN_A_MILLION));
    assert_false(value_agrees("nan", "inf", ONE_IN_A_MILLION));
    assert_false(value_agrees("-inf", "inf", ONE_IN_A_MILLION));
    assert_false(value_agrees("1e999", "inf", ONE_IN_A_MILLION));
}

TEST(half_a_unit_allows_a_tie_either_way) {
    margin five_decimals = {.half_units = 1, .place = -5};
    assert_true(value_agrees("0.01562", "0.015625", five_decimals));
    assert_true(value_agrees("0.01563", "0.015625", five_decimals));
    assert_false(value_agrees("0.01563", "0.0156249", five_decimals));
    assert_true(value_agrees("0.00000", "1e-123456789012", five_decimals));
    assert_false(value_agrees("0.00001", "1e-123456789012", five_decimals));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(spellings_of_one_number_agree),
                                       cmocka_unit_test(other_text_is_no_number),
                                       cmocka_unit_test(the_digits_shown_are_noted),
                                       cmocka_unit_test(no_size_fools_the_comparison),
                                       cmocka_unit_test(half_a_unit_allows_a_tie_either_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
