/* Words a refusal: what the work would cost, in units that people use. */
#include <stdio.h>

#include "plan/plan.h"

typedef struct {
    const char *name;
    double size;
} unit;

static const unit TIME[] = {{"s", 1}, {"hours", 3600}, {"days", 86400}, {"years", 31557600}, {0}};
static const unit MEMORY[] = {{"bytes", 1},    {"KiB", 0x1p10}, {"MiB", 0x1p20},
                              {"GiB", 0x1p30}, {"TiB", 0x1p40}, {0}};

typedef struct {
    char text[48];
} amount;

static amount in_units(double value, const unit *units) {
    while (units[1].name && value >= 2 * units[1].size) {
        units++;
    }
    double scaled = fmin(value / units->size, 1e300);
    amount result;
    (void)snprintf(result.text, sizeof result.text, "%.*g %s",
                   scaled < 1e4 && scaled >= 999 ? 4 : 3, scaled, units->name);
    return result;
}

kw_status kw_refuse_cost(const kw_settings *settings, const char *method, kw_cost cost,
                         const char *preface, kw_message *message) {
    char length[80] = "";
    if (cost.digits > 1e4) {
        (void)snprintf(length, sizeof length,
                       "the exact answer has about %.2g digits: ", cost.digits);
    }
    amount time = in_units(cost.seconds, TIME);
    amount memory = in_units(cost.bytes, MEMORY);
    amount time_limit = in_units(settings->max_seconds, TIME);
    amount memory_limit = in_units(settings->max_bytes, MEMORY);
    bool slow = cost.seconds > settings->max_seconds;
    bool large = cost.bytes > settings->max_bytes;
    kw_say(message, "%s%s%s would need about %s and %s, over the limit%s of %s%s%s", preface,
           length, method, time.text, memory.text, slow && large ? "s" : "",
           slow ? time_limit.text : "", slow && large ? " and " : "",
           large ? memory_limit.text : "");
    return large ? KW_OVER_MEMORY : KW_OVER_TIME;
}
