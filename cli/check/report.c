#include "report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_WIDTH = 200, LINES_AT_EACH_END = 4 };

const char *const VERDICT_NAMES[] = {[VERDICT_RIGHT] = "right",
                                     [VERDICT_WRONG] = "wrong answer",
                                     [VERDICT_NO_NUMBER] = "the output is not one number",
                                     [VERDICT_CRASH] = "crash",
                                     [VERDICT_TIMEOUT] = "timeout",
                                     [VERDICT_FLOOD] = "endless output"};

static void print_rule(const judge *rules) {
    if (rules->decimals >= 0) {
        printf("rounding to %" PRId64 " decimals", rules->decimals);
    } else if (rules->digits > 0) {
        printf("one unit in the last of %" PRId64 " digits", rules->digits);
    } else if (rules->tolerance == 0) {
        printf("no error");
    }
    if (rules->tolerance > 0) {
        printf("%sa relative error of %g",
               rules->decimals >= 0 || rules->digits > 0 ? ", plus " : "", rules->tolerance);
    }
    printf("\n");
}

void report_pass(const judge *rules, const case_list *cases, uint64_t seed, test_case slowest,
                 double seconds) {
    char text[CASE_TEXT_SIZE];
    printf("Passed %zu of %zu cases: %zu fixed, %zu drawn with seed %" PRIu64 "\n  allowed:  ",
           cases->count, cases->count, cases->edge_count, cases->count - cases->edge_count, seed);
    print_rule(rules);
    (void)fflush(stdout);
    (void)fprintf(stderr, "  slowest:  %.3f s, on %s\n", seconds, case_text(slowest, text));
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

/* Shows both ends of a long text: Java names an error in its first line, Python in its last. */
static void print_excerpt(const char *label, const char *text) {
    size_t lines = 0;
    for (const char *line = text; *line; line = next_line(line)) {
        lines++;
    }
    for (size_t i = 0; i < lines; i++, text = next_line(text)) {
        size_t length = strcspn(text, "\r\n");
        if (i < LINES_AT_EACH_END || i + LINES_AT_EACH_END >= lines) {
            printf("  %-10s%.*s%s\n", i == 0 ? label : "",
                   (int)(length < SHOWN_WIDTH ? length : SHOWN_WIDTH), text,
                   length > SHOWN_WIDTH ? "..." : "");
        } else if (i == LINES_AT_EACH_END) {
            printf("  %-10s...\n", "");
        }
    }
}

/* So that the line can be pasted into a shell. */
static void print_quoted(const char *word) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@";
    const char *quote = *word && word[strspn(word, PLAIN)] == '\0' ? "" : "'";
    printf(" %s", quote);
    for (; *word; word++) {
        printf(*word == '\'' ? "%c\\''" : "%c", *word);
    }
    printf("%s", quote);
}

static void print_verdict(const judge *rules, const attempt *failed) {
    const program_run *run = &failed->run;
    bool silent = failed->result == VERDICT_NO_NUMBER && !*failed->printed;
    printf("%s", silent ? "no output" : VERDICT_NAMES[failed->result]);
    if (run->ending == RUN_KILLED) {
        printf(", by signal %d (%s)", run->code, strsignal(run->code));
    } else if (failed->result == VERDICT_CRASH) {
        printf(", with exit code %d", run->code);
    } else if (failed->result == VERDICT_TIMEOUT) {
        printf(", a hang or too slow (time limit %g s; --timeout sets it)", rules->timeout);
    } else if (failed->result == VERDICT_FLOOD) {
        printf(", over 1 MiB on standard %s", run->out.overfull ? "output" : "error");
    }
    printf("\n");
}

void report_failure(const judge *rules, const case_list *cases, size_t index, const attempt *failed,
                    const diagnosis *found) {
    char input[CASE_TEXT_SIZE];
    char original[CASE_TEXT_SIZE];
    printf("Failed case %zu of %zu: ", index + 1, cases->count);
    print_verdict(rules, failed);
    printf("  input:    %s  (n k row col", case_text(failed->input, input));
    if (case_compare(&failed->input, &cases->items[index]) != 0) {
        printf("; shrunk from %s", case_text(cases->items[index], original));
    }
    printf(")\n");
    print_excerpt("expected:", kw_answer_text(failed->expected, 0));
    print_excerpt("printed:", *failed->printed ? failed->printed : "(nothing)");
    if (failed->result == VERDICT_WRONG) {
        printf("  allowed:  ");
        print_rule(rules);
    }
    print_excerpt("stderr:", failed->run.err.text);
    printf("  repeat:   echo %s |", input);
    for (char **word = rules->problem->line->command; *word; word++) {
        print_quoted(*word);
    }
    printf("\n");
    if (found->text[0]) {
        printf("\nLikely mistake: %s\n", found->text);
    }
}
