/* Common misreadings of the problem. Each is a query of its own, so the library says what a program
 * with that mistake would print, for any variant. One is named only if every probe bears it out. */
#include <math.h>

#include "diagnose.h"

/* Each prediction changes the query, and is NaN where that has no answer. */
static double solved(kw_query *query, kw_status changed) {
    kw_answer *answer = NULL;
    double value =
        changed == KW_OK && kw_solve(query, &answer) == KW_OK ? rough_value(answer) : NAN;
    kw_answer_free(answer);
    return value;
}

static double as_asked(kw_query *query) {
    return solved(query, KW_OK);
}

static double as_count(kw_query *query) {
    kw_status status = kw_set_form(query, KW_DIGITS, 12);
    return solved(query, status == KW_OK ? kw_set_option(query, KW_COUNT, true) : status);
}

static double among_stopped_paths(kw_query *query) {
    double staying = as_count(query);
    return staying / (staying + solved(query, kw_set_question(query, KW_LEAVE)));
}

static double as_complement(kw_query *query) {
    return 1 - as_asked(query);
}

static double as_percentage(kw_query *query) {
    return 100 * as_asked(query);
}

static double as_zero(kw_query *query) {
    (void)query;
    return 0;
}

static double among_legal_moves(kw_query *query) {
    return solved(query, kw_set_edge(query, KW_LEGAL));
}

static double judged_at_the_end(kw_query *query) {
    kw_block board;
    kw_status status = kw_get_board(query, &board);
    status = status == KW_OK ? kw_add_target(query, board) : status;
    return solved(query, status == KW_OK ? kw_set_plane(query) : status);
}

/* Adds rows and columns at the far sides. With a border, only the squares inside it count. */
static double resized(kw_query *query, int64_t more, int64_t border) {
    kw_block board;
    if (kw_get_board(query, &board) != KW_OK || board.last_row == KW_INFINITE ||
        board.last_col == KW_INFINITE) {
        return NAN;
    }
    kw_status status = kw_set_board(query, board.last_row + 1 + more, board.last_col + 1 + more);
    kw_block inside = {border, board.last_row + border, border, board.last_col + border};
    return solved(query, status == KW_OK && border > 0 ? kw_add_target(query, inside) : status);
}

static double on_larger_board(kw_query *query) {
    return resized(query, 1, 0);
}

static double on_smaller_board(kw_query *query) {
    return resized(query, -1, 0);
}

static double on_padded_board(kw_query *query) {
    return resized(query, 4, 2);
}

typedef struct {
    double (*predict)(kw_query *query);
    int64_t more_steps, start_shift;
    const char *text;
} misreading;

static const char REENTERING[] =
    "re-entering the board.\n"
    "A walk ends with its first move off the board; it cannot come back.";

static const misreading MISREADINGS[] = {
    {judged_at_the_end, 0, 0, REENTERING},
    {on_padded_board, 0, 2, REENTERING},
    {as_asked, 1, 0, "k is off by one.\nThe program makes k + 1 moves."},
    {as_asked, -1, 0, "k is off by one.\nThe program makes k - 1 moves."},
    {as_asked, 0, -1, "1-based squares.\nRows and columns run from 0 to n - 1, not from 1 to n."},
    {as_asked, 0, 1,
     "the start is made 1-based, but the board is not.\nRows and columns run from 0 to n - 1."},
    {among_stopped_paths, 0, 0,
     "all stopped paths are taken as equally likely.\n"
     "A path that falls off early is likelier than a long one: every move divides\n"
     "its chance by the number of moves to pick from."},
    {on_larger_board, 0, 0,
     "the board is one square too large.\nRow n and column n are off it: test < n, not <= n."},
    {on_smaller_board, 0, 0,
     "the last row and column are left out.\nRow n - 1 and column n - 1 are on the board."},
    {on_smaller_board, 0, -1,
     "the first row and column are left out.\nThey are on the board: test >= 0, not > 0."},
    {among_legal_moves, 0, 0,
     "no walk ever falls off.\nThe piece picks among all of its moves, even those off the board."},
    {as_count, 0, 0,
     "the number of paths in place of their chance.\n"
     "Divide by the number of all move sequences: 8^k for a knight."},
    {as_complement, 0, 0, "the chance of the opposite event.\nIt prints 1 minus the answer."},
    {as_percentage, 0, 0, "a percentage.\nPrint a chance between 0 and 1."},
    {as_zero, 0, 0,
     "it prints 0 for every walk.\n"
     "Look for a division of whole numbers, such as 1 / 8, or a table of only zeros."}};

static double predict(const variant *problem, const misreading *guess, test_case input) {
    input.k += guess->more_steps;
    input.row += guess->start_shift;
    input.col += guess->start_shift;
    kw_query *query = NULL;
    failure impossible;
    double value = variant_pose(problem, input, &query, &impossible) ? guess->predict(query) : NAN;
    kw_query_free(query);
    return value;
}

double count_paths(const variant *problem, test_case input) {
    return predict(problem, &(misreading){.predict = as_count}, input);
}

static bool is_like(const judge *rules, double value, double other) {
    double relative = LIKENESS + (rules->digits > 0 ? pow(10, (double)(1 - rules->digits)) : 0);
    double unit = rules->decimals >= 0 ? pow(10, (double)-rules->decimals) : 0;
    return value == other ||
           (isfinite(other) && fabs(value - other) <= relative * fabs(other) + unit);
}

/* A probe that shows the mistake, or NULL unless the probes agree on it. */
static const attempt *witness_of(const evidence *facts, const misreading *guess) {
    const attempt *witness = NULL;
    size_t witnesses = 0;
    for (size_t i = facts->probe_count; i-- > 0;) {
        const attempt *probe = &facts->probes[i];
        double predicted = predict(facts->rules->problem, guess, probe->input);
        if (isnan(predicted)) {
            continue;
        }
        if (!is_like(facts->rules, probe->value.rough, predicted)) {
            return NULL;
        }
        if (probe->result == VERDICT_WRONG &&
            !is_like(facts->rules, predicted, rough_value(attempt_truth(probe)))) {
            witness = probe;
            witnesses++;
        }
    }
    return witnesses >= 2 || witnesses == facts->probe_count ? witness : NULL;
}

bool find_misreading(const evidence *facts, diagnosis *found) {
    for (size_t i = 0; i < sizeof MISREADINGS / sizeof *MISREADINGS; i++) {
        const attempt *witness = witness_of(facts, &MISREADINGS[i]);
        if (witness) {
            char text[CASE_TEXT_SIZE];
            return conclude(found, "%s\nThat is why %s gives %.40s instead of %.40s.",
                            MISREADINGS[i].text, case_text(witness->input, text), witness->printed,
                            kw_answer_text(witness->expected, 0));
        }
    }
    return false;
}
