#include "testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static long double read_real(const char *text, long long *exponent) {
    char mantissa[128];
    size_t length = strcspn(text, "e\n");
    (void)snprintf(mantissa, sizeof mantissa, "%.*s", (int)length, text);
    *exponent = text[length] == 'e' ? strtoll(text + length + 1, NULL, 10) : 0;
    char *end = NULL;
    long double value = strtold(mantissa, &end);
    return end > mantissa && *end == '\0' ? value : NAN;
}

void assert_close(const char *actual, const char *expected, double relative_error) {
    long long actual_exponent = 0;
    long long expected_exponent = 0;
    long double got = read_real(actual, &actual_exponent);
    long double want = read_real(expected, &expected_exponent);
    long double scaled = got * powl(10, (long double)(actual_exponent - expected_exponent));
    if ((got == 0) != (want == 0) ||
        !(scaled == want || fabsl(scaled - want) <= relative_error * fabsl(want))) {
        fail_msg("%s is not within %g of %s", actual, relative_error, expected);
    }
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in:\n%s", part, text);
    }
}

static char scratch[] = "/tmp/knightwalk-test-XXXXXX";
static char *captured[2];

static int run_shell(const char *command) {
    int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void remove_scratch(void) {
    char command[64];
    (void)snprintf(command, sizeof command, "rm -rf %s", scratch);
    run_shell(command);
    free(captured[0]);
    free(captured[1]);
}

static const char *capture(char **text, const char *name) {
    char path[64];
    (void)snprintf(path, sizeof path, "%s/%s", scratch, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    free(*text);
    *text = NULL;
    size_t room = 0;
    ssize_t length = getdelim(text, &room, '\0', file);
    (void)fclose(file);
    return length > 0 ? *text : "";
}

outcome shell(const char *format, ...) {
    if (strstr(scratch, "XXXXXX")) {
        assert_non_null(mkdtemp(scratch));
        assert_int_equal(atexit(remove_scratch), 0);
        setenv("SOURCE", KNIGHTWALK_SOURCE_DIR, 1);
        setenv("BUILD", KNIGHTWALK_BUILD_DIR, 1);
    }
    static char line[1 << 14];
    static char command[sizeof line + 256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof line - 1);
    (void)snprintf(command, sizeof command,
                   "cd %s && PATH=\"$BUILD:$PATH\" && (%s\n) </dev/null >.out 2>.err", scratch,
                   line);
    int code = run_shell(command);
    return (outcome){code, capture(&captured[0], ".out"), capture(&captured[1], ".err")};
}

void assert_prints(const char *command, const char *expected) {
    outcome result = shell("%s", command);
    if (result.code != 0 || strcmp(result.out, expected) != 0) {
        fail_msg("%s\nexited %d and printed\n%s%s\ninstead of\n%s", command, result.code,
                 result.out, result.err, expected);
    }
}

void assert_refused(const char *command, int code, const char *part) {
    outcome result = shell("%s", command);
    if (result.code != code || result.out[0] || !strstr(result.err, part) ||
        strcspn(result.err, "\n") + 1 != strlen(result.err)) {
        fail_msg("%s\nexited %d and printed\n%s%s\ninstead of exit %d and one line with \"%s\"",
                 command, result.code, result.out, result.err, code, part);
    }
}
