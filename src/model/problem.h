/* A task reduced to the squares that matter: clipped to a window and folded by symmetry. */
#ifndef KW_MODEL_PROBLEM_H
#define KW_MODEL_PROBLEM_H

#include "model/task.h"

typedef enum {
    KW_AS_GIVEN,  /* nothing folded, and only an endless side clipped */
    KW_REACHABLE, /* folded, and clipped to the squares within reach: loses nothing */
    KW_LIKELY,    /* folded, and clipped to where all but `lost` of the walks stay */
    KW_REDUCTIONS
} kw_reduction;

/* The sides of a region. */
enum { KW_TOP = 1, KW_BOTTOM = 2, KW_LEFT = 4, KW_RIGHT = 8 };

typedef struct {
    const kw_task *task;
    kw_edge edge;                  /* as it acts: sliders are legal, and legal counts fall */
    bool counting;                 /* every denominator is 1 */
    int64_t first_step, last_step; /* the k still to answer, or KW_INFINITE */

    kw_block region;
    unsigned cut;              /* the sides of the region that are not the board's edge */
    bool flat_rows, flat_cols; /* nothing varies along this axis, so the region has one line */
    double lost;               /* bounds the chance that a walk crosses a cut */
    unsigned group;            /* the symmetries of the region, piece, marks and question */
    kw_block shown;            /* the squares of an answer that is a board */

    kw_block marked; /* holds every marked square of the region */
    uint8_t *marks;  /* of `marked` row by row, or NULL where that is too large */

    double states, links; /* the size of the chain: a bound, until kw_problem_survey() counts */
} kw_problem;

/* problem.c */
kw_status kw_problem_init(kw_problem *problem, const kw_task *task, kw_reduction reduction);
void kw_problem_clear(kw_problem *problem);
/* The whole board, with nothing reduced and nothing to clear. */
kw_problem kw_problem_whole(const kw_task *task);
/* The number of squares left after folding, roughly. */
double kw_problem_folded_area(const kw_problem *problem);

static inline unsigned kw_problem_marks(const kw_problem *problem, kw_square square) {
    if (!kw_block_holds(problem->marked, square)) {
        return 0;
    }
    return problem->marks ? problem->marks[kw_block_index(problem->marked, square)]
                          : kw_task_marks(problem->task, square);
}

/* How many values of k are still to answer. */
static inline double kw_problem_span(const kw_problem *problem) {
    return (double)(problem->last_step - problem->first_step) + 1;
}

/* window.c: clips the region, and flattens the axes along which nothing varies. */
void kw_problem_clip(kw_problem *problem, kw_reduction reduction);
void kw_problem_flatten(kw_problem *problem);
/* Vectors run along rows. This mirrors a task in its diagonal if its window is tall and thin, and
 * if that changes nothing but the board and the start. */
kw_task kw_task_widened(const kw_task *task);

/* symmetry.c */
unsigned kw_problem_find_group(const kw_problem *problem);
/* The first square, in reading order, of those that symmetry makes alike. */
kw_square kw_problem_fold(const kw_problem *problem, kw_square square);
/* How many squares are alike with this one, itself included. */
unsigned kw_problem_orbit(const kw_problem *problem, kw_square square);
/* The columns of a row that may hold first squares. It is empty (last < first) past the fold. */
void kw_problem_folded_row(const kw_problem *problem, int64_t row, int64_t *first, int64_t *last);
/* Walks the first squares that are not holes, in reading order:
 *     for (kw_square square = KW_BEFORE_SQUARES; kw_problem_next(problem, &square);) */
#define KW_BEFORE_SQUARES ((kw_square){INT64_MIN, 0})
bool kw_problem_next(const kw_problem *problem, kw_square *square);

/* moves.c: visits the moves from a square, except those that cross a cut, and returns the weight
 * of them all. */
int64_t kw_problem_moves(const kw_problem *problem, kw_square from, kw_move_visitor visit,
                         void *context);
/* Whether a move with this outcome is one that the question asks about. */
bool kw_problem_scores(const kw_problem *problem, kw_outcome outcome);
/* Whether a walk that stands here with no moves left answers the question with yes. */
bool kw_problem_accepts(const kw_problem *problem, kw_square square);
/* The most moves that one square can have. */
double kw_problem_branching(const kw_problem *problem);

#endif
