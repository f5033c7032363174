/* The library as the page's script calls it: small integers in, text out. There is one query, and
 * each call that returns a status replaces the reply with its output, or with why it failed. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "knightwalk.h"

#ifdef __wasm__
#define EXPORT(type, name, parameters) __attribute__((export_name(#name))) type name parameters
/* A page has no environment, and the C library would exit on finding that out. */
char *getenv(const char *name) {
    (void)name;
    return NULL;
}
#else /* the linter reads this file as native code */
#define EXPORT(type, name, parameters)                                                             \
    type name parameters;                                                                          \
    type name parameters
#endif

#define MOST_BYTES 0x1p28

static kw_query *query;
static char *reply;
static size_t reply_size;
static int fewest_digits;

static FILE *open_reply(void) {
    free(reply);
    reply = NULL;
    reply_size = 0;
    return open_memstream(&reply, &reply_size);
}

static kw_status close_reply(FILE *out, kw_status status) {
    bool written = out && !ferror(out);
    if ((out && fclose(out) != 0) || !written) {
        status = KW_NO_MEMORY;
    }
    out = status == KW_OK ? NULL : open_reply();
    if (out) {
        (void)fputs(status == KW_NO_MEMORY ? kw_status_text(status) : kw_query_message(query), out);
        (void)fclose(out);
    }
    return status;
}

static kw_status reply_with(kw_status status) {
    return close_reply(open_reply(), status);
}

EXPORT(const char *, replyText, (void)) {
    return reply;
}

EXPORT(size_t, replySize, (void)) {
    return reply_size;
}

EXPORT(int, replyDigits, (void)) {
    return fewest_digits;
}

/* Starts a new query. An edge below 0 leaves the piece its own rule. */
EXPORT(kw_status, setWalk, (int rows, int cols, const char *piece, int edge)) {
    kw_query_free(query);
    query = kw_query_new();
    kw_status status = query && piece ? kw_set_max_memory(query, MOST_BYTES) : KW_NO_MEMORY;
    status = status == KW_OK ? kw_set_board(query, rows, cols) : status;
    status = status == KW_OK ? kw_set_piece(query, piece) : status;
    return reply_with(status == KW_OK && edge >= 0 ? kw_set_edge(query, (kw_edge)edge) : status);
}

EXPORT(kw_status, addHole, (int first_row, int last_row, int first_col, int last_col)) {
    return reply_with(kw_add_hole(query, (kw_block){first_row, last_row, first_col, last_col}));
}

static void write_move(void *out, int64_t row, int64_t col, int64_t weight, kw_outcome outcome) {
    (void)fprintf(out, "%" PRId64 " %" PRId64 " %" PRId64 " %d\n", row, col, weight,
                  outcome == KW_FALLS);
}

/* A line for each move: row, column, weight, and 1 if it falls. */
EXPORT(kw_status, listMoves, (int row, int col)) {
    FILE *out = open_reply();
    return close_reply(out, out ? kw_list_moves(query, row, col, write_move, out) : KW_NO_MEMORY);
}

static bool write_answer(void *out, const kw_answer *answer) {
    for (size_t i = 0, count = kw_answer_count(answer); i < count; i++) {
        const char *text = kw_answer_text(answer, i);
        (void)fputs(text ? text : "#", out);
        (void)fputc(i + 1 < count ? ' ' : '\n', out);
    }
    if (kw_answer_digits(answer) < fewest_digits) {
        fewest_digits = kw_answer_digits(answer);
    }
    return !ferror(out);
}

/* A line of values for each k from first to last. A row below 0 starts from each square. */
EXPORT(kw_status, ask, (bool where, int row, int col, int first, int last, double most_seconds)) {
    FILE *out = open_reply();
    fewest_digits = KW_MAX_DIGITS;
    kw_status status = out ? kw_set_question(query, where ? KW_WHERE : KW_STAY) : KW_NO_MEMORY;
    if (status == KW_OK) {
        status = row < 0 ? kw_set_start_each(query) : kw_set_start(query, row, col);
    }
    status = status == KW_OK ? kw_set_steps(query, first, last) : status;
    status = status == KW_OK ? kw_set_max_time(query, most_seconds) : status;
    return close_reply(out, status == KW_OK ? kw_stream(query, write_answer, out) : status);
}
