/* Refuses the combinations that have no meaning, each with its reason. */
#include <inttypes.h>

#include "model/task.h"

static const char *const QUESTION_NAMES[] = {"stay",  "leave", "reach",     "duration",
                                             "where", "decay", "recurrence"};

static kw_status check_coordinate(const char *what, const char *axis, int64_t value, int64_t first,
                                  int64_t last, kw_message *message) {
    if (value >= first && value <= last) {
        return KW_OK;
    }
    return KW_REFUSE(message,
                     "%s %s %" PRId64 " is off the board: %ss run from %" PRId64 " to %" PRId64,
                     what, axis, value, axis, first, kw_min(last, KW_MAX_SIDE));
}

static kw_status check_on_board(const kw_task *task, const char *what, kw_square square,
                                kw_message *message) {
    kw_block board = task->board;
    kw_status status =
        check_coordinate(what, "row", square.row, board.first_row, board.last_row, message);
    return status != KW_OK ? status
                           : check_coordinate(what, "column", square.col, board.first_col,
                                              board.last_col, message);
}

/* Whether the block is all holes. It jumps over each hole block, so any size is quick. */
static bool is_all_holes(const kw_task *task, kw_block block) {
    for (int64_t row = block.first_row, next_row; row <= block.last_row; row = next_row) {
        next_row = block.last_row + 1;
        for (int64_t col = block.first_col; col <= block.last_col;) {
            kw_square square = {row, col};
            kw_block cover = {row, row, col, col};
            bool covered = task->map && task->map[kw_block_index(task->board, square)];
            for (size_t i = 0; i < task->block_count && !covered; i++) {
                cover = task->blocks[i].block;
                covered = task->blocks[i].mark == KW_HOLE && kw_block_holds(cover, square);
            }
            if (!covered) {
                return false;
            }
            col = cover.last_col + 1;
            next_row = kw_min(next_row, cover.last_row + 1);
        }
    }
    return true;
}

static kw_status check_block(const kw_task *task, kw_marked_block marked, kw_message *message) {
    const char *what = marked.mark == KW_HOLE ? "hole" : marked.mark == KW_GOAL ? "goal" : "target";
    kw_block block = marked.block;
    kw_status status =
        check_on_board(task, what, (kw_square){block.first_row, block.first_col}, message);
    if (status == KW_OK) {
        status = check_on_board(task, what, (kw_square){block.last_row, block.last_col}, message);
    }
    bool has_holes = task->map || (task->marks & KW_HOLE);
    if (status == KW_OK && marked.mark == KW_GOAL && has_holes && is_all_holes(task, block)) {
        return KW_REFUSE(message,
                         "goal %" PRId64 ",%" PRId64 " is on a hole: a goal must be a square",
                         block.first_row, block.first_col);
    }
    return status;
}

kw_status kw_validate_walk(const kw_task *task, kw_message *message) {
    if (!task->has_board) {
        return KW_REFUSE(message, "the board is missing");
    }
    if (task->piece.slides && task->has_edge && task->edge != KW_LEGAL) {
        return KW_REFUSE(message, "a sliding piece stops at the edge, so its edge rule is legal");
    }
    if (!kw_task_is_finite(task) && (task->piece.slides || task->edge == KW_WRAP)) {
        return KW_REFUSE(message, "%s needs a finite board",
                         task->piece.slides ? "a sliding piece" : "the edge rule wrap");
    }
    kw_status status = KW_OK;
    for (size_t i = 0; i < task->block_count && status == KW_OK; i++) {
        status = check_block(task, task->blocks[i], message);
    }
    return status;
}

kw_status kw_validate_start(const kw_task *task, kw_square start, kw_message *message) {
    kw_status status = check_on_board(task, "start", start, message);
    if (status == KW_OK && (kw_task_marks(task, start) & KW_HOLE)) {
        return KW_REFUSE(message,
                         "start %" PRId64 ",%" PRId64 " is on a hole: the start must be a square",
                         start.row, start.col);
    }
    return status;
}

/* Each rule below reads on from the question's name: "duration takes no ...". */

static const char *start_problem(const kw_task *task) {
    if (task->from == KW_FROM_UNSET && task->question != KW_DECAY) {
        return "needs a start";
    }
    if (task->from == KW_FROM_EACH &&
        (task->question == KW_WHERE || task->question == KW_RECURRENCE)) {
        return "from each square has no meaning: it has several values already";
    }
    if (task->from != KW_FROM_SQUARE && !kw_task_is_finite(task)) {
        return "on an endless board needs one square as its start";
    }
    if (task->from != KW_FROM_SQUARE && is_all_holes(task, task->board)) {
        return "has no square to start from: the board is all holes";
    }
    return NULL;
}

static const char *question_problem(const kw_task *task) {
    kw_question question = task->question;
    if (question == KW_REACH && !(task->marks & KW_GOAL)) {
        return "needs a goal to arrive on";
    }
    if (question == KW_LEAVE &&
        (task->piece.slides || task->edge == KW_LEGAL || task->edge == KW_WAIT)) {
        return "has no meaning under the edge rules legal and wait: the piece never leaves";
    }
    if ((task->marks & KW_TARGET) && question != KW_STAY && question != KW_RECURRENCE) {
        return "takes no target square (--to): only stay and recurrence do";
    }
    if (kw_task_has(task, KW_LAST_MOVE) && !kw_task_wants_endings(task)) {
        return "has no last-move option: only leave and reach do";
    }
    if (kw_task_has(task, KW_VARIANCE) && question != KW_DURATION) {
        return "has no variance option: only duration does";
    }
    if (kw_task_has(task, KW_GIVEN_STAY) && question != KW_WHERE) {
        return "has no given-stay option: only where does";
    }
    return NULL;
}

static const char *steps_problem(const kw_task *task) {
    kw_question question = task->question;
    if (question == KW_DURATION || question == KW_DECAY || question == KW_RECURRENCE) {
        return task->has_steps || kw_task_has(task, KW_TOTAL)
                   ? "takes no number of moves k, and so no total"
                   : NULL;
    }
    if (!task->has_steps) {
        return "needs a number of moves k";
    }
    if (task->last_step != KW_INFINITE) {
        return NULL;
    }
    if (question == KW_WHERE) {
        return "needs a finite k: only stay, leave and reach take k = inf";
    }
    if (kw_task_has(task, KW_LAST_MOVE) || (task->marks & KW_TARGET)) {
        return "with k = inf has no last move, and so no square where it finishes";
    }
    if (kw_task_has(task, KW_TOTAL) || kw_task_has(task, KW_COUNT)) {
        return "with k = inf has no count and no total: give a finite k";
    }
    return NULL;
}

static const char *form_problem(const kw_task *task) {
    if (task->question == KW_RECURRENCE) {
        return task->form == KW_DIGITS || task->form == KW_DECIMALS
                   ? "gives whole numbers, which take neither digits nor decimals"
                   : NULL;
    }
    if (!kw_task_has(task, KW_COUNT)) {
        return NULL;
    }
    if (task->question == KW_DURATION || task->question == KW_DECAY) {
        return "is not the chance of some move sequences, so it has no count";
    }
    if (kw_task_has(task, KW_GIVEN_STAY)) {
        return "given stay is a ratio, so it has no count";
    }
    return task->form == KW_DECIMALS ? "as a count is a whole number, which takes no decimals"
                                     : NULL;
}

kw_status kw_refuse_modulus(const kw_task *task, uint64_t denominator, kw_message *message) {
    return KW_REFUSE(
        message,
        "modulus %" PRIu64 " shares a factor with a move's denominator %" PRIu64
        ", so the chance has no residue: use another modulus, or ask for the count (--count)",
        task->form_size, denominator);
}

/* Under the edge rule legal the denominators vary, and the methods check those that they meet. */
static kw_status check_modulus(const kw_task *task, kw_message *message) {
    if (task->form != KW_MODULAR || kw_task_has(task, KW_COUNT) || !task->has_steps ||
        task->last_step == KW_INFINITE || task->edge == KW_LEGAL || task->piece.slides) {
        return KW_OK;
    }
    uint64_t common = task->form_size;
    for (uint64_t other = (uint64_t)task->piece.weight; other > 0;) {
        uint64_t rest = common % other;
        common = other;
        other = rest;
    }
    return common == 1 ? KW_OK : kw_refuse_modulus(task, (uint64_t)task->piece.weight, message);
}

kw_status kw_validate_task(const kw_task *task, kw_message *message) {
    kw_status status = kw_validate_walk(task, message);
    if (status == KW_OK && task->from == KW_FROM_SQUARE) {
        status = kw_validate_start(task, task->start, message);
    }
    const char *(*const rules[])(const kw_task *) = {question_problem, steps_problem, start_problem,
                                                     form_problem};
    for (size_t i = 0; i < sizeof rules / sizeof *rules && status == KW_OK; i++) {
        const char *problem = rules[i](task);
        if (problem) {
            status = KW_REFUSE(message, "%s %s", QUESTION_NAMES[task->question], problem);
        }
    }
    return status == KW_OK ? check_modulus(task, message) : status;
}
