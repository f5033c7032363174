#include "cases.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    SHORT_WALK = 20,   /* half of the sample is this short, as long walks all round to 0 */
    MOST_MISSES = 5000 /* draws in a row without a new case: the variant has no more */
};

/* Fitting turns it into the largest n, k, row or column there is. */
#define LAST INT64_MAX

/* Short walks come first, so that a slow program shows its other faults before it times out. */
static const test_case EDGE_CASES[] = {
    {1, 0, 0, 0},       {3, 2, 0, 0},       {8, 3, 1, 4},         {1, 1, 0, 0},
    {3, 1, 1, 1},       {2, 1, LAST, LAST}, {5, 1, 2, 2},         {4, 3, 0, LAST},
    {8, 0, LAST, LAST}, {LAST, 2, LAST, 0}, {LAST, 6, 12, 12},    {3, 12, 0, 1},
    {8, 30, 6, 4},      {1, LAST, 0, 0},    {3, LAST, 0, 0},      {3, LAST, 1, 1},
    {4, LAST, 1, 2},    {LAST, LAST, 0, 0}, {LAST, LAST, 12, 12}, {LAST, 99, LAST, LAST}};

/* SplitMix64: a seed gives the same cases on every system. */
static int64_t draw(uint64_t *state, int64_t least, int64_t most) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return least + (int64_t)((bits ^ bits >> 31) % (uint64_t)(most - least + 1));
}

/* Half of the draws lie within `near` of the least value. */
static int64_t draw_often_near(uint64_t *state, int64_t least, int64_t most, int64_t near) {
    bool anywhere = draw(state, 0, 1) || most - least <= near;
    return draw(state, least, anywhere ? most : least + near);
}

/* On a huge board, nearly every square is too far from the edge to test anything. */
static int64_t draw_coordinate(uint64_t *state, int64_t first, int64_t last) {
    int64_t depth = draw_often_near(state, 0, last - first, CLASSIC_SIDE);
    return draw(state, 0, 1) ? first + depth : last - depth;
}

static test_case draw_case(const variant *problem, uint64_t *state) {
    test_case input = {.n = draw(state, problem->least_n, problem->most_n)};
    kw_block starts = variant_starts(problem, input.n);
    input.k = draw_often_near(state, problem->least_k, problem->most_k, SHORT_WALK);
    input.row = draw_coordinate(state, starts.first_row, starts.last_row);
    input.col = draw_coordinate(state, starts.first_col, starts.last_col);
    return input;
}

/* Adds the case if it is valid and not yet in the search tree. */
static bool offer(const variant *problem, test_case input, case_list *list, void **tree,
                  failure *why) {
    failure unfit;
    if (tfind(&input, tree, case_compare) || !variant_fit(problem, &input, &unfit) ||
        tfind(&input, tree, case_compare)) {
        return true;
    }
    list->items[list->count] = input;
    return tsearch(&list->items[list->count++], tree, case_compare) || OUT_OF_MEMORY(why);
}

bool cases_choose(const variant *problem, size_t wanted, uint64_t seed, case_list *list,
                  failure *why) {
    *list = (case_list){.items = calloc(wanted, sizeof *list->items)};
    if (!list->items) {
        return OUT_OF_MEMORY(why);
    }
    void *tree = NULL;
    bool ok = true;
    for (size_t i = 0; i < sizeof EDGE_CASES / sizeof *EDGE_CASES && ok; i++) {
        ok = 2 * list->count >= wanted || offer(problem, EDGE_CASES[i], list, &tree, why);
    }
    list->edge_count = list->count;
    for (int misses = 0; ok && list->count < wanted && misses < MOST_MISSES;) {
        size_t before = list->count;
        ok = offer(problem, draw_case(problem, &seed), list, &tree, why);
        misses = list->count > before ? 0 : misses + 1;
    }
    for (size_t i = 0; i < list->count; i++) {
        tdelete(&list->items[i], &tree, case_compare);
    }
    if (ok && list->count == 0) { /* the largest board gives the reason, or else is the one case */
        list->items[list->count++] = (test_case){.n = LAST};
        return variant_fit(problem, list->items, why);
    }
    return ok;
}

static bool make_directory(const char *directory, failure *why) {
    char path[PATH_MAX];
    size_t length = strlen(directory);
    if (length == 0 || length >= sizeof path / 2) {
        return REFUSE(why, "--write needs a directory name of 1 to %zu bytes", sizeof path / 2 - 1);
    }
    for (size_t end = 1; end <= length; end++) {
        if (end == length || directory[end] == '/') {
            (void)snprintf(path, sizeof path, "%.*s", (int)end, directory);
            if (mkdir(path, 0777) != 0 && errno != EEXIST) {
                return FAIL(why, EXIT_SYSTEM, "cannot make the directory '%.200s': %s", path,
                            strerror(errno));
            }
        }
    }
    return true;
}

/* The number keeps the order, and the input in the name keeps clear of the user's own files. */
static bool save(const char *directory, const case_list *list, size_t index, const char *suffix,
                 const char *line, failure *why) {
    test_case input = list->items[index];
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path,
                   "%s/%0*zu-n%" PRId64 "-k%" PRId64 "-r%" PRId64 "-c%" PRId64 ".%s", directory,
                   snprintf(NULL, 0, "%zu", list->count), index + 1, input.n, input.k, input.row,
                   input.col, suffix);
    FILE *file = fopen(path, "w");
    bool written = file && fprintf(file, "%s\n", line) > 0;
    return (file && fclose(file) == 0 && written) ||
           FAIL(why, EXIT_SYSTEM, "cannot write '%.300s': %s", path, strerror(errno));
}

bool cases_prepare(const variant *problem, const case_list *list, const char *directory,
                   failure *why) {
    bool ok = true;
    for (size_t i = 0; i < list->count && ok; i++) {
        kw_answer *answer = NULL;
        char text[CASE_TEXT_SIZE];
        ok = variant_solve(problem, list->items[i], 0, &answer, why);
        if (ok && directory) {
            ok = (i > 0 || make_directory(directory, why)) &&
                 save(directory, list, i, "in", case_text(list->items[i], text), why) &&
                 save(directory, list, i, "out", kw_answer_text(answer, 0), why);
        }
        kw_answer_free(answer);
    }
    return ok;
}
