/* Which squares lead to which, and in an even or odd number of moves. */
#include <stdlib.h>

#include "spectral/space.h"

typedef struct {
    int32_t row, col;
    uint8_t bit;
} visit;

typedef struct {
    const kw_grid *grid;
    uint8_t *marks;
    visit *stack;
    size_t waiting;
    uint8_t bit; /* for the squares being added */
} flood;

static void add(flood *self, kw_square square) {
    const kw_problem *problem = &self->grid->problem;
    square = kw_problem_fold(problem, square);
    uint8_t *marks = &self->marks[kw_grid_cell(self->grid, square)];
    if (!(*marks & self->bit)) {
        *marks |= self->bit;
        self->stack[self->waiting++] =
            (visit){(int32_t)(square.row - problem->region.first_row),
                    (int32_t)(square.col - problem->region.first_col), self->bit};
    }
}

static void add_landing(void *context, int64_t row, int64_t col, int64_t weight,
                        kw_outcome outcome) {
    (void)weight;
    if (outcome == KW_LANDS) {
        add(context, (kw_square){row, col});
    }
}

static flood begin(const kw_space *space) {
    const kw_grid *grid = space->grid;
    flood self = {grid, calloc(grid->cells, 1), malloc(2 * grid->cells * sizeof(visit)), 0, 1};
    if (!self.stack) {
        free(self.marks);
        self.marks = NULL;
    }
    return self;
}

static uint8_t *finish(flood *self) {
    while (self->marks && self->waiting > 0) {
        visit next = self->stack[--self->waiting];
        self->bit = next.bit ^ 3;
        kw_problem_moves(&self->grid->problem, kw_grid_square(self->grid, next.row, next.col),
                         add_landing, self);
    }
    free(self->stack);
    return self->marks;
}

uint8_t *kw_flood_from_square(const kw_space *space, kw_square seed) {
    flood self = begin(space);
    if (self.marks) {
        add(&self, seed);
    }
    return finish(&self);
}

uint8_t *kw_flood_from_board(const kw_space *space, const double *seeds) {
    flood self = begin(space);
    for (kw_square square = KW_BEFORE_SQUARES;
         self.marks && kw_problem_next(&space->grid->problem, &square);) {
        if (seeds[kw_grid_cell(space->grid, square)] != 0) {
            add(&self, square);
        }
    }
    return finish(&self);
}

uint8_t *kw_flood_from_within(const kw_space *space, const uint8_t *reached, bool *connected) {
    flood self = begin(space);
    for (kw_square square = KW_BEFORE_SQUARES;
         self.marks && self.waiting == 0 && kw_problem_next(&space->grid->problem, &square);) {
        if (reached[kw_grid_cell(space->grid, square)]) {
            add(&self, square);
        }
    }
    uint8_t *marks = finish(&self);
    *connected = true;
    for (size_t cell = 0; marks && cell < space->grid->cells; cell++) {
        *connected = *connected && (marks[cell] || !reached[cell]);
    }
    return marks;
}

void kw_flood_mask(const kw_space *space, const uint8_t *marks, double *board) {
    for (size_t cell = 0; cell < space->grid->row_cells; cell++) {
        board[cell] = marks[cell] ? board[cell] : 0;
    }
    kw_grid_mirror(space->grid, board);
}

double kw_flood_seconds(const kw_problem *problem) {
    return 20e-9 * kw_problem_folded_area(problem) * kw_problem_branching(problem);
}
