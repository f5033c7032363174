#include "solution.h"

/* Replace everything below with your own solution. */

enum { MOST_SIDE = 25 };

static const int MOVES[8][2] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

double knightProbability(int n, int k, int row, int column) {
    /* stay[r][c] is the chance of surviving the moves so far from (r, c). */
    double stay[MOST_SIDE][MOST_SIDE];
    for (int square = 0; square < MOST_SIDE * MOST_SIDE; square++) {
        stay[square / MOST_SIDE][square % MOST_SIDE] = 1;
    }
    for (int step = 0; step < k; step++) {
        double next[MOST_SIDE][MOST_SIDE] = {{0}};
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                for (int move = 0; move < 8; move++) {
                    int to_r = r + MOVES[move][0];
                    int to_c = c + MOVES[move][1];
                    if (to_r >= 0 && to_r < n && to_c >= 0 && to_c < n) {
                        next[r][c] += stay[to_r][to_c] / 8;
                    }
                }
            }
        }
        memcpy(stay, next, sizeof stay);
    }
    return stay[row][column];
}
