/* Queries in running text: bare numbers, a problem statement, the calls and lists of a test. */
#include <ctype.h>
#include <string.h>

#include "forms.h"

typedef enum { LABEL_NONE, LABEL_INPUT, LABEL_OUTPUT, LABEL_COMMENTARY, LABEL_OTHER } label;

/* Some tokens in a row, and how many of each sort. A square counts as two values. */
typedef struct {
    const token *first, *end;
    size_t items, values, words, names;
} phrase;

static phrase phrase_of(const token *first, const token *end) {
    phrase self = {.first = first, .end = first};
    for (; self.end < end && self.end->kind != TOKEN_ARROW; self.end++) {
        const cell *value = &self.end->value;
        self.words += self.end->kind == TOKEN_WORD || self.end->kind == TOKEN_CALL;
        if (self.end->kind == TOKEN_VALUE) {
            self.items++;
            self.values += looks_like_square(value->text) ? 2 : 1;
            self.names += !value->is_positional;
        }
    }
    return self;
}

static label known_label(span text) {
    static const struct {
        const char *word;
        label kind;
    } LABELS[] = {{"input", LABEL_INPUT},     {"sample input", LABEL_INPUT},
                  {"输入", LABEL_INPUT},      {"輸入", LABEL_INPUT},
                  {"output", LABEL_OUTPUT},   {"sample output", LABEL_OUTPUT},
                  {"expected", LABEL_OUTPUT}, {"expected output", LABEL_OUTPUT},
                  {"输出", LABEL_OUTPUT},     {"輸出", LABEL_OUTPUT},
                  {"预期结果", LABEL_OUTPUT}, {"explanation", LABEL_COMMENTARY},
                  {"解释", LABEL_COMMENTARY}, {"解釋", LABEL_COMMENTARY},
                  {"note", LABEL_COMMENTARY}, {"constraints", LABEL_COMMENTARY},
                  {"提示", LABEL_COMMENTARY}, {"注意", LABEL_COMMENTARY},
                  {"example", LABEL_OTHER},   {"示例", LABEL_OTHER}};
    for (size_t i = 0; i < sizeof LABELS / sizeof *LABELS; i++) {
        if (is_word(text, LABELS[i].word)) {
            return LABELS[i].kind;
        }
    }
    return LABEL_NONE;
}

/* Takes "Input:", "**Example 1:**" or "Case #2:" off the front of the text. */
static label take_label(span *text) {
    if (text->length == 0 || !(isalpha((unsigned char)text->text[0]) || text->text[0] & 0x80)) {
        return LABEL_NONE;
    }
    const char *colon = memchr(text->text, ':', text->length);
    span front = {text->text, colon ? (size_t)(colon - text->text) : text->length};
    span rest = stripped(after(*text, front.length + (colon != NULL)), " \t*");
    label kind = known_label(stripped(front, colon ? " \t*#0123456789" : " \t*"));
    if (kind == LABEL_NONE && colon && !holds_any(front, "=,([{") && !holds_any(rest, ":") &&
        meaning_of(front).fills == SLOT_NONE) {
        kind = LABEL_OTHER;
    }
    *text = kind == LABEL_NONE ? *text : rest;
    return kind;
}

void text_finish(reader *self) {
    if (self->partial.count > 0) {
        reader_emit(self, &self->partial);
        self->partial.count = self->partial_parts = 0;
        self->awaits_value = false;
    }
}

/* Adds to the query that is coming one value a line. A name may have a line to itself. */
static void gather(reader *self, cell value, uint64_t line) {
    row *query = &self->partial;
    bool completes_name = self->awaits_value && value.is_positional;
    for (size_t i = 0; i < query->count && !value.is_positional; i++) {
        if (query->cells[i].means.fills == value.means.fills) {
            text_finish(self);
        }
    }
    if (query->count == 0) {
        row_start(query, line);
        self->double_spaced = false;
    }
    if (!completes_name) {
        value.name = row_keep(query, value.name);
        row_add(query, value);
    }
    cell *last = &query->cells[query->count - 1];
    last->text = row_keep(query, value.text);
    self->awaits_value = value.text.length == 0;
    self->one_a_line = true;
    if (!self->awaits_value &&
        (last->is_positional || layout_is_open(&self->wanted, last->means.fills))) {
        bool is_last = self->partial_parts + 2 == self->wanted.most;
        self->partial_parts += is_last && looks_like_square(value.text) ? 2 : 1;
    }
    if (self->partial_parts >= self->wanted.least) {
        text_finish(self);
    }
}

/* A blank line ends a short query, lest every later one be read out of step. */
static void pass_blank(reader *self) {
    self->double_spaced = self->double_spaced || self->partial.count == 1;
    if (!self->double_spaced) {
        text_finish(self);
    }
}

static void emit_phrase(reader *self, phrase query, bool may_have_title, uint64_t line,
                        size_t item) {
    row *made = &self->current;
    row_start(made, line);
    made->item = item;
    bool in_title = may_have_title && query.values >= self->wanted.least;
    for (const token *at = query.first; at < query.end; at++) {
        in_title = in_title && at->kind != TOKEN_VALUE;
        if (at->kind == TOKEN_VALUE || at->kind == TOKEN_EXTRA ||
            (at->kind == TOKEN_WORD && !in_title)) {
            row_add(made, at->value);
        }
    }
    reader_emit(self, made);
}

/* Each innermost pair of brackets with enough values is a query, whatever code is around it. */
static bool emit_bracketed(reader *self, uint64_t line, size_t item) {
    const token *end = self->tokens.items + self->tokens.count;
    const token *opened = NULL;
    size_t enough = self->wanted.least < 3 ? self->wanted.least : 3;
    size_t found = 0;
    for (const token *at = self->tokens.items; at < end; at++) {
        if (at->kind == TOKEN_CLOSE && opened) {
            phrase inside = phrase_of(opened + 1, at);
            if (inside.values >= enough) {
                found++;
                emit_phrase(self, inside, true, line, item > 0 || found == 1 ? item : found);
            }
        }
        opened = at->kind == TOKEN_OPEN ? at : at->kind == TOKEN_CLOSE ? NULL : opened;
    }
    return found > 0;
}

static const cell *only_value(phrase whole) {
    const token *at = whole.first;
    while (at->kind != TOKEN_VALUE) {
        at++;
    }
    return &at->value;
}

static void read_tokens(reader *self, span text, bool is_input, uint64_t line, size_t item) {
    if (emit_bracketed(self, line, item)) {
        return;
    }
    phrase whole = phrase_of(self->tokens.items, self->tokens.items + self->tokens.count);
    bool is_lone_word = self->tokens.count == 1 && whole.words == 1;
    bool is_complete = whole.names >= self->wanted.least;
    bool may_be_title = !self->started && whole.names == 0 && whole.words > 0 &&
                        whole.first->kind != TOKEN_VALUE && whole.values < self->wanted.least;
    bool is_prose = whole.words >= whole.items || may_be_title || self->in_commentary;
    if (is_lone_word && self->one_a_line && !self->in_commentary) {
        gather(self, whole.first->value, line); /* a bad value, which keeps the rest in step */
    } else if (whole.words > 0 && is_prose && !is_complete && !is_input) {
        if (!self->in_commentary) {
            text_finish(self);
            reader_hold(self, text, line);
        }
    } else if (whole.items == 1 && whole.words == 0 && item == 0 &&
               (whole.values < self->wanted.least || self->partial.count > 0)) {
        gather(self, *only_value(whole), line);
    } else if (whole.items + whole.words > 0 || item > 0) {
        emit_phrase(self, whole, whole.names > 0, line, item);
    }
}

/* "# row col n k" says how to read the lines below it. */
static void read_comment(reader *self, span text) {
    row_start(&self->current, 0);
    tokens_read(&self->tokens, text);
    for (size_t i = 0; i < self->tokens.count; i++) {
        if (self->tokens.items[i].kind <= TOKEN_WORD) {
            row_add(&self->current, self->tokens.items[i].value);
        }
    }
    reader_take_order(self, &self->current);
}

static void read_line(reader *self, span text, uint64_t line, size_t item) {
    while (text.length > 1 && is_one_of(text.text[0], " \t*>-") &&
           !(text.text[0] == '-' && is_digit(text.text[1]))) {
        text = after(text, 1); /* a bullet, a quotation or a rule in Markdown */
    }
    text = stripped(text, " \t*");
    if (text.length == 0 || span_is(text, "-") || span_is(text, ">")) {
        pass_blank(self);
        return;
    }
    if (starts_comment(text)) {
        read_comment(self, stripped(text, "#/"));
        return;
    }
    bool is_output = self->awaits_output;
    bool is_input = false;
    self->awaits_output = false;
    for (label kind; (kind = take_label(&text)) != LABEL_NONE; is_output = false) {
        if (kind == LABEL_OTHER) {
            continue;
        }
        text_finish(self);
        self->in_commentary = kind == LABEL_COMMENTARY;
        self->awaits_output = kind == LABEL_OUTPUT && text.length == 0;
        if (kind != LABEL_INPUT) {
            return;
        }
        self->held_count = 0; /* the statement of the problem */
        is_input = true;
    }
    if (!tokens_read(&self->tokens, text)) {
        row_start(&self->current, line);
        ROW_FAIL(&self->current, "the line has too many words: at most %d", MOST_TOKENS);
        reader_emit(self, &self->current);
    } else if (!is_output || self->tokens.count != 1) {
        read_tokens(self, text, is_input, line, item);
    }
}

static const char *find_escaped_newline(span text) {
    const char *found = memchr(text.text, '\\', text.length);
    return found && found + 1 < text.text + text.length && found[1] == 'n' ? found : NULL;
}

void text_read(reader *self, span text, uint64_t line, size_t item) {
    if (text.length > MOST_ROW_BYTES) {
        row_start(&self->current, line);
        row_keep(&self->current, text); /* which fails the row */
        reader_emit(self, &self->current);
        return;
    }
    if (!self->in->is_ascii || item > 0) {
        text = folded(text, self->folded_line);
    }
    /* A test's input as a string literal: "8\n1\n1\n2\n" */
    const char *cut = find_escaped_newline(text);
    if (!cut || holds_any(text, "(#")) {
        read_line(self, text, line, item);
        return;
    }
    text_finish(self);
    for (; cut; cut = find_escaped_newline(text)) {
        read_line(self, (span){text.text, (size_t)(cut - text.text)}, line, 0);
        text = after(text, (size_t)(cut - text.text) + 2);
    }
    read_line(self, text, line, 0);
    text_finish(self);
}
