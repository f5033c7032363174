/* Queries in a table: CSV, TSV, semicolons, bars or blanks, with or without a header. */
#include <string.h>

#include "forms.h"

enum { MOST_LINES_IN_A_ROW = 256 };
/* A comma may be a decimal mark, so it is tried late. */
static const char DELIMITERS[] = "\t;|, ";

static void add_cell(void *text, size_t length, void *context) {
    reader *self = context;
    if (length > 0 || csv_get_delim(&self->parser) != ' ') {
        span kept = length > 0 ? row_keep(&self->current, (span){text, length}) : span_of("");
        row_add(&self->current, (cell){{"", 0}, kept, {SLOT_NONE, false}, false});
    }
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    ((reader *)context)->record_ended = true;
}

static bool feed(reader *self, span text) {
    return csv_parse(&self->parser, text.text, text.length, add_cell, end_record, self) ==
           text.length;
}

/* Cuts the record into the current row. A quoted cell may run on into later lines, but a stray
 * quote must not take good rows with it. */
static bool split_record(reader *self, char delimiter, bool may_run_on) {
    source *in = self->in;
    uint64_t line = in->line;
    size_t first_length = source_record(in).length;
    bool is_ascii = in->is_ascii;
    row_start(&self->current, line);
    self->current.comma_may_be_decimal = delimiter != ',';
    self->record_ended = false;
    csv_set_delim(&self->parser, (unsigned char)delimiter);
    bool ok = true;
    for (size_t fed = 0; ok && !self->record_ended;) {
        span fresh = after(source_record(in), fed);
        fresh = fed > 0 ? stripped(fresh, "\r\n") : fresh;
        fed = source_record(in).length;
        ok = feed(self, fresh) && feed(self, span_of("\n")) &&
             (self->record_ended || (may_run_on && in->line - line < MOST_LINES_IN_A_ROW &&
                                     fed < MOST_ROW_BYTES && source_extend(in)));
    }
    if (!ok) {
        if (csv_error(&self->parser) == CSV_ENOMEM) {
            READER_STOP(self, EXIT_SYSTEM, "out of memory");
        }
        csv_free(&self->parser);
        csv_init(&self->parser, CSV_STRICT | CSV_STRICT_FINI);
        source_retreat(in, first_length, line);
        in->is_ascii = is_ascii;
    }
    return ok;
}

static size_t count_cells(const row *cells, bool (*counts)(span)) {
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        count += counts(cells->cells[i].text);
    }
    return count;
}

static bool is_filled(span text) {
    return stripped(text, " \t\x1A").length > 0;
}

static bool is_name(span text) {
    return !holds_any(text, "=") && meaning_of(text).fills <= SLOT_SQUARE;
}

static bool is_number(span text) {
    return looks_numeric(text) && !holds_any(text, " \t;:/)]}\\");
}

static void check_header(reader *self) {
    row *header = &self->header;
    for (size_t i = 0; i < header->count; i++) {
        header->cells[i].text = span_of("0");
    }
    row_bind(header, &self->wanted);
    if (header->failed) {
        READER_STOP(self, EXIT_BAD_INPUT, "line %llu, the header: %s",
                    (unsigned long long)header->line, header->why.text);
    }
}

/* If the current row names the parts of a query, it becomes the header. */
static bool take_header(reader *self, char delimiter) {
    const row *cells = &self->current;
    size_t names = count_cells(cells, is_name);
    size_t numbers = count_cells(cells, looks_numeric);
    if (names < (self->wanted.least < 2 ? 1 : 2) || numbers >= names ||
        (delimiter == ' ' && (numbers > 0 || 2 * names <= cells->count ||
                              (names < self->wanted.least && names < cells->count)))) {
        return false;
    }
    if (!self->started) {
        self->held_count = self->partial.count = self->partial_parts = 0; /* titles */
    }
    text_finish(self);
    self->started = true;
    self->delimiter = delimiter;
    row_start(&self->header, cells->line);
    for (size_t i = 0; i < cells->count; i++) {
        row_add(&self->header,
                named_cell(row_keep(&self->header, cells->cells[i].text), span_of("")));
    }
    check_header(self);
    return true;
}

static void read_under_header(reader *self, span line) {
    const row *header = &self->header;
    row *query = &self->current;
    bool is_comment = starts_comment(line);
    bool is_rule = stripped(line, "|-:=+ ").length == 0;
    if (!split_record(self, self->delimiter, !is_comment)) {
        ROW_FAIL(query, "a quotation mark is out of place: a cell that holds one goes in quotes, "
                        "with the mark doubled");
    } else if (is_rule || count_cells(query, is_filled) == 0 ||
               (count_cells(query, looks_numeric) < 2 && take_header(self, self->delimiter))) {
        return;
    }
    if (is_comment && (header->cells[0].means.fills != SLOT_NONE ||
                       count_cells(query, is_number) < self->wanted.least)) {
        return;
    }
    while (query->count > header->count && !is_filled(query->cells[query->count - 1].text)) {
        query->count--;
    }
    if (query->count > header->count) {
        ROW_FAIL(query, "the row has %zu cells, and the header on line %llu has %zu", query->count,
                 (unsigned long long)header->line, header->count);
    }
    if (is_word(query->cells[0].text, "total") || is_word(query->cells[0].text, "sum")) {
        ROW_FAIL(query, "this looks like the sum of the rows above: remove it, or rename it");
    }
    for (size_t i = 0; i < header->count; i++) {
        span text = i < query->count ? query->cells[i].text : span_of("");
        query->cells[i] = header->cells[i];
        query->cells[i].text = text;
    }
    query->count = header->count;
    reader_emit(self, query);
}

/* With no header, the query is the cells from the first number on. Others are carried along,
 * unless they are whole numbers too: then nothing says which are which. */
static bool read_without_header(reader *self) {
    row *query = &self->current;
    cell *end = query->cells + query->count;
    cell *first = query->cells;
    while (first < end && !is_number(first->text)) {
        first++;
    }
    size_t count = self->wanted.most;
    size_t left = (size_t)(end - first);
    count -= count > 2 && left >= count - 1 && looks_like_square(first[count - 2].text);
    if (left < count || (first > query->cells && holds_any(query->cells[0].text, "=:([{"))) {
        return false;
    }
    for (cell *at = first; at < first + count; at++) {
        if (holds_any(at->text, "=#/;\\")) {
            return false;
        }
        at->is_positional = true;
    }
    for (const cell *at = first + count; at < end; at++) {
        if (is_number(at->text) && !could_be_extra(at->text, first[count - 1].text)) {
            char names[WORD_SIZE];
            ROW_FAIL(query,
                     "'%.*s' is one number too many: give %s, or name the columns in a header",
                     SHOWN(at->text), layout_text(&self->wanted, names));
        }
    }
    if (!self->started && self->strange_header > 0) {
        char names[WORD_SIZE];
        READER_STOP(self, EXIT_BAD_INPUT,
                    "line %llu, the header: no column has a known name: call them %s",
                    (unsigned long long)self->strange_header, layout_text(&self->wanted, names));
    }
    self->held_count = self->has_seen_numbers ? self->held_count : 0; /* titles */
    reader_emit(self, query);
    return true;
}

static bool read_as(reader *self, char delimiter) {
    span line = source_record(self->in);
    /* Only a cell that plainly opens a quote may run on: typed text must be answered at once. */
    const char *quote = memchr(line.text, '"', line.length);
    bool may_run_on = quote && delimiter != ' ' && (quote == line.text || quote[-1] == delimiter);
    uint64_t number = self->in->line;
    if (!split_record(self, delimiter, may_run_on)) {
        return false;
    }
    size_t numbers = count_cells(&self->current, is_number);
    if (numbers < self->current.count && take_header(self, delimiter)) {
        return true;
    }
    if (delimiter != ' ' && numbers + 1 >= self->wanted.most && read_without_header(self)) {
        return true;
    }
    size_t filled = delimiter == ' ' ? 0 : count_cells(&self->current, is_filled);
    if (filled > 1 && numbers > 0) {
        self->has_seen_numbers = true;
    } else if (filled > 1 && filled >= self->wanted.least) {
        self->strange_header = number;
    }
    source_retreat(self->in, line.length, number);
    return false;
}

bool table_read(reader *self) {
    span line = source_record(self->in);
    span content = stripped(line, " \t");
    if (self->delimiter) {
        if (content.length > 0) {
            read_under_header(self, content);
        }
        return true;
    }
    if (stripped(content, " 0123456789").length == 0 || is_one_of(content.text[0], "([{") ||
        (starts_comment(content) && !(content.length > 1 && is_one_of(content.text[1], "\t;|,")))) {
        return false;
    }
    bool is_one_open_cell = line.text[0] == '"' && !holds_any(after(line, 1), "\"");
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        line = source_record(self->in);
        bool may_fit = *delimiter == ' '
                           ? !holds_any(line, "=:(,")
                           : is_one_open_cell || memchr(line.text, *delimiter, line.length);
        if (may_fit && read_as(self, *delimiter)) {
            return true;
        }
    }
    return false;
}
