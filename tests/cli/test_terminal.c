/* Boards on a terminal: aligned, shaded, and never wider than the screen. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "testing.h"

/* What the command writes to a terminal of this width. It must fit the terminal's buffer. */
static const char *on_terminal(unsigned short columns, const char *command) {
    static char screen[4096];
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    assert_int_equal(ioctl(master, TIOCSWINSZ, &(struct winsize){24, columns, 0, 0}), 0);
    outcome result = shell("unset NO_COLOR; export TERM=xterm; %s >%s", command, ptsname(master));
    assert_int_equal(result.code, 0);
    size_t length = 0;
    while (length < sizeof screen - 1 && read(master, screen + length, 1) == 1) {
        length += screen[length] != '\r';
    }
    screen[length] = '\0';
    close(master);
    return screen;
}

TEST(a_board_is_aligned_under_its_coordinates) {
    assert_string_equal(on_terminal(80, "NO_COLOR=1 knightwalk where 3 2 0 0 --hole 1,1"),
                        "           0         1         2\n"
                        "0 |  0.03125         0  0.015625\n"
                        "1 |        0         #         0\n"
                        "2 | 0.015625         0         0\n");
}

TEST(a_wide_board_comes_in_bands_with_every_digit) {
    assert_string_equal(on_terminal(16, "NO_COLOR=1 knightwalk 2x3 1 each --piece wazir"),
                        "       0     1\n"
                        "0 |  0.5  0.75\n"
                        "1 |  0.5  0.75\n"
                        "\n"
                        "       2\n"
                        "0 |  0.5\n"
                        "1 |  0.5\n");
}

TEST(the_least_value_is_dark_and_the_largest_light) {
    const char *screen = on_terminal(80, "knightwalk 4 1 each");
    assert_contains(screen, "\033[48;5;53;38;5;231m  0.25 \033[0m");
    assert_contains(screen, "\033[48;5;226;38;5;16m   0.5 \033[0m");
}

TEST(values_below_any_double_are_shaded_too) {
    const char *screen = on_terminal(200, "knightwalk 4 2000 each --digits 3");
    assert_contains(screen, "\033[48;5;53;");
    assert_contains(screen, "\033[48;5;226;");
}

TEST(colour_is_off_where_it_is_unwanted_or_has_no_meaning) {
    assert_null(strchr(on_terminal(80, "NO_COLOR=1 knightwalk 4 1 each"), '\033'));
    assert_null(strchr(on_terminal(80, "TERM=dumb knightwalk 4 1 each"), '\033'));
    assert_non_null(strchr(on_terminal(80, "NO_COLOR= knightwalk 4 1 each"), '\033'));
    assert_null(strstr(on_terminal(80, "knightwalk 4 1 each --count --mod 7"), "\033[48"));
}

TEST(explain_shades_its_boards) {
    assert_contains(on_terminal(80, "knightwalk explain 3 1 0 0 --backward"), "\033[48;5;226;");
}

TEST(pipes_and_other_formats_stay_plain) {
    assert_prints("knightwalk 3 1 each", "0.25 0.25 0.25\n0.25 0 0.25\n0.25 0.25 0.25\n");
    assert_string_equal(on_terminal(80, "knightwalk 1 0 each --format csv"),
                        "row,col,value\n0,0,1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_is_aligned_under_its_coordinates),
        cmocka_unit_test(a_wide_board_comes_in_bands_with_every_digit),
        cmocka_unit_test(the_least_value_is_dark_and_the_largest_light),
        cmocka_unit_test(values_below_any_double_are_shaded_too),
        cmocka_unit_test(colour_is_off_where_it_is_unwanted_or_has_no_meaning),
        cmocka_unit_test(explain_shades_its_boards),
        cmocka_unit_test(pipes_and_other_formats_stay_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
