#include "baselines.h"

#include <stddef.h>
#include <stdlib.h>
#include <time.h>

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double *two_boards(ptrdiff_t cells) {
    double *boards = calloc(2 * (size_t)cells, sizeof *boards);
    if (!boards) {
        abort();
    }
    return boards;
}

double textbook(int n, int k, int row, int col) {
    static const int MOVES[8][2] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2},
                                    {1, -2},  {1, 2},  {2, -1},  {2, 1}};
    ptrdiff_t cells = (ptrdiff_t)n * n;
    double *boards = two_boards(cells);
    double *old = boards;
    double *new = boards + cells;
    old[row * n + col] = 1;
    for (int move = 0; move < k; move++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int m = 0; m < 8; m++) {
                    int r = i + MOVES[m][0];
                    int c = j + MOVES[m][1];
                    if (r >= 0 && r < n && c >= 0 && c < n) {
                        sum += old[r * n + c] / 8;
                    }
                }
                new[i * n + j] = sum;
            }
        }
        double *swapped = old;
        old = new;
        new = swapped;
    }
    double total = 0;
    for (ptrdiff_t i = 0; i < cells; i++) {
        total += old[i];
    }
    free(boards);
    return total;
}

typedef void row_loop(double *restrict out, const double *restrict in, const float *restrict open,
                      ptrdiff_t n, ptrdiff_t s);

static inline double knight_sum(const double *in, ptrdiff_t s) {
    return ((in[-2 * s - 1] + in[-2 * s + 1]) + (in[-s - 2] + in[-s + 2])) +
           ((in[s - 2] + in[s + 2]) + (in[2 * s - 1] + in[2 * s + 1]));
}

static void knight_row(double *restrict out, const double *restrict in, const float *restrict open,
                       ptrdiff_t n, ptrdiff_t s) {
    (void)open;
    for (ptrdiff_t j = 0; j < n; j++) {
        out[j] = 0.125 * knight_sum(in + j, s);
    }
}

static void holes_row(double *restrict out, const double *restrict in, const float *restrict open,
                      ptrdiff_t n, ptrdiff_t s) {
    for (ptrdiff_t j = 0; j < n; j++) {
        out[j] = 0.125 * open[j] * knight_sum(in + j, s);
    }
}

static void king_row(double *restrict out, const double *restrict in, const float *restrict open,
                     ptrdiff_t n, ptrdiff_t s) {
    (void)open;
    for (ptrdiff_t j = 0; j < n; j++) {
        out[j] = 0.125 * (((in[j - s - 1] + in[j - s]) + (in[j - s + 1] + in[j - 1])) +
                          ((in[j + 1] + in[j + s - 1]) + (in[j + s] + in[j + s + 1])));
    }
}

static double padded(row_loop *loop, ptrdiff_t n, int k, int row, int col, const float *open,
                     double *seconds) {
    ptrdiff_t stride = n + 4;
    double *boards = two_boards(stride * stride);
    double *old = boards + 2 * stride + 2;
    double *new = old + stride *stride;
    for (ptrdiff_t i = 0; i < n * n; i++) {
        old[i / n * stride + i % n] = new[i / n * stride + i % n] = loop == holes_row ? open[i] : 1;
    }
    double started = now();
    for (int move = 0; move < k; move++) {
        for (ptrdiff_t i = 0; i < n; i++) {
            loop(new + i *stride, old + i * stride, open + (loop == holes_row ? i * n : 0), n,
                 stride);
        }
        double *swapped = old;
        old = new;
        new = swapped;
    }
    *seconds = now() - started;
    double chance = old[row * stride + col];
    free(boards);
    return chance;
}

double padded_knight(int n, int k, int row, int col, double *seconds) {
    return padded(knight_row, n, k, row, col, &(float){1}, seconds);
}

double padded_king(int n, int k, int row, int col, double *seconds) {
    return padded(king_row, n, k, row, col, &(float){1}, seconds);
}

double padded_holes(int n, int k, int row, int col, const float *open, double *seconds) {
    return padded(holes_row, n, k, row, col, open, seconds);
}
