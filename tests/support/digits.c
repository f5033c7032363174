#include "digits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mpfr.h>

enum { BITS = 400 };

static long long read_text(mpfr_t mantissa, const char *text) {
    char figures[256];
    size_t length = strcspn(text, "e");
    (void)snprintf(figures, sizeof figures, "%.*s", (int)length, text);
    if (mpfr_set_str(mantissa, figures, 10, MPFR_RNDN) != 0) {
        mpfr_set_nan(mantissa);
    }
    return text[length] ? strtoll(text + length + 1, NULL, 10) : 0;
}

/* |value - truth| over the truth, or over the value's leading power of ten. */
static double distance(mpfr_t value, long long exponent, const char *truth, bool by_power) {
    mpfr_t known, scale;
    mpfr_inits2(BITS, known, scale, (mpfr_ptr)0);
    long long shift = read_text(known, truth) - exponent;
    double result = mpfr_equal_p(value, known) ? 0 : INFINITY;
    if (mpfr_regular_p(value) && mpfr_regular_p(known)) {
        mpfr_set_d(scale, fmax(fmin((double)shift, 1e4), -1e4), MPFR_RNDN);
        mpfr_exp10(scale, scale, MPFR_RNDN);
        mpfr_mul(known, known, scale, MPFR_RNDN);
        mpfr_set(scale, known, MPFR_RNDN);
        if (by_power) {
            mpfr_set_d(scale, floor(log10(mpfr_get_d(value, MPFR_RNDN)) + 1e-14), MPFR_RNDN);
            mpfr_exp10(scale, scale, MPFR_RNDN);
        }
        mpfr_sub(known, known, value, MPFR_RNDN);
        mpfr_div(known, known, scale, MPFR_RNDN);
        result = fabs(mpfr_get_d(known, MPFR_RNDN));
    }
    mpfr_clears(value, known, scale, (mpfr_ptr)0);
    return result;
}

double units_off(const char *text, int digits, const char *truth) {
    mpfr_t value;
    mpfr_init2(value, BITS);
    long long exponent = read_text(value, text);
    return distance(value, exponent, truth, true) * pow(10, digits - 1);
}

double error_of(kw_number number, const char *truth) {
    mpfr_t value;
    mpfr_init2(value, BITS);
    mpfr_set_d(value, number.mantissa, MPFR_RNDN);
    return distance(value, number.exponent, truth, false);
}
