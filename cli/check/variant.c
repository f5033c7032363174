#include "variant.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The parts of a query that neither an option nor a word gives, and that the cases therefore vary.
 */
typedef struct {
    bool board, steps, start;
} open_parts;

static bool is_left_open(bool needs_word, size_t *words_left) {
    if (needs_word && *words_left > 0) {
        --*words_left;
        return false;
    }
    return needs_word;
}

static open_parts find_open_parts(const options *line) {
    size_t left = line->word_count;
    open_parts open;
    open.board = is_left_open(!line->value[OPT_BOARD] && !line->value[OPT_MAP], &left);
    open.steps =
        is_left_open(question_takes_steps(line->question) && !line->value[OPT_STEPS], &left);
    open.start = is_left_open(!line->value[OPT_FROM], &left);
    return open;
}

/* Reads the command line as a query, with stand-ins for the open parts. */
static bool open_board(request *board, const options *line, open_parts open, int64_t n,
                       failure *why) {
    const char **words = calloc(line->word_count + 3, sizeof *words);
    if (!words) {
        return OUT_OF_MEMORY(why);
    }
    char side[24];
    char steps[24];
    (void)snprintf(side, sizeof side, "%" PRId64, n);
    (void)snprintf(steps, sizeof steps, "0..%d", CLASSIC_STEPS);
    size_t count = line->word_count;
    memcpy(words, line->words, count * sizeof *words);
    if (open.board) {
        words[count++] = side;
    }
    if (open.steps) {
        words[count++] = steps;
    }
    if (open.start) {
        words[count++] = "0,0";
    }
    bool ok = request_open(board, line, why) && request_fill(board, words, count, why);
    free(words);
    if (!ok) {
        request_clear(board);
    }
    return ok;
}

bool variant_open(variant *self, const options *line, failure *why) {
    open_parts open = find_open_parts(line);
    *self = (variant){.line = line, .start_varies = open.start};
    request *largest = &self->boards[open.board ? CLASSIC_SIDE - 1 : 0];
    if (!open_board(largest, line, open, CLASSIC_SIDE, why)) {
        return false;
    }
    if (line->question == KW_WHERE || line->question == KW_RECURRENCE ||
        largest->start == START_EACH) {
        return REFUSE(why, "check compares one number, and %s gives several",
                      largest->start == START_EACH ? "--from each"
                                                   : QUESTION_NAMES[line->question]);
    }
    self->most_n = largest->board.last_row == KW_INFINITE ? 0 : largest->board.last_row + 1;
    self->least_n = open.board ? 1 : self->most_n;
    self->k_varies = largest->has_steps && largest->last_step != KW_INFINITE;
    self->least_k = self->k_varies ? largest->first_step : 0;
    self->most_k = self->k_varies ? largest->last_step : 0;
    for (int64_t n = self->least_n; n < self->most_n; n++) {
        if (!open_board(&self->boards[n - 1], line, open, n, why) && why->code != EXIT_BAD_INPUT) {
            return false;
        }
    }
    return true;
}

void variant_clear(variant *self) {
    for (size_t i = 0; i < CLASSIC_SIDE; i++) {
        request_clear(&self->boards[i]);
    }
}

static const request *board_of(const variant *self, int64_t n) {
    return &self->boards[n - self->least_n];
}

static void cut_if_endless(int64_t *first, int64_t *last) {
    if (*last == KW_INFINITE) {
        *first = *first < 0 ? -(CLASSIC_SIDE / 2) : 0;
        *last = *first + CLASSIC_SIDE - 1;
    }
}

kw_block variant_starts(const variant *self, int64_t n) {
    const request *board = board_of(self, n);
    if (!self->start_varies) {
        return (kw_block){board->start_row, board->start_row, board->start_col, board->start_col};
    }
    kw_block starts = board->board;
    cut_if_endless(&starts.first_row, &starts.last_row);
    cut_if_endless(&starts.first_col, &starts.last_col);
    return starts;
}

static int64_t clamped(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

bool variant_fit(const variant *self, test_case *input, failure *why) {
    input->n = clamped(input->n, self->least_n, self->most_n);
    input->k = clamped(input->k, self->least_k, self->most_k);
    if (!board_of(self, input->n)->query) {
        return REFUSE(why, "a named square is off the board");
    }
    kw_block starts = variant_starts(self, input->n);
    input->row = clamped(input->row, starts.first_row, starts.last_row);
    input->col = clamped(input->col, starts.first_col, starts.last_col);

    /* A fault of the form, or a limit, must stop the check later on and not just drop the case. */
    kw_query *query = NULL;
    bool ok = variant_pose(self, *input, &query, why) &&
              succeeded(kw_set_form(query, KW_FLOAT, 0), query, why);
    if (ok) {
        const char *method = NULL;
        double seconds = 0;
        double bytes = 0;
        ok = succeeded(kw_estimate(query, &method, &seconds, &bytes), query, why);
    }
    kw_query_free(query);
    return ok || why->code != EXIT_BAD_INPUT;
}

bool variant_pose(const variant *self, test_case input, kw_query **query, failure *why) {
    const request *board = board_of(self, input.n);
    kw_query *posed = *query = kw_query_copy(board->query);
    int64_t first = self->line->value[OPT_TOTAL] ? self->least_k : input.k;
    return (posed || OUT_OF_MEMORY(why)) &&
           (!self->k_varies || succeeded(kw_set_steps(posed, first, input.k), posed, why)) &&
           (board->start != START_SQUARE ||
            succeeded(kw_set_start(posed, input.row, input.col), posed, why));
}

bool variant_solve(const variant *self, test_case input, uint64_t digits, kw_answer **answer,
                   failure *why) {
    kw_query *query = NULL;
    *answer = NULL;
    bool ok = variant_pose(self, input, &query, why) &&
              (digits == 0 || succeeded(kw_set_form(query, KW_DIGITS, digits), query, why)) &&
              succeeded(kw_solve(query, answer), query, why);
    kw_query_free(query);
    if (!ok && why->code == EXIT_OVER_LIMIT) {
        failure plain = *why;
        char text[CASE_TEXT_SIZE];
        failure_set(why, plain.code, "case %s: %s", case_text(input, text), plain.text);
    }
    return ok;
}

const char *case_text(test_case input, char text[CASE_TEXT_SIZE]) {
    (void)snprintf(text, CASE_TEXT_SIZE, "%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64, input.n,
                   input.k, input.row, input.col);
    return text;
}

int case_compare(const void *left, const void *right) {
    return memcmp(left, right, sizeof(test_case));
}
