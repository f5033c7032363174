#include "sweep/residues.h"

#include "sweep/kernel.h"

/* A goal's slot takes one more factor of the weight on the way. */
static int moves_between_reductions(const kw_problem *problem, uint64_t modulus) {
    double room = 51 - log2((double)modulus);
    double moves = room / (log2((double)problem->task->piece.weight) + 1e-3);
    return (int)fmin(moves - (problem->task->marks & KW_GOAL ? 1 : 0), KW_MOST_MOVES);
}

double kw_residue_move_seconds(const kw_problem *problem, uint64_t modulus) {
    kw_grid_size size;
    int moves = moves_between_reductions(problem, modulus);
    if (moves < 1 || problem->edge == KW_LEGAL || problem->task->from != KW_FROM_SQUARE ||
        problem->task->question == KW_WHERE || kw_grid_measure(problem, &size)) {
        return INFINITY;
    }
    return size.move_seconds + 0.2e-9 * size.cells / moves;
}

kw_status kw_sweep_residues(kw_run *run, uint64_t modulus, uint64_t *terms, int64_t count) {
    const kw_problem *problem = run->problem;
    const kw_task *task = problem->task;
    kw_grid grid;
    kw_status status = kw_grid_open(&grid, run);
    double units[KW_MOST_MOVES];
    double trace[KW_MOST_MOVES];
    kw_moves moves = {.factor = 1, .units = units, .trace = trace};
    if (status == KW_OK) {
        moves.probe = kw_grid_probe(&grid, task->start);
        terms[0] = (uint64_t)grid.now[moves.probe.cell];
    }
    double unit = kw_task_wants_endings(task);
    double unit_growth = kw_task_has(task, KW_LAST_MOVE) ? 0 : problem->counting ? 1 : grid.weight;
    int stretch = moves_between_reductions(problem, modulus);
    for (int64_t k = 1; k < count && status == KW_OK; k += moves.count) {
        moves.count = (int)kw_min(stretch, count - k);
        for (int move = 0; move < moves.count; move++) {
            units[move] = unit;
            unit = fmod(unit * unit_growth, (double)modulus);
        }
        kw_grid_advance(&grid, &moves, 1);
        grid.kernel->reduce(grid.now, (double)modulus, grid.cells);
        for (int move = 0; move < moves.count; move++) {
            terms[k + move] = (uint64_t)kw_wrap((int64_t)trace[move], (int64_t)modulus);
        }
        status = kw_run_tick(run, problem->states * moves.count, (double)k / (double)count / 2);
    }
    kw_grid_close(&grid);
    return status;
}
