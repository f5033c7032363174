/* The promise about digits, as a check. */
#ifndef TESTS_DIGITS_H
#define TESTS_DIGITS_H

#include <knightwalk.h>

/* How far `text` is from `truth`, in units of its last place when it has `digits` digits. Both are
 * decimal texts with an exponent of any size. Infinite if just one is 0 or inf. */
double units_off(const char *text, int digits, const char *truth);
/* |number - truth| / truth */
double error_of(kw_number number, const char *truth);

#endif
