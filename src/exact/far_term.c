/* Term k of a recurrence is the first terms weighted by x^k modulo its polynomial. */
#include "exact/exact.h"
#include "exact/sequence.h"

#include <flint/fmpz_vec.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#define LONG_ANSWER_BITS 1e7
#define SMALL_CHAIN 320

typedef struct {
    kw_run *run;
    kw_sequence sequence;
    fmpz_t modulus;      /* or 0 */
    fmpz_poly_t weights; /* x^k */
    int64_t k;
} reader;

static kw_status power_modulo(reader *self) {
    ulong modulus = fmpz_get_ui(self->modulus);
    nmod_poly_t polynomial, inverse, power;
    nmod_poly_init(polynomial, modulus);
    nmod_poly_init(inverse, modulus);
    nmod_poly_init(power, modulus);
    fmpz_poly_get_nmod_poly(polynomial, self->sequence.polynomial);
    slong length = nmod_poly_length(polynomial);
    nmod_poly_reverse(inverse, polynomial, length);
    nmod_poly_inv_series(inverse, inverse, length);
    nmod_poly_powmod_x_ui_preinv(power, (ulong)self->k, polynomial, inverse);
    fmpz_poly_set_nmod_poly_unsigned(self->weights, power);
    nmod_poly_clear(polynomial);
    nmod_poly_clear(inverse);
    nmod_poly_clear(power);
    return KW_OK;
}

static kw_status power_whole(reader *self) {
    kw_status status = KW_OK;
    fmpz_poly_one(self->weights);
    for (int bit = 62; bit >= 0 && status == KW_OK; bit--) {
        if (self->k >> bit > 0) {
            fmpz_poly_sqr(self->weights, self->weights);
            fmpz_poly_shift_left(self->weights, self->weights, self->k >> bit & 1);
            fmpz_poly_rem(self->weights, self->weights, self->sequence.polynomial);
            status = kw_run_tick(self->run, 0, ldexp(1, -bit));
        }
    }
    return status;
}

static kw_status seek(reader *self, int64_t k) {
    self->k = k;
    if (fmpz_poly_degree(self->sequence.polynomial) == 0) {
        return KW_OK;
    }
    return fmpz_is_zero(self->modulus) ? power_whole(self) : power_modulo(self);
}

static void advance(reader *self) {
    self->k++;
    fmpz_poly_shift_left(self->weights, self->weights, 1);
    fmpz_poly_rem(self->weights, self->weights, self->sequence.polynomial);
    if (!fmpz_is_zero(self->modulus)) {
        fmpz_poly_scalar_mod_fmpz(self->weights, self->weights, self->modulus);
    }
}

static void read_value(const reader *self, mpq_t value) {
    const kw_sequence *sequence = &self->sequence;
    fmpz_t part;
    fmpz_init(part);
    _fmpz_vec_dot(part, self->weights->coeffs, sequence->terms->coeffs,
                  FLINT_MIN(fmpz_poly_length(self->weights), fmpz_poly_length(sequence->terms)));
    fmpz_get_mpz(mpq_numref(value), part);
    if (fmpz_is_zero(self->modulus)) {
        fmpz_pow_ui(part, sequence->unit, fmpz_is_one(sequence->unit) ? 0 : (ulong)self->k);
    } else {
        fmpz_powm_ui(part, sequence->unit, (ulong)self->k, self->modulus);
    }
    fmpz_mul(part, part, sequence->divisor);
    fmpz_get_mpz(mpq_denref(value), part);
    fmpz_clear(part);
}

static kw_status deliver_total(reader *self, kw_big *value) {
    const kw_problem *problem = self->run->problem;
    kw_status status = seek(self, problem->last_step);
    read_value(self, value->fraction);
    if (status == KW_OK && problem->first_step > 0) {
        mpq_t before;
        mpq_init(before);
        status = seek(self, problem->first_step - 1);
        read_value(self, before);
        /* By hand, because mpq_sub needs lowest terms, and cancelling residues would be wrong. */
        mpz_mul(mpq_numref(value->fraction), mpq_numref(value->fraction), mpq_denref(before));
        mpz_submul(mpq_numref(value->fraction), mpq_numref(before), mpq_denref(value->fraction));
        mpz_mul(mpq_denref(value->fraction), mpq_denref(value->fraction), mpq_denref(before));
        mpq_clear(before);
    }
    return status == KW_OK ? kw_big_deliver(self->run, problem->last_step, value) : status;
}

static kw_status deliver_range(reader *self, kw_big *value) {
    const kw_problem *problem = self->run->problem;
    double span = kw_problem_span(problem);
    kw_status status = seek(self, problem->first_step);
    while (status == KW_OK) {
        read_value(self, value->fraction);
        status = kw_big_deliver(self->run, self->k, value);
        if (status != KW_OK || self->k == problem->last_step) {
            break;
        }
        advance(self);
        status = kw_run_tick(self->run, (double)fmpz_poly_length(self->weights) + 1,
                             1 - kw_problem_span(problem) / span);
    }
    return status;
}

/* Berlekamp-Massey needs a field, so any other modulus goes through the whole numbers. */
static kw_ring ring_for_terms(const kw_task *task) {
    return task->form == KW_MODULAR && n_is_prime(task->form_size)
               ? kw_ring_of_residues(task->form_size)
               : kw_ring_of_wholes();
}

kw_status kw_far_term_run(kw_run *run) {
    const kw_task *task = run->problem->task;
    kw_walker walker;
    kw_status status = kw_walker_open(&walker, run, ring_for_terms(task));
    if (status == KW_OK) {
        reader self = {.run = run};
        kw_big value;
        kw_big_init(&value);
        fmpz_init_set_ui(self.modulus, task->form == KW_MODULAR ? task->form_size : 0);
        fmpz_poly_init(self.weights);
        status = kw_sequence_find(&self.sequence, &walker);
        if (status == KW_OK && task->form == KW_MODULAR) {
            fmpz_poly_scalar_mod_fmpz(self.sequence.polynomial, self.sequence.polynomial,
                                      self.modulus);
            fmpz_poly_scalar_mod_fmpz(self.sequence.terms, self.sequence.terms, self.modulus);
        }
        if (status == KW_OK) {
            status = kw_task_has(task, KW_TOTAL) ? deliver_total(&self, &value)
                                                 : deliver_range(&self, &value);
        }
        kw_sequence_clear(&self.sequence);
        fmpz_poly_clear(self.weights);
        fmpz_clear(self.modulus);
        kw_big_clear(&value);
    }
    kw_walker_close(&walker);
    return status;
}

/* Whether no root lies outside the unit circle. Otherwise squaring the roots again and again soon
 * takes the coefficients past 2^degree. */
static bool has_tame_roots(fmpz_poly_t polynomial) {
    slong degree = fmpz_poly_degree(polynomial);
    fmpz_poly_t mirrored;
    fmpz_poly_init(mirrored);
    for (int round = 0; round < 40 && FLINT_ABS(fmpz_poly_max_bits(polynomial)) <= degree + 1;
         round++) {
        fmpz_poly_set(mirrored, polynomial);
        for (slong i = 1; i <= degree; i += 2) {
            fmpz_neg(mirrored->coeffs + i, mirrored->coeffs + i);
        }
        fmpz_poly_mul(mirrored, mirrored, polynomial);
        for (slong i = 0; i <= degree; i++) {
            fmpz_set(polynomial->coeffs + i, mirrored->coeffs + 2 * i);
        }
    }
    fmpz_poly_clear(mirrored);
    return FLINT_ABS(fmpz_poly_max_bits(polynomial)) <= degree + 1;
}

/* Whether the exact answer stays short however large k is, as when it is 0 or 1. */
static bool stays_short(kw_problem problem) {
    kw_message ignored;
    kw_run trial = {.problem = &problem, .message = &ignored};
    kw_walker walker;
    bool is_short = kw_walker_open(&walker, &trial, kw_ring_of_wholes()) == KW_OK;
    if (is_short) {
        kw_sequence sequence;
        is_short = kw_sequence_find(&sequence, &walker) == KW_OK && fmpz_is_one(sequence.unit) &&
                   has_tame_roots(sequence.polynomial);
        kw_sequence_clear(&sequence);
    }
    kw_walker_close(&walker);
    return is_short;
}

const char *kw_far_term_estimate(const kw_problem *problem, kw_cost *cost) {
    const kw_task *task = problem->task;
    if (kw_task_wants_board(task)) {
        return "it gives one value, not a board";
    }
    kw_ring ring = ring_for_terms(task);
    *cost = kw_sequence_cost(problem, &ring);
    double order = problem->states + 1;
    double moves = (double)problem->last_step;
    double answers = kw_task_has(task, KW_TOTAL) ? 1 : kw_problem_span(problem);
    if (task->form == KW_MODULAR) {
        double width = log2((double)task->form_size) + 10;
        cost->seconds += log2(moves / order + 2) * order * log2(order + 1) * width * 1e-9 +
                         answers * (1e-6 + 40e-9 * order);
        return NULL;
    }
    double bits = moves * kw_bits_per_move(problem);
    if (bits > LONG_ANSWER_BITS && kw_task_wants_exact(task) && problem->states <= SMALL_CHAIN &&
        cost->seconds < 0.2 && stays_short(*problem)) {
        bits = 64 * order;
    }
    cost->digits = kw_task_wants_exact(task) ? bits * log10(2) * (problem->counting ? 1 : 2) : 0;
    cost->seconds += order * bits * log2(order * bits + 2) * 0.5e-9 +
                     answers * (kw_big_seconds(bits) + order * (40e-9 + bits * order * 1e-12));
    cost->bytes += order * bits * 2 + bits * 3;
    return NULL;
}
