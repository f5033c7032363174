#include "oracle.h"

#include <stdlib.h>

#include "testing.h"

typedef struct {
    int from, to; /* `to` is FELL or ARRIVED for a move that ends the walk */
    mpq_t chance;
} move;
enum { FELL = -1, ARRIVED = -2 };

typedef struct {
    const walk *spec;
    int rows, cols, squares;
    move *moves;
    int count;
} rules;

static mpq_ptr zeros(size_t count) {
    mpq_ptr values = calloc(count + 1, sizeof *values);
    assert_non_null(values);
    for (size_t i = 0; i < count; i++) {
        mpq_init(values + i);
    }
    return values;
}

static void release(mpq_ptr values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mpq_clear(values + i);
    }
    free(values);
}

static void add_product(mpq_ptr sum, mpq_srcptr a, mpq_srcptr b) {
    mpq_t product;
    mpq_init(product);
    mpq_mul(product, a, b);
    mpq_add(sum, sum, product);
    mpq_clear(product);
}

static int marks_at(const rules *game, int row, int col) {
    if (row < 0 || col < 0 || row >= game->rows || col >= game->cols) {
        return HOLE;
    }
    return row < game->spec->rows && col < game->spec->cols ? game->spec->marks[row][col] : 0;
}

static int marks_of(const rules *game, int square) {
    return marks_at(game, square / game->cols, square % game->cols);
}

static void add_move(rules *game, int from, int row, int col, int64_t weight) {
    int marks = marks_at(game, row, col);
    move *next = &game->moves[game->count++];
    next->from = from;
    next->to = marks & HOLE ? FELL : marks & GOAL ? ARRIVED : row * game->cols + col;
    mpq_init(next->chance);
    mpq_set_si(next->chance, weight, 1);
}

static void list_moves(rules *game, int from) {
    const walk *spec = game->spec;
    bool counting = spec->options[KW_COUNT];
    int row = from / game->cols;
    int col = from % game->cols;
    int first = game->count;
    bool slid[MOST_SIDE][MOST_SIDE] = {{0}};
    for (int way = 0; way < 9; way++) {
        int down = way / 3 - 1;
        int across = way % 3 - 1;
        bool slides = way != 4 && (way % 2 == 1 ? spec->straight : spec->diagonal);
        for (int r = row + down, c = col + across; slides && !(marks_at(game, r, c) & HOLE);
             r += down, c += across) {
            add_move(game, from, r, c, 1);
            slid[r][c] = true;
        }
    }
    for (const kw_move *leap = spec->leaps; leap < spec->leaps + spec->leap_count; leap++) {
        int r = row + (int)leap->rows;
        int c = col + (int)leap->cols;
        if (spec->edge == KW_WRAP) {
            r = (r + 8 * game->rows) % game->rows;
            c = (c + 8 * game->cols) % game->cols;
        }
        bool off = marks_at(game, r, c) & HOLE;
        if (off && spec->edge == KW_WAIT) {
            add_move(game, from, row, col, leap->weight);
        } else if (off ? spec->edge != KW_LEGAL
                       : !((spec->straight || spec->diagonal) && slid[r][c])) {
            add_move(game, from, r, c, leap->weight);
        }
    }
    if (game->count == first && !counting) {
        add_move(game, from, row, col, 1);
    }
    mpq_t total;
    mpq_init(total);
    for (int i = first; i < game->count; i++) {
        mpq_add(total, total, game->moves[i].chance);
    }
    for (int i = first; i < game->count && !counting; i++) {
        mpq_div(game->moves[i].chance, game->moves[i].chance, total);
    }
    mpq_clear(total);
}

static bool scores(const walk *spec, int to) {
    return (spec->question == KW_LEAVE && to == FELL) ||
           (spec->question == KW_REACH && to == ARRIVED);
}

/* The chance, or for a count the number of ways, of starting on each square. */
static mpq_ptr start_mass(const rules *game, int from, int square) {
    mpq_ptr mass = zeros((size_t)game->squares);
    unsigned long open = 0;
    for (int i = 0; i < game->squares; i++) {
        open += !(marks_of(game, i) & HOLE);
    }
    for (int i = 0; i < game->squares; i++) {
        bool starts = from == ANY_SQUARE ? !(marks_of(game, i) & HOLE) : i == square;
        mpq_set_ui(mass + i, starts,
                   starts && from == ANY_SQUARE && !game->spec->options[KW_COUNT] ? open : 1);
    }
    return mass;
}

static void record(const rules *game, truth *known, mpq_ptr out, mpq_srcptr mass,
                   mpq_srcptr ended) {
    const walk *spec = game->spec;
    mpq_t stay;
    mpq_init(stay);
    for (int i = 0; i < game->squares; i++) {
        if (!spec->has_targets || (marks_of(game, i) & TARGET)) {
            mpq_add(stay, stay, mass + i);
        }
    }
    if (spec->question != KW_WHERE) {
        mpq_add(out, out, spec->question == KW_STAY ? stay : ended);
    } else if (spec->options[KW_GIVEN_STAY] && mpq_sgn(stay) == 0) {
        known->undefined = true;
    } else {
        if (!spec->options[KW_GIVEN_STAY]) {
            mpq_set_ui(stay, 1, 1);
        }
        mpq_inv(stay, stay);
        for (int i = 0; i < game->squares; i++) {
            add_product(out + i, mass + i, stay);
        }
    }
    mpq_clear(stay);
}

static void follow(const rules *game, truth *known, int square, mpq_ptr out) {
    const walk *spec = game->spec;
    mpq_ptr mass = start_mass(game, spec->from, square);
    mpq_t ended;
    mpq_init(ended);
    for (int64_t k = 0; k <= spec->last; k++) {
        if (k >= spec->first) {
            size_t answer = spec->options[KW_TOTAL] ? 0 : (size_t)(k - spec->first);
            record(game, known, out + answer * known->per_answer, mass, ended);
        }
        if (spec->options[KW_LAST_MOVE]) {
            mpq_set_ui(ended, 0, 1);
        }
        mpq_ptr next = zeros((size_t)game->squares);
        for (const move *each = game->moves; each < game->moves + game->count; each++) {
            if (mpq_sgn(mass + each->from) != 0 && (each->to >= 0 || scores(spec, each->to))) {
                add_product(each->to >= 0 ? next + each->to : ended, mass + each->from,
                            each->chance);
            }
        }
        release(mass, (size_t)game->squares);
        mass = next;
    }
    release(mass, (size_t)game->squares);
    mpq_clear(ended);
}

/* Replaces b by the x of x = b + A x on the squares that can end, and by 0 elsewhere. */
static void solve(const rules *game, const bool *can_end, mpq_ptr b) {
    size_t size = (size_t)game->squares;
    mpq_ptr matrix = zeros(size * size);
    for (const move *each = game->moves; each < game->moves + game->count; each++) {
        if (each->to >= 0 && can_end[each->from]) {
            mpq_ptr entry = matrix + (size_t)each->from * size + each->to;
            mpq_add(entry, entry, each->chance);
        }
    }
    mpq_t factor;
    mpq_init(factor);
    for (size_t pivot = 0; pivot < size; pivot++) {
        mpq_ptr row = matrix + pivot * size;
        mpq_set_ui(factor, 1, 1);
        mpq_sub(factor, factor, row + pivot);
        mpq_set_ui(row + pivot, 0, 1);
        for (size_t col = 0; col < size; col++) {
            mpq_div(row + col, row + col, factor);
        }
        mpq_div(b + pivot, b + pivot, factor);
        if (!can_end[pivot]) {
            mpq_set_ui(b + pivot, 0, 1);
        }
        for (size_t other = 0; other < size; other++) {
            mpq_set(factor, matrix + other * size + pivot);
            mpq_set_ui(matrix + other * size + pivot, 0, 1);
            for (size_t col = 0; col < size && mpq_sgn(factor) != 0; col++) {
                add_product(matrix + other * size + col, factor, row + col);
            }
            add_product(b + other, factor, b + pivot);
        }
    }
    mpq_clear(factor);
    release(matrix, size * size);
}

static void conclude(const rules *game, mpq_srcptr solutions, int square, mpq_ptr out) {
    const walk *spec = game->spec;
    mpq_ptr mass = start_mass(game, spec->from, square);
    mpq_ptr means = zeros(4);
    for (int i = 0; i < 3 * game->squares; i++) {
        add_product(means + i / game->squares, mass + i % game->squares, solutions + i);
    }
    mpq_set_ui(means + 3, 1, 1);
    if (spec->question != KW_DURATION) {
        mpq_sub(means + 3, means + 3, means);
        mpq_set(out, spec->question == KW_STAY ? means + 3 : means);
    } else if (!mpq_equal(means, means + 3)) {
        mpq_set_si(out, -1, 1);
    } else if (spec->options[KW_VARIANCE]) {
        mpq_mul(out, means + 1, means + 1);
        mpq_sub(out, means + 2, out);
    } else {
        mpq_set(out, means + 1);
    }
    release(means, 4);
    release(mass, (size_t)game->squares);
}

/* For each square: the chance of ending as asked, the mean of the duration, and of its square. */
static mpq_ptr solve_forever(const rules *game) {
    const walk *spec = game->spec;
    size_t size = (size_t)game->squares;
    bool can_end[MOST_SIDE * MOST_SIDE] = {0};
    mpq_ptr solutions = zeros(3 * size);
    for (int round = 0; round <= game->squares; round++) {
        for (const move *each = game->moves; each < game->moves + game->count; each++) {
            can_end[each->from] = can_end[each->from] || each->to < 0 || can_end[each->to];
            bool any_ending = spec->question == KW_STAY || spec->question == KW_DURATION;
            if (round == 0 && each->to < 0 && (any_ending || scores(spec, each->to))) {
                mpq_add(solutions + each->from, solutions + each->from, each->chance);
            }
        }
    }
    solve(game, can_end, solutions);
    for (size_t i = 0; i < size; i++) {
        mpq_set_ui(solutions + size + i, 1, 1);
        mpq_set_si(solutions + 2 * size + i, -1, 1);
    }
    solve(game, can_end, solutions + size);
    for (size_t i = 0; i < 2 * size; i++) {
        mpq_add(solutions + 2 * size + i / 2, solutions + 2 * size + i / 2,
                solutions + size + i / 2);
    }
    solve(game, can_end, solutions + 2 * size);
    return solutions;
}

truth truth_of(const walk *spec) {
    int margin = 3 * (int)(spec->endless_rows || spec->endless_cols ? spec->last : 0) + 4;
    rules game = {spec,
                  spec->rows + (spec->endless_rows ? margin : 0),
                  spec->cols + (spec->endless_cols ? margin : 0),
                  0,
                  NULL,
                  0};
    game.squares = game.rows * game.cols;
    game.moves = calloc((size_t)game.squares * (MOST_LEAPS + 4 * MOST_SIDE), sizeof *game.moves);
    assert_non_null(game.moves);
    for (int square = 0; square < game.squares; square++) {
        if (!(marks_of(&game, square) & HOLE)) {
            list_moves(&game, square);
        }
    }
    bool each = spec->from == EACH_SQUARE;
    truth known = {game.rows,
                   game.cols,
                   each || spec->question == KW_WHERE ? (size_t)game.squares : 1,
                   spec->options[KW_TOTAL] ? 1 : (size_t)(spec->last - spec->first + 1),
                   NULL,
                   false};
    known.values = zeros(known.answers * known.per_answer);
    mpq_ptr solutions = spec->last == KW_INFINITE ? solve_forever(&game) : NULL;
    for (int i = 0; i < (each ? game.squares : 1); i++) {
        int square = each ? i : spec->row * game.cols + spec->col;
        if (solutions) {
            conclude(&game, solutions, square, known.values + i);
        } else {
            follow(&game, &known, square, known.values + i);
        }
    }
    release(solutions, solutions ? 3 * (size_t)game.squares : 0);
    for (int i = 0; i < game.count; i++) {
        mpq_clear(game.moves[i].chance);
    }
    free(game.moves);
    return known;
}

void truth_clear(truth *known) {
    release(known->values, known->answers * known->per_answer);
}
