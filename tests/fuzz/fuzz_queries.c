/* Files of queries, under several command lines. Rows come in order, each complete or refused, and
 * the cache's quick reading of a row agrees with the command's full one. Nothing is solved. */
#include "batch/echo.h"
#include "batch/location.h"
#include "batch/reader.h"
#include "fuzz.h"

typedef struct {
    request base;
    layout wanted;
    uint64_t line;
    echo output;
} checker;

static void check_location(const checker *self, const row *query) {
    const char *arguments[QUERY_SLOTS];
    size_t count = row_arguments(query, arguments);
    REQUIRE(count >= 1 && count + 1 >= self->wanted.least && count <= self->wanted.most);
    request asked;
    location place;
    failure why;
    REQUIRE(request_copy(&asked, &self->base, &why));
    bool is_filled = accepted(request_fill(&asked, arguments, count, &why), &why);
    if (locate_row(&self->base, query, &place)) {
        /* Only the start can be at fault, and no stored answer has a start off the board. */
        REQUIRE(is_filled || place.start == START_SQUARE);
        REQUIRE(!asked.has_steps || (!asked.is_range && place.steps == asked.first_step));
        REQUIRE(place.rows == (asked.board.first_row < 0
                                   ? 0
                                   : asked.board.last_row + (asked.board.last_row < KW_INFINITE)));
        REQUIRE(!is_filled || (place.start == asked.start && place.start_row == asked.start_row &&
                               place.start_col == asked.start_col));
    }
    request_clear(&asked);
}

static bool take_row(void *context, const row *query, failure *why) {
    checker *self = context;
    (void)why;
    REQUIRE(query->line >= self->line);
    self->line = query->line;
    if (accepted(!query->failed, &query->why)) {
        check_location(self, query);
    }
    echo_row(&self->output, query, &self->wanted);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const options LINES[] = {
        {.question = KW_STAY},
        {.question = KW_DECAY},
        {.question = KW_DURATION, .value[OPT_BOARD] = "8"},
        {.question = KW_STAY, .value[OPT_BOARD] = "8", .value[OPT_FROM] = "a1"}};
    static checker self;
    for (const options *line = LINES; line < LINES + sizeof LINES / sizeof *LINES; line++) {
        failure why;
        REQUIRE(request_open(&self.base, line, &why));
        self.wanted = layout_of(line);
        self.line = 1;
        self.output.has_header = false;
        source in = source_of_text((span){(const char *)data, size});
        accepted(read_queries(&in, self.wanted, take_row, &self, &why), &why);
        source_clear(&in);
        request_clear(&self.base);
    }
    return 0;
}
