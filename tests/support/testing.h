/* cmocka, with the headers that it needs before it, and what the tests share. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Compares two decimal texts whose exponents may have any size. cmocka's own comparison of reals
 * narrows them to float. */
void assert_close(const char *actual, const char *expected, double relative_error);
void assert_contains(const char *text, const char *part);

/* What a shell command did. It is valid until the next call of shell(). */
typedef struct {
    int code;
    const char *out, *err;
} outcome;

/* Runs a line of sh in a scratch directory that lasts as long as the test program. The built
 * `knightwalk` is first on the PATH, $SOURCE is the project's root, and standard input is empty. */
__attribute__((format(printf, 1, 2))) outcome shell(const char *format, ...);
/* The command must exit 0 and print exactly this. */
void assert_prints(const char *command, const char *expected);
/* The command must print nothing but one line on standard error, which holds `part`. */
void assert_refused(const char *command, int code, const char *part);

#endif
