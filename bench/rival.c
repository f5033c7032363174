/* What a skilled user of GMP and FLINT would write for one case, on the folded board.
 *
 *     rival count N K ROW COL    the number of paths, by stepping with mpn additions
 *     rival mod N K ROW COL      the same modulo 10^9 + 7, by Berlekamp-Massey and x^k */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gmp.h>

#include <flint/nmod_poly.h>

enum { PRIME = 1000000007 };

typedef struct {
    int n, states;
    int (*links)[8]; /* a move off the board leads to the extra state, which stays 0 */
} chain;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static int state_of(const chain *board, int row, int col) {
    row = row < board->n - 1 - row ? row : board->n - 1 - row;
    col = col < board->n - 1 - col ? col : board->n - 1 - col;
    int low = row < col ? row : col;
    int high = row + col - low;
    return low < 0 ? board->states : high * (high + 1) / 2 + low;
}

static chain fold(int n) {
    static const int MOVES[8][2] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2},
                                    {1, -2},  {1, 2},  {2, -1},  {2, 1}};
    int half = (n + 1) / 2;
    chain board = {n, half * (half + 1) / 2, NULL};
    board.links = allocate((size_t)board.states, sizeof *board.links);
    for (int row = 0; row < half; row++) {
        for (int col = 0; col <= row; col++) {
            for (int m = 0; m < 8; m++) {
                board.links[state_of(&board, row, col)][m] =
                    state_of(&board, row + MOVES[m][0], col + MOVES[m][1]);
            }
        }
    }
    return board;
}

static void print_count(const chain *board, long k, int start) {
    size_t room = (size_t)(3 * k / 64 + 2);
    size_t cells = ((size_t)board->states + 1) * room;
    mp_limb_t *limbs = allocate(2 * cells, sizeof *limbs);
    for (int state = 0; state < board->states; state++) {
        limbs[state * room] = 1;
    }
    for (long move = 0; move < k; move++) {
        const mp_limb_t *old = limbs + move % 2 * cells;
        mp_size_t size = 3 * (move + 1) / 64 + 1;
        for (int state = 0; state < board->states; state++) {
            mp_limb_t *sum = limbs + (move + 1) % 2 * cells + state * room;
            const int *links = board->links[state];
            mpn_add_n(sum, old + links[0] * room, old + links[1] * room, size);
            for (int m = 2; m < 8; m++) {
                if (links[m] < board->states) {
                    mpn_add_n(sum, sum, old + links[m] * room, size);
                }
            }
        }
    }
    mpz_t count;
    gmp_printf("%Zd\n", mpz_roinit_n(count, limbs + k % 2 * cells + start * room, (mp_size_t)room));
    free(limbs);
}

static void print_residue(const chain *board, long k, int start) {
    size_t cells = (size_t)board->states + 1;
    mp_limb_t *values = allocate(2 * cells, sizeof *values);
    nmod_berlekamp_massey_t search;
    nmod_berlekamp_massey_init(search, PRIME);
    for (int state = 0; state < board->states; state++) {
        values[state] = 1;
    }
    for (int move = 0; move < 2 * board->states; move++) {
        const mp_limb_t *old = values + move % 2 * cells;
        nmod_berlekamp_massey_add_point(search, old[start]);
        for (int state = 0; state < board->states; state++) {
            mp_limb_t sum = 0;
            for (int m = 0; m < 8; m++) {
                sum += old[board->links[state][m]];
            }
            values[(move + 1) % 2 * cells + state] = sum % PRIME;
        }
    }
    nmod_berlekamp_massey_reduce(search);
    nmod_poly_t polynomial, inverse, power;
    nmod_poly_init(polynomial, PRIME);
    nmod_poly_init(inverse, PRIME);
    nmod_poly_init(power, PRIME);
    nmod_poly_make_monic(polynomial, nmod_berlekamp_massey_V_poly(search));
    nmod_poly_reverse(inverse, polynomial, nmod_poly_length(polynomial));
    nmod_poly_inv_series(inverse, inverse, nmod_poly_length(polynomial));
    nmod_poly_powmod_x_ui_preinv(power, (ulong)k, polynomial, inverse);
    mp_limb_t residue = 0;
    for (slong i = 0; i < nmod_poly_length(power); i++) {
        residue =
            (residue + nmod_poly_get_coeff_ui(power, i) * nmod_berlekamp_massey_points(search)[i]) %
            PRIME;
    }
    printf("%lu\n", residue);
    nmod_poly_clear(polynomial);
    nmod_poly_clear(inverse);
    nmod_poly_clear(power);
    nmod_berlekamp_massey_clear(search);
    free(values);
}

int main(int argc, char **argv) {
    if (argc != 6) {
        (void)fputs("usage: rival count|mod N K ROW COL\n", stderr);
        return 2;
    }
    chain board = fold((int)strtol(argv[2], NULL, 10));
    int start = state_of(&board, (int)strtol(argv[4], NULL, 10), (int)strtol(argv[5], NULL, 10));
    (strcmp(argv[1], "count") == 0 ? print_count : print_residue)(&board, strtol(argv[3], NULL, 10),
                                                                  start);
    free(board.links);
    return 0;
}
