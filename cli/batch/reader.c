#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "forms.h"

static void hand_on(reader *self, const row *query) {
    self->stopped = self->stopped || !self->take(self->context, query, self->why);
}

/* The held lines were no title. The header's row is free for them, as there is no header yet. */
static void release_held(reader *self) {
    self->started = true;
    for (size_t i = 0; i < self->held_count; i++) {
        char names[WORD_SIZE];
        row_start(&self->header, self->held[i].line);
        ROW_FAIL(&self->header, "'%.60s' is not a query: give %s, or start a comment with #",
                 self->held[i].text, layout_text(&self->wanted, names));
        hand_on(self, &self->header);
    }
    self->held_count = 0;
}

void reader_emit(reader *self, row *query) {
    if (query != &self->partial) {
        text_finish(self);
        self->one_a_line = false;
    }
    release_held(self);
    self->in_commentary = false;
    row_bind(query, &self->wanted);
    hand_on(self, query);
}

void reader_hold(reader *self, span text, uint64_t line) {
    held_line *held = &self->held[self->held_count++];
    held->line = line;
    (void)snprintf(held->text, sizeof held->text, "%.*s", SHOWN(text));
    if (self->started || self->held_count == MOST_HELD_LINES || source_awaits_typing(self->in)) {
        release_held(self);
    }
}

bool reader_take_order(reader *self, const row *names) {
    layout ordered = self->wanted;
    size_t found = 0;
    size_t known = 0;
    unsigned seen = 0;
    for (const cell *at = names->cells; at < names->cells + names->count; at++) {
        slot part = meaning_of(at->text).fills;
        if (looks_numeric(at->text) || (part <= SLOT_COLUMN && (seen >> part & 1))) {
            return false;
        }
        if (part <= SLOT_COLUMN) {
            known++;
            seen |= 1U << part;
        }
        if (part <= SLOT_COLUMN && layout_is_open(&ordered, part)) {
            ordered.order[found++] = part;
        }
    }
    bool is_order = found == ordered.most && 2 * known > names->count;
    self->wanted = is_order ? ordered : self->wanted;
    return is_order;
}

bool read_queries(source *in, layout wanted, row_taker take, void *context, failure *why) {
    if (wanted.most == 0) {
        return REFUSE(why, "the options give the whole query, and leave nothing to read");
    }
    reader *self = calloc(1, sizeof *self);
    if (!self) {
        return OUT_OF_MEMORY(why);
    }
    self->in = in;
    self->wanted = wanted;
    self->take = take;
    self->context = context;
    self->why = why;
    csv_init(&self->parser, CSV_STRICT | CSV_STRICT_FINI);
    while (!self->stopped && source_next(in)) {
        span line = source_record(in);
        if (line.length >= 3 && memcmp(line.text, "```", 3) == 0) {
            continue; /* a fence, copied from Markdown with the queries */
        }
        if ((self->delimiter || !json_read(self)) && !table_read(self)) {
            text_read(self, source_record(in), in->line, 0);
        }
    }
    if (in->failed) {
        READER_STOP(self, in->why.code, "%s", in->why.text);
    }
    text_finish(self);
    release_held(self);
    bool ok = !self->stopped;
    csv_free(&self->parser);
    free(self);
    return ok;
}
