/* What the readers of text, tables and JSON share. */
#ifndef CLI_BATCH_FORMS_H
#define CLI_BATCH_FORMS_H

#include <csv.h>

#include "reader.h"
#include "tokens.h"

enum { MOST_HELD_LINES = 256, QUOTED_BYTES = 64 };

typedef struct {
    uint64_t line;
    char text[QUOTED_BYTES];
} held_line;

typedef struct {
    source *in;
    layout wanted;
    row_taker take;
    void *context;
    failure *why;
    bool stopped;
    row current;

    /* Prose above the first query is a title or a bad row, and only what follows can tell. */
    bool started;
    size_t held_count;
    held_line held[MOST_HELD_LINES];

    /* text.c */
    row partial;          /* a query that is coming one value a line */
    size_t partial_parts; /* how many of its parts it has */
    bool one_a_line, double_spaced, awaits_value, awaits_output, in_commentary;
    token_list tokens;
    char folded_line[MOST_ROW_BYTES];

    /* table.c */
    struct csv_parser parser;
    bool record_ended;
    char delimiter; /* of the header; 0 while there is none */
    row header;
    bool
        has_seen_numbers; /* among several cells, so that line was more likely a row than a title */
    uint64_t strange_header; /* the line of what may be a header with no known name, or 0 */
} reader;

/* reader.c */
#define READER_STOP(self, ...)                                                                     \
    ((void)((self)->stopped || FAIL((self)->why, __VA_ARGS__)), (void)((self)->stopped = true))
/* Binds the row and hands it on, after any held lines. */
void reader_emit(reader *self, row *query);
/* A line that is no query. */
void reader_hold(reader *self, span text, uint64_t line);
/* If the row's cells are the names of a query's parts, bare values follow their order. */
bool reader_take_order(reader *self, const row *names);

/* text.c: `item` is as in a row. */
void text_read(reader *self, span text, uint64_t line, size_t item);
/* Ends a query that was coming one value a line. */
void text_finish(reader *self);

/* These two look at the source's record, and return false if it is not of their form. */
bool table_read(reader *self);
bool json_read(reader *self);

#endif
