/* What a query holds. */
#ifndef KW_API_QUERY_H
#define KW_API_QUERY_H

#include "plan/plan.h"

struct kw_query {
    kw_task task;
    kw_settings settings;
    kw_message message;
};

void kw_query_init(kw_query *query);
/* Returns the status, after giving a message to the failures that have none of their own. */
kw_status kw_query_result(kw_query *query, kw_status status);

#endif
