/* Queries in JSON and JSON Lines. The items of a list go to Jansson one at a time, so that each
 * has a line number, a bad one spoils no other, and a long list takes no more memory. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "forms.h"
#include "frame.h"

typedef struct {
    reader *owner;
    span text; /* of the value being read */
    uint64_t line;
    size_t item;
} place;

/* Whether some number in the text has more digits than a double holds. */
static bool has_long_number(span text) {
    size_t run = 0;
    for (size_t i = 0; i < text.length && run <= 15; i++) {
        run = is_digit(text.text[i]) ? run + 1 : text.text[i] == '.' ? run : 0;
    }
    return run > 15;
}

static void add_value(const place *at, cell added, const json_t *value) {
    row *query = &at->owner->current;
    char *buffer = at->owner->folded_line;
    if (json_is_string(value)) {
        added.text = (span){json_string_value(value), json_string_length(value)};
    } else if (json_is_real(value)) {
        double real = json_real_value(value);
        (void)sprintf(buffer, "%.15g", real);
        (void)sprintf(buffer, "%.*g", strtod(buffer, NULL) == real ? 15 : 17, real);
        added.text = row_keep(query, span_of(buffer));
        if ((added.is_positional || added.means.fills <= SLOT_SQUARE) && fabs(real) >= 0x1p53 &&
            has_long_number(at->text)) {
            ROW_FAIL(query, "%s may have lost digits as a JSON real: write it as a string", buffer);
        }
    } else if (json_is_integer(value)) {
        (void)sprintf(buffer, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        added.text = row_keep(query, span_of(buffer));
    } else if (!json_is_null(value)) {
        size_t length = json_dumpb(value, buffer, MOST_ROW_BYTES, JSON_ENCODE_ANY | JSON_COMPACT);
        added.text = row_keep(query, (span){buffer, length});
    }
    row_add(query, added);
}

static void start_row(const place *at) {
    row_start(&at->owner->current, at->line);
    at->owner->current.item = at->item;
}

static void read_members(const place *at, json_t *object) {
    start_row(at);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        add_value(at, named_cell(span_of(key), span_of("")), value);
    }
    reader_emit(at->owner, &at->owner->current);
}

static void read_items(const place *at, const json_t *array) {
    start_row(at);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        size_t parts = json_array_size(item) == 2 ? 2 : 1; /* [8, 3, [0, 0]] */
        for (size_t part = 0; part < parts; part++) {
            add_value(at, positional_cell(span_of("")),
                      parts == 2 ? json_array_get(item, part) : item);
        }
    }
    if (!reader_take_order(at->owner, &at->owner->current)) {
        reader_emit(at->owner, &at->owner->current);
    }
}

static bool is_one_query(const reader *self, json_t *value) {
    size_t parts = 0;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        parts += meaning_of(span_of(key)).fills <= SLOT_SQUARE;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        span text = span_of(json_is_string(item) ? json_string_value(item) : "");
        parts += json_is_number(item) || meaning_of(text).fills <= SLOT_COLUMN ||
                 (looks_numeric(text) && !holds_any(text, " ,\n"));
    }
    return parts >= (self->wanted.least < 2 ? 1 : 2);
}

static bool is_input_text(const char *key, const json_t *value) {
    return json_is_string(value) && strcasecmp(key, "input") == 0;
}

/* NOLINTBEGIN(misc-no-recursion): Jansson limits the depth of a value. */
static bool holds_queries(const reader *self, json_t *value) {
    bool found = is_one_query(self, value);
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        found = found || is_input_text(key, member) || holds_queries(self, member);
    }
    for (size_t i = 0; i < json_array_size(value) && !found; i++) {
        found = holds_queries(self, json_array_get(value, i));
    }
    return found;
}

static void read_value(place *at, json_t *value) {
    reader *self = at->owner;
    bool is_wrapper = !is_one_query(self, value) && holds_queries(self, value);
    if (json_is_string(value)) {
        text_read(self, span_of(json_string_value(value)), at->line, at->item > 0 ? at->item : 1);
    } else if (json_is_object(value) && is_wrapper) {
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach(value, key, member) {
            if (is_input_text(key, member) || holds_queries(self, member)) {
                read_value(at, member);
            }
        }
    } else if (json_is_object(value)) {
        read_members(at, value);
    } else if (json_array_size(value) > 0 && !is_one_query(self, value)) {
        for (size_t i = 0; i < json_array_size(value) && !self->stopped; i++) {
            at->item = i + 1;
            read_value(at, json_array_get(value, i));
        }
    } else if (json_is_array(value)) {
        read_items(at, value);
    } else {
        start_row(at);
        add_value(at, positional_cell(span_of("")), value);
        reader_emit(self, &self->current);
    }
}
/* NOLINTEND(misc-no-recursion) */

static void parse_value(place at) {
    json_error_t error;
    json_t *value =
        json_loadb(at.text.text, at.text.length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    bool has_keys = holds_any(at.text, "\"") && holds_any(at.text, ":");
    if (value) {
        read_value(&at, value);
        json_decref(value);
    } else if (json_error_code(&error) == json_error_out_of_memory || !error.text[0]) {
        READER_STOP(at.owner, EXIT_SYSTEM, "out of memory");
    } else if (!has_keys && is_one_of(at.text.text[0], "([{")) {
        /* A tuple or a dictionary in some programming language */
        text_read(at.owner, at.text, at.line, at.item > 0 ? at.item : 1);
    } else {
        at.line += error.line > 1 ? (uint64_t)error.line - 1 : 0;
        start_row(&at);
        ROW_FAIL(&at.owner->current, "bad JSON: %s", error.text);
        reader_emit(at.owner, &at.owner->current);
    }
}

bool json_read(reader *self) {
    source *in = self->in;
    if (!frame_opens(source_record(in))) {
        return false;
    }
    frame next = {0};
    while (!self->stopped && frame_next(&next, in)) {
        parse_value((place){self, next.text, next.line, next.item});
    }
    if (next.list_line > 0 && !in->failed) {
        row_start(&self->current, in->line);
        ROW_FAIL(&self->current, "the list that opens on line %llu has no closing ']'",
                 (unsigned long long)next.list_line);
        reader_emit(self, &self->current);
    }
    return true;
}
