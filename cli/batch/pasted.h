/* A query pasted onto the command line, such as 'n = 3, k = 2, row = 0, column = 0'. */
#ifndef CLI_BATCH_PASTED_H
#define CLI_BATCH_PASTED_H

#include "row.h"

typedef struct {
    char words[QUERY_SLOTS][WORD_SIZE];
    const char *arguments[QUERY_SLOTS];
} pasted_query;

/* Whether an argument is the text of a query, not a plain value or the name of a file. */
bool looks_pasted(const char *word);
/* If the line's words are a pasted query, points them at its plain values in *storage.
 * Pass a copy of the options, as the original must still be cleared. */
bool unpack_pasted(options *line, pasted_query *storage, failure *why);

/* Tells the user of a value that the row gives in vain. */
void note_overruled(const options *line, const row *query);

#endif
