/* Numbers as programs print them: 0.0625, 6.25E-2, 1/16, inf or nan, of any length and size. */
#ifndef CLI_CHECK_VALUE_H
#define CLI_CHECK_VALUE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double rough;
    int64_t last_place; /* the power of ten that the last digit stands for */
    int64_t digits;     /* the significant ones */
    bool reducible;     /* a fraction that is not in lowest terms */
} printed_value;

/* How far a value may be from the truth: relative * truth + half_units * 10^place / 2. */
typedef struct {
    double relative;
    int half_units;
    int64_t place;
} margin;

/* False unless the whole text is one number. */
bool value_read(const char *text, printed_value *value);
/* Compares two such texts in exact arithmetic. NaN agrees with nothing. */
bool value_agrees(const char *text, const char *truth, margin allowed);

#endif
