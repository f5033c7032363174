/* Gathers the evidence, and deals with the faults that show without any arithmetic. */
#include "diagnose.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A timeout on so many paths and so small a table means that the paths are walked one by one. */
#define MANY_PATHS 1e5
#define SMALL_TABLE 5e3

static const test_case PROBES[MOST_PROBES] = {
    {5, 2, 1, 1}, {6, 3, 1, 2}, {7, 4, 2, 1}, {4, 5, 1, 2}, {8, 3, 6, 4}};

bool conclude(diagnosis *found, const char *format, ...) {
    size_t used = strlen(found->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(found->text + used, sizeof found->text - used, format, arguments);
    va_end(arguments);
    return true;
}

double rough_value(const kw_answer *answer) {
    kw_number number = kw_answer_number(answer, 0);
    return number.mantissa * pow(10, (double)number.exponent);
}

static bool run_probes(evidence *facts, failure *why) {
    for (size_t i = 0; i < MOST_PROBES; i++) {
        test_case input = PROBES[i];
        failure unfit;
        bool usable = variant_fit(facts->rules->problem, &input, &unfit);
        for (size_t seen = 0; seen < facts->probe_count; seen++) {
            usable = usable && case_compare(&facts->probes[seen].input, &input) != 0;
        }
        if (usable) {
            attempt *probe = &facts->probes[facts->probe_count++];
            if (!judge_case(facts->rules, input, probe, why)) {
                return false;
            }
            if (probe->run.seconds >= facts->rules->timeout) {
                break;
            }
        }
    }
    return true;
}

static bool explain_timeout(const evidence *facts, diagnosis *found) {
    const attempt *failed = facts->failed;
    test_case input = failed->input;
    double paths = count_paths(facts->rules->problem, input);
    double table = (double)input.n * (double)input.n * (double)input.k;
    if (paths >= MANY_PATHS && table > 0 && table <= SMALL_TABLE) {
        return conclude(found,
                        "brute force.\n"
                        "This input has %.3g paths, but only %.0f pairs of a square and a number\n"
                        "of moves. Work out each pair once, in a table or a cache.",
                        paths, table);
    }
    return input.k == facts->rules->problem->least_k &&
           judge_accepts(facts->rules, failed, failed->printed) &&
           conclude(found, "it prints the answer but does not exit.\n"
                           "Each run gets one line of input, and then the end of the file.");
}

/* Looks for the right answer among the other text. */
static bool explain_text(const evidence *facts, diagnosis *found) {
    static const char BETWEEN[] = " \t\n\v\f\r:=%";
    for (const char *at = facts->failed->printed; *at; at += strspn(at, BETWEEN)) {
        size_t length = strcspn(at, BETWEEN);
        char word[128];
        (void)snprintf(word, sizeof word, "%.*s", (int)length, at);
        char *comma = strchr(word, ',');
        bool has_decimal_comma = comma && strcmp(word, facts->failed->printed) == 0;
        if (has_decimal_comma) {
            *comma = '.';
        }
        if (judge_accepts(facts->rules, facts->failed, word)) {
            return conclude(found, "%s",
                            has_decimal_comma
                                ? "a decimal comma.\nPrint with a point, whatever the locale."
                                : "extra text around the answer.\nPrint the number alone. Prompts "
                                  "and debugging may go to standard error.");
        }
        at += length;
    }
    return false;
}

static bool find_unreduced(const evidence *facts, diagnosis *found) {
    const attempt *failed = facts->failed;
    return failed->value.reducible && judge_accepts(facts->rules, failed, failed->printed) &&
           conclude(found, "the fraction is not in lowest terms.\n"
                           "Divide both of its parts by their greatest common divisor.");
}

static bool differs_from(const evidence *facts, const attempt *probe, test_case image,
                         diagnosis *found) {
    attempt mirrored = {0};
    failure unfit;
    char one[CASE_TEXT_SIZE];
    char other[CASE_TEXT_SIZE];
    bool differs =
        variant_fit(facts->rules->problem, &image, &unfit) &&
        case_compare(&image, &probe->input) != 0 &&
        judge_case(facts->rules, image, &mirrored, &unfit) &&
        strcmp(kw_answer_text(mirrored.expected, 0), kw_answer_text(probe->expected, 0)) == 0 &&
        fabs(mirrored.value.rough - probe->value.rough) > LIKENESS * fabs(probe->value.rough) &&
        conclude(found,
                 "a slip in the list of moves, or in a test of the bounds.\n"
                 "%s and %s are mirror images, yet give %.40s and %.40s.",
                 case_text(probe->input, one), case_text(image, other), probe->printed,
                 mirrored.printed);
    attempt_clear(&mirrored);
    return differs;
}

static bool find_lopsidedness(const evidence *facts, diagnosis *found) {
    for (size_t i = 0; i < facts->probe_count; i++) {
        const attempt *probe = &facts->probes[i];
        if (probe->result == VERDICT_WRONG) {
            test_case at = probe->input;
            return differs_from(facts, probe, (test_case){at.n, at.k, at.n - 1 - at.row, at.col},
                                found) ||
                   differs_from(facts, probe, (test_case){at.n, at.k, at.row, at.n - 1 - at.col},
                                found);
        }
    }
    return false;
}

bool diagnose(const judge *rules, const attempt *failed, diagnosis *found, failure *why) {
    evidence facts = {.rules = rules, .failed = failed};
    found->text[0] = '\0';
    bool ok = true;
    if (failed->result == VERDICT_TIMEOUT) {
        explain_timeout(&facts, found);
    } else if (failed->result == VERDICT_NO_NUMBER) {
        explain_text(&facts, found);
    } else if (failed->result != VERDICT_FLOOD) {
        ok = run_probes(&facts, why);
        (void)(!ok || find_unreduced(&facts, found) || find_misreading(&facts, found) ||
               find_overflow(&facts, found) || find_lost_digits(&facts, found) ||
               find_lopsidedness(&facts, found));
    }
    for (size_t i = 0; i < facts.probe_count; i++) {
        attempt_clear(&facts.probes[i]);
    }
    return ok;
}
