/* A king starts in the corner of a 4 x 5 board with a hole. Prints the exact chance that it is
 * still on the board after 0 to 3 moves. Build: cc query.c -lknightwalk */
#include <inttypes.h>
#include <knightwalk.h>
#include <stdio.h>

static bool print_answer(void *file, const kw_answer *answer) {
    int64_t k = kw_answer_steps(answer);
    return fprintf(file, "%" PRId64 " %s\n", k, kw_answer_text(answer, 0)) > 0;
}

int main(void) {
    kw_query *query = kw_query_new();
    if (!query) {
        (void)fprintf(stderr, "%s\n", kw_status_text(KW_NO_MEMORY));
        return 1;
    }
    kw_block hole = {.first_row = 1, .last_row = 1, .first_col = 2, .last_col = 2};
    /* KW_OK is 0, so the chain stops at the first call that fails. */
    bool failed = kw_set_board(query, 4, 5) || kw_add_hole(query, hole) ||
                  kw_set_piece(query, "king") || kw_set_start(query, 0, 0) ||
                  kw_set_steps(query, 0, 3) || kw_set_form(query, KW_EXACT, 0) ||
                  kw_stream(query, print_answer, stdout);
    if (failed) {
        (void)fprintf(stderr, "%s\n", kw_query_message(query));
    }
    kw_query_free(query);
    return failed;
}
