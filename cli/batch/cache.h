/* Answers that queries on one board share.
 *
 * One run gives every square of a board for a stretch of k, at a price well above a single answer.
 * So a stretch is bought only when the single answers in it have cost as much, which at worst
 * doubles the work. Costs are the library's estimates, not a clock, so a batch always repeats. */
#ifndef CLI_BATCH_CACHE_H
#define CLI_BATCH_CACHE_H

#include "location.h"

typedef struct cache cache;

typedef struct {
    const char *text, *method;
    double error;
    location place;
} shared_answer;

/* `base` is the opened request, which must outlive the cache. NULL when memory runs out. */
cache *cache_new(const request *base);
void cache_free(cache *self);

/* The answer is valid until the next call on the cache. */
bool cache_find(cache *self, const row *query, shared_answer *found);
/* Says that the row which was not found has been answered alone, at this estimated cost. The
 * request's query is changed, and is good only for clearing. */
void cache_charge(cache *self, const request *asked, double seconds);

#endif
