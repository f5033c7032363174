/* Finds the queries in a source, in whatever form each line is written. */
#ifndef CLI_BATCH_READER_H
#define CLI_BATCH_READER_H

#include "row.h"
#include "source.h"

/* Gets every row in order, bound or failed. It returns false, with *why set, to stop. */
typedef bool (*row_taker)(void *context, const row *query, failure *why);

/* False if the input as a whole cannot be read, or the taker stopped. */
bool read_queries(source *in, layout wanted, row_taker take, void *context, failure *why);

#endif
