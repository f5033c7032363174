/* Squares and blocks on several boards: a chess name is on the board, and any block can be used. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const int64_t SIDES[][2] = {
        {1, 1}, {8, 8}, {9, 30}, {3, KW_INFINITE}, {KW_INFINITE, 3}, {KW_MAX_SIDE, KW_MAX_SIDE}};
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
        kw_query *query = kw_query_new();
        kw_block board;
        kw_block block;
        failure why;
        REQUIRE(query && kw_set_board(query, SIDES[i][0], SIDES[i][1]) == KW_OK);
        REQUIRE(kw_get_board(query, &board) == KW_OK);
        if (accepted(parse_block((span){(const char *)data, size}, "hole", board, &block, &why),
                     &why)) {
            bool is_on_board = block.first_row >= 0 && block.first_row <= block.last_row &&
                               block.last_row <= board.last_row && block.first_col >= 0 &&
                               block.first_col <= block.last_col &&
                               block.last_col <= board.last_col;
            REQUIRE(is_on_board || memchr(data, ',', size));
            kw_set_steps(query, 0, 0);
            kw_set_start(query, 0, 0);
            kw_answer *answer = NULL;
            bool is_used = kw_add_goal(query, block) == KW_OK && kw_solve(query, &answer) == KW_OK;
            REQUIRE(is_used == is_on_board);
            kw_answer_free(answer);
        }
        kw_query_free(query);
    }
    return 0;
}
