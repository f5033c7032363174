#include "location.h"

#include <string.h>

static bool read_number(const char *word, int64_t least, int64_t *value) {
    size_t length = 0;
    for (*value = 0; length < 18 && is_digit(word[length]); length++) {
        *value = *value * 10 + (word[length] - '0');
    }
    failure unused;
    return (length > 0 && word[length] == '\0' && *value >= least) ||
           parse_whole(span_of(word), "", least, KW_MAX_SIDE, value, &unused);
}

static bool locate_board(const request *base, const char *word, location *place) {
    failure unused;
    if (base->line->value[OPT_MAP]) {
        place->rows = base->board.last_row + 1;
        place->cols = base->board.last_col + 1;
        return true;
    }
    if (read_number(word, 1, &place->rows)) {
        place->cols = place->rows;
        return true;
    }
    place->rows = place->cols = 0;
    return strcmp(word, "plane") == 0 ||
           parse_sides(span_of(word), &place->rows, &place->cols, &unused);
}

static bool locate_start(const char *word, const char *column, location *place) {
    place->start = START_SQUARE;
    place->start_row = place->start_col = 0;
    if (column[0]) {
        return read_number(word, -KW_MAX_SIDE, &place->start_row) &&
               read_number(column, -KW_MAX_SIDE, &place->start_col);
    }
    if (!word[0] || strcmp(word, "any") == 0) {
        place->start = word[0] ? START_ANY : START_NONE;
        return true;
    }
    kw_block square = {0};
    failure unused;
    bool has_bottom = place->rows != 0 && place->rows != KW_INFINITE;
    kw_block board = {0, has_bottom ? place->rows - 1 : KW_INFINITE, 0, place->cols - 1};
    bool ok = parse_block(span_of(word), "", board, &square, &unused);
    place->start_row = square.first_row;
    place->start_col = square.first_col;
    return ok && square.first_row == square.last_row && square.first_col == square.last_col;
}

bool locate_row(const request *base, const row *query, location *place) {
    const options *line = base->line;
    const char *board = line->value[OPT_BOARD] ? line->value[OPT_BOARD] : query->words[SLOT_BOARD];
    const char *steps = line->value[OPT_STEPS] ? line->value[OPT_STEPS] : query->words[SLOT_STEPS];
    const char *start = line->value[OPT_FROM] ? line->value[OPT_FROM] : query->words[SLOT_ROW];
    bool is_endless = !steps[0] || strcmp(steps, "inf") == 0;
    place->steps = KW_INFINITE;
    return line->question != KW_WHERE && line->question != KW_RECURRENCE &&
           !line->value[OPT_TOTAL] && locate_board(base, board, place) &&
           (is_endless || read_number(steps, 0, &place->steps)) &&
           locate_start(start, query->words[SLOT_COLUMN], place);
}
