/* Whole numbers, boards, ranges of k and limits: what is accepted is in range, and consistent. */
#include <errno.h>
#include <inttypes.h>

#include "fuzz.h"

static void check_whole(span text, const char *string) {
    failure why;
    int64_t value = 0;
    uint64_t natural = 0;
    bool is_whole = accepted(parse_whole(text, "n", INT64_MIN, INT64_MAX, &value, &why), &why);
    bool is_natural = accepted(parse_unsigned(text, "n", 0, INT64_MAX, &natural, &why), &why);
    REQUIRE(is_natural == (is_whole && value >= 0));
    REQUIRE(!is_natural || natural == (uint64_t)value);
    if (text.length > 0 && strspn(string, "0123456789") == text.length) {
        errno = 0;
        intmax_t expected = strtoimax(string, NULL, 10);
        REQUIRE(is_whole == (errno == 0));
        REQUIRE(!is_whole || value == expected);
    }
}

static bool is_count(int64_t value, int64_t least) {
    return value == KW_INFINITE || (value >= least && value <= KW_MAX_SIDE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span text = {(const char *)data, size};
    char *string = string_of(data, size);
    check_whole(text, string);
    failure why;
    int64_t first = 0;
    int64_t second = 0;
    bool is_range = false;
    double real = 0;
    if (accepted(parse_sides(text, &first, &second, &why), &why)) {
        REQUIRE(is_count(first, 1) && is_count(second, 1));
    }
    if (accepted(parse_steps(text, &first, &second, &is_range, &why), &why)) {
        REQUIRE(is_count(first, 0) && is_count(second, 0) && (is_range || first == second));
    }
    REQUIRE(!accepted(parse_positive(string, "limit", &real, &why), &why) || real > 0);
    REQUIRE(!accepted(parse_size(string, "limit", &real, &why), &why) || real > 0);
    free(string);
    return 0;
}
