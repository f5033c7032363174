/* The library call and the bare sweep, timed in this process. */
#include <stdio.h>
#include <stdlib.h>

#include "baselines.h"
#include "measure.h"
#include "sweep/sweep.h"

enum { KNIGHT_ADDITIONS = 5 };

void bench_small_call(void) {
    enum { CALLS = 200 };
    double ours = INFINITY;
    double theirs = INFINITY;
    kw_number chance = {0};
    for (int round = 0; round < 10 * REPEATS; round++) {
        double started = now();
        for (int call = 0; call < CALLS; call++) {
            kw_stay(25, 100, 12, 12, &chance);
        }
        double between = now();
        for (int call = 0; call < CALLS / 20; call++) {
            require_agreement(chance.mantissa * pow(10, (double)chance.exponent),
                              textbook(25, 100, 12, 12));
        }
        ours = fmin(ours, (between - started) / CALLS);
        theirs = fmin(theirs, (now() - between) / CALLS * 20);
    }
    print_ratio("`kw_stay(25, 100, 12, 12)`", "textbook", ours, theirs, 40);
}

/* The time for some moves of a whole board, once it is set up. Sets *squares to those computed. */
static double time_sweep(int64_t n, int moves, int threads, double *squares) {
    kw_task task = {.has_board = true,
                    .board = {0, n - 1, 0, n - 1},
                    .piece = KW_KNIGHT,
                    .from = KW_FROM_EACH,
                    .has_steps = true,
                    .last_step = KW_MAX_STEPS};
    kw_problem problem;
    kw_message message;
    kw_run run = {.problem = &problem, .threads = threads, .message = &message};
    kw_sweep sweep;
    if (kw_problem_init(&problem, &task, KW_REACHABLE) != KW_OK ||
        kw_sweep_open(&sweep, &run, false) != KW_OK) {
        abort();
    }
    double best = INFINITY;
    for (int round = 0; round < 3 * REPEATS; round++) {
        double started = now();
        kw_sweep_to(&sweep, sweep.k + moves, sweep.k + moves, 1, NULL, NULL);
        best = fmin(best, now() - started);
    }
    *squares = kw_problem_folded_area(&problem);
    kw_sweep_close(&sweep);
    kw_problem_clear(&problem);
    return best;
}

void bench_large_sweep(void) {
    double theirs = INFINITY;
    double peak = 0;
    for (int round = 0; round < REPEATS; round++) {
        double seconds = 0;
        padded_knight(4000, 64, 0, 0, &seconds);
        theirs = fmin(theirs, seconds);
        peak = fmax(peak, peak_additions());
    }
    double large = 0;
    double small = 0;
    double one = time_sweep(4000, 64, 1, &large);
    double two = time_sweep(4000, 64, 2, &large);
    double cached = time_sweep(300, 3000, 1, &small);
    print_ratio("64 moves of a whole 4000 x 4000 board, 1 thread", "padded", one, theirs, 16);
    print_ratio("the same, 2 threads", "1 thread", two, one, 1.6);
    printf(
        "\nThe core adds %.3g billion doubles a second at its peak. At %d additions a square, the\n"
        "sweep reaches %.0f%% of that on 300 x 300 and %.0f%% on 4000 x 4000.\n",
        peak / 1e9, KNIGHT_ADDITIONS, 100 * KNIGHT_ADDITIONS * small * 3000 / cached / peak,
        100 * KNIGHT_ADDITIONS * large * 64 / one / peak);
}
