/* The rules of one move. Every method learns them from here. */
#include "model/problem.h"

typedef struct {
    const kw_problem *problem;
    kw_square from;
    kw_move_visitor visit;
    void *context;
    int64_t weight;
} listing;

static bool is_square(const kw_problem *problem, kw_square square) {
    return kw_block_holds(problem->region, square) &&
           !(kw_problem_marks(problem, square) & KW_HOLE);
}

static void land(listing *list, kw_square to, int64_t weight) {
    bool goal = (kw_problem_marks(list->problem, to) & KW_GOAL) != 0;
    list->visit(list->context, to.row, to.col, weight, goal ? KW_ARRIVES : KW_LANDS);
    list->weight += weight;
}

/* Whether the square lies beyond a cut, and not also beyond an edge. */
static bool crosses_cut(const kw_problem *problem, kw_square to) {
    kw_block region = problem->region;
    unsigned crossed =
        (to.row < region.first_row ? KW_TOP : 0) | (to.row > region.last_row ? KW_BOTTOM : 0) |
        (to.col < region.first_col ? KW_LEFT : 0) | (to.col > region.last_col ? KW_RIGHT : 0);
    return crossed != 0 && (crossed & ~problem->cut) == 0;
}

static bool slides_along(const kw_piece *piece, int64_t rows, int64_t cols) {
    return (piece->slides & KW_SLIDES_STRAIGHT && (rows == 0) != (cols == 0)) ||
           (piece->slides & KW_SLIDES_DIAGONALLY && rows != 0 && kw_abs(rows) == kw_abs(cols));
}

/* Whether a slide gets where the leap does, so that the two count once. */
static bool is_also_slide(const listing *list, const kw_move *leap) {
    if (!slides_along(&list->problem->task->piece, leap->rows, leap->cols)) {
        return false;
    }
    int64_t length = kw_max(kw_abs(leap->rows), kw_abs(leap->cols));
    for (int64_t step = 1; step <= length; step++) {
        kw_square passed = {list->from.row + leap->rows / length * step,
                            list->from.col + leap->cols / length * step};
        if (!is_square(list->problem, passed)) {
            return false;
        }
    }
    return true;
}

static void list_slides(listing *list) {
    for (int64_t rows = -1; rows <= 1; rows++) {
        for (int64_t cols = -1; cols <= 1; cols++) {
            kw_square to = {list->from.row + rows, list->from.col + cols};
            while (slides_along(&list->problem->task->piece, rows, cols) &&
                   is_square(list->problem, to)) {
                land(list, to, 1);
                to = (kw_square){to.row + rows, to.col + cols};
            }
        }
    }
}

static void list_leap(listing *list, const kw_move *leap) {
    const kw_problem *problem = list->problem;
    kw_square to = {list->from.row + (problem->flat_rows ? 0 : leap->rows),
                    list->from.col + (problem->flat_cols ? 0 : leap->cols)};
    if (problem->edge == KW_WRAP) {
        to = (kw_square){kw_wrap(to.row, kw_block_rows(problem->task->board)),
                         kw_wrap(to.col, kw_block_cols(problem->task->board))};
    }
    if (is_square(problem, to)) {
        land(list, to, leap->weight);
    } else if (crosses_cut(problem, to)) {
        list->weight += leap->weight;
    } else if (problem->edge == KW_WAIT) {
        land(list, list->from, leap->weight);
    } else if (problem->edge != KW_LEGAL) {
        list->visit(list->context, to.row, to.col, leap->weight, KW_FALLS);
        list->weight += leap->weight;
    }
}

int64_t kw_problem_moves(const kw_problem *problem, kw_square from, kw_move_visitor visit,
                         void *context) {
    const kw_piece *piece = &problem->task->piece;
    listing list = {problem, from, visit, context, 0};
    if (piece->slides) {
        list_slides(&list);
    }
    for (size_t i = 0; i < piece->count; i++) {
        if (!piece->slides || !is_also_slide(&list, &piece->leaps[i])) {
            list_leap(&list, &piece->leaps[i]);
        }
    }
    if (list.weight == 0 && problem->edge == KW_LEGAL) {
        land(&list, from, 1);
    }
    return list.weight;
}

bool kw_problem_scores(const kw_problem *problem, kw_outcome outcome) {
    kw_question question = problem->task->question;
    return (question == KW_LEAVE && outcome == KW_FALLS) ||
           (question == KW_REACH && outcome == KW_ARRIVES);
}

bool kw_problem_accepts(const kw_problem *problem, kw_square square) {
    const kw_task *task = problem->task;
    return !kw_task_wants_endings(task) &&
           (!(task->marks & KW_TARGET) || (kw_problem_marks(problem, square) & KW_TARGET));
}

double kw_problem_branching(const kw_problem *problem) {
    const kw_piece *piece = &problem->task->piece;
    double rows = (double)kw_block_rows(problem->region);
    double cols = (double)kw_block_cols(problem->region);
    return (double)piece->count + (piece->slides & KW_SLIDES_STRAIGHT ? rows + cols : 0) +
           (piece->slides & KW_SLIDES_DIAGONALLY ? 2 * (rows < cols ? rows : cols) : 0);
}
