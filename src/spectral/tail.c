#include "spectral/tail.h"

typedef struct {
    kw_real entries[KW_TAIL_PARTS][KW_TAIL_PARTS];
} matrix;

typedef struct {
    kw_real entries[KW_TAIL_PARTS];
} vector;

/* row * matrix */
static vector times(const kw_real row[KW_TAIL_PARTS], const matrix *right) {
    vector product = {0};
    for (size_t from = 0; from < KW_TAIL_PARTS; from++) {
        for (size_t to = 0; to < KW_TAIL_PARTS && !kw_real_is_zero(row[from]); to++) {
            if (!kw_real_is_zero(right->entries[from][to])) {
                product.entries[to] = kw_real_add(
                    product.entries[to], kw_real_multiply(row[from], right->entries[from][to]));
            }
        }
    }
    return product;
}

static vector advanced(vector state, kw_real ratio, bool cumulative, bool totalling,
                       int64_t moves) {
    kw_real one = kw_real_of(1);
    matrix step = {0};
    step.entries[KW_TERM][KW_NEXT_TERM] = ratio;
    step.entries[KW_NEXT_TERM][KW_TERM] = one;
    step.entries[KW_NEXT_TERM][KW_RUNNING_SUM] = one;
    step.entries[KW_RUNNING_SUM][KW_RUNNING_SUM] = one;
    step.entries[KW_NEXT_TERM][KW_TOTAL_SO_FAR] = kw_real_of(totalling);
    step.entries[KW_RUNNING_SUM][KW_TOTAL_SO_FAR] = kw_real_of(totalling && cumulative);
    step.entries[KW_TOTAL_SO_FAR][KW_TOTAL_SO_FAR] = one;
    for (; moves > 0; moves /= 2) {
        if (moves % 2 == 1) {
            state = times(state.entries, &step);
        }
        matrix half = step;
        for (size_t from = 0; from < KW_TAIL_PARTS && moves > 1; from++) {
            vector row = times(half.entries[from], &half);
            for (size_t to = 0; to < KW_TAIL_PARTS; to++) {
                step.entries[from][to] = row.entries[to];
            }
        }
    }
    return state;
}

/* Nothing is negative, so the same sums over upper bounds give upper bounds. */
void kw_tail_advance(kw_tail *tail, int64_t moves, bool totalling) {
    vector values;
    vector errors;
    for (size_t part = 0; part < KW_TAIL_PARTS; part++) {
        values.entries[part] = tail->parts[part].value;
        errors.entries[part] = tail->parts[part].error;
    }
    kw_real higher = kw_real_add(tail->ratio, kw_real_times(tail->ratio, tail->ratio_error));
    vector results = advanced(values, tail->ratio, tail->cumulative, totalling, moves);
    vector bounds = advanced(values, higher, tail->cumulative, totalling, moves);
    errors = advanced(errors, higher, tail->cumulative, totalling, moves);
    for (size_t part = 0; part < KW_TAIL_PARTS; part++) {
        kw_real value = results.entries[part];
        kw_real drift = kw_real_of(0);
        if (!kw_real_is_zero(value)) {
            kw_real growth = kw_real_divide(bounds.entries[part], value);
            double excess =
                growth.exponent != 0 ? 1 : (growth.mantissa.high - 1) + growth.mantissa.low;
            drift = kw_real_times(value, fabs(excess));
        }
        tail->parts[part] = (kw_approx){value, kw_real_add(errors.entries[part], drift)};
    }
}
